/* `judge` works in two rounds. First it reads every board and finds its optimum, so that the solver
 * takes no time from the program. Then it gets and judges the answers. */
#include "cli/commands.h"
#include "cli/judge/drawing.h"
#include "cli/judge/report.h"
#include "cli/runner/numbers.h"
#include "cli/runner/references.h"
#include "cli/runner/solving.h"
#include "cli/runner/spool.h"
#include "os/signals.h"
#include "os/walk.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    CommonSettings common;
    const char *run, *answers, *references, *keep, *baseline;
    double run_time_limit; /* may be NOT_GIVEN */
    double solve_time_limit;
    double max_gap, max_mean_gap; /* in percent */
    int repeat, first_seed;
    int jobs;      /* 0 for the default */
    int megabytes; /* 0 for no limit */
    bool lenient, no_regression;
} JudgeSettings;

static const double DEFAULT_SECONDS = 10;
static const char SEED_MARK[] = "{seed}";
/* In a worker's reply, one of these stands between the board's text and its result. */
#define STORED_MARK "\f"
#define SOLVED_MARK "\v"

typedef struct {
    BoardFacts facts;
    Submission *error; /* NULL unless the board could not be read or solved */
    off_t offset;      /* of its text in the spool */
    size_t size;
} JudgedBoard;

/* Run i is on board i / repeat. */
typedef struct {
    const JudgeSettings *settings;
    Output output;
    BoardFiles files;
    BoardFiles numbered;    /* the answers that have a number in their names */
    JudgedBoard *boards;    /* one for each file */
    Spool texts;            /* the boards in the contest's plain format, so each is read once */
    References *references; /* may be NULL */
    size_t solved;          /* boards with no reference */
    Baseline baseline;
    JudgeReport report;
} Judging;

/* ---- Finding the optima ---- */

static bool send_board(int out, const em_board *board, const char *mark) {
    const size_t size = em_board_format(board, NULL, 0);
    char *text = malloc(size + 1);
    const bool sent = text && file_put(out, text, em_board_format(board, text, size + 1)) &&
                      file_put(out, mark, 1);
    free(text);
    return sent;
}

static ExitCode find_optimum(size_t index, int out, void *user) {
    const Judging *judging = user;
    const BoardFile *file = &judging->files.at[index];
    em_board *board = NULL;
    Failure failure;
    Reference reference = {0};
    if (!boards_read(&judging->settings->common, file, &board, &failure))
        return solving_fail(out, file->path, &failure);
    if (judging->references)
        references_improve(judging->references, board, &reference);
    SearchSettings limits = search_defaults();
    limits.time_limit = judging->settings->solve_time_limit;
    ExitCode code = CODE_FAULT;
    if (send_board(out, board, reference.result ? STORED_MARK : SOLVED_MARK))
        code = reference.result ? solving_reply(out, json_incref(reference.result), CODE_YES)
                                : solving_run(&(Solving){&limits, file->path, board, .out = out});
    reference_free(&reference);
    em_board_free(board);
    return code;
}

static bool take_result(json_t *result, ExitCode code, JudgedBoard *board) {
    if (code != CODE_FAULT && json_unpack(result, "{si si}", "strength", &board->facts.optimum.best,
                                          "bound", &board->facts.optimum.bound) == 0)
        return true;
    const char *message = json_string_value(json_object_get(result, "message"));
    board->error = malloc(sizeof *board->error);
    if (!board->error)
        return false;
    *board->error = submission_refused(VERDICT_ERROR, "%s", message ? message : "out of memory");
    board->error->code = code == CODE_USAGE ? CODE_USAGE : CODE_FAULT;
    return true;
}

static bool take_facts(const char *text, JudgedBoard *judged) {
    em_board *board = NULL;
    if (em_board_parse(text, judged->size, &board, NULL) != EM_OK)
        return false;
    judged->facts.fingerprint = em_board_fingerprint(board);
    judged->facts.height = em_board_height(board);
    judged->facts.width = em_board_width(board);
    em_board_free(board);
    return true;
}

static bool collect_optimum(const Reply *reply, void *user, Failure *failure) {
    Judging *judging = user;
    JudgedBoard *board = &judging->boards[reply->index];
    const char *path = judging->files.at[reply->index].path;
    Reply rest = *reply;
    char *mark = strpbrk(reply->text, STORED_MARK SOLVED_MARK);
    if (mark) {
        *board = (JudgedBoard){.offset = judging->texts.size, .size = (size_t)(mark - reply->text)};
        judging->solved += *mark == *SOLVED_MARK;
        rest.text = mark + 1;
        if (!spool_add(&judging->texts, reply->text, board->size))
            return fail_errno(failure, CODE_FAULT, NULL,
                              "write a temporary file in TMPDIR or /tmp");
        if (!take_facts(reply->text, board))
            return fail_memory(failure);
    }
    board->facts.path = path;
    ExitCode code = CODE_YES;
    json_t *result = solving_result(&rest, path, &code);
    const bool taken = take_result(result, code, board);
    json_decref(result);
    if (judging->settings->common.verbose && !judging->settings->common.quiet && !board->error)
        say("%s: best %d, bound %d", path, board->facts.optimum.best, board->facts.optimum.bound);
    return taken || fail_memory(failure);
}

static bool find_optima(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const size_t count = judging->files.count;
    judging->boards = calloc(count, sizeof(JudgedBoard));
    if (!judging->boards)
        return fail_memory(failure);
    if (settings->references &&
        !(judging->references = references_read(settings->references, false, failure)))
        return false;
    const int jobs = settings->jobs ? settings->jobs : process_cores();
    const bool bar = !settings->common.quiet && !settings->common.verbose;
    if (!runner_run(&(Tasks){bar, count, jobs, find_optimum, collect_optimum, judging}, failure))
        return false;
    if (settings->references && judging->solved && !settings->common.quiet && !signals_caught())
        say("%s: note: no reference for %zu of %zu boards, so solved on the spot",
            input_name(settings->references), judging->solved, count);
    return true;
}

static bool match_baseline(Judging *judging, Failure *failure) {
    size_t found = 0;
    for (size_t i = 0; i < judging->files.count; i++) {
        JudgedBoard *board = &judging->boards[i];
        if (!board->error)
            board->facts.before = baseline_find(&judging->baseline, &board->facts);
        found += board->facts.before != NULL;
    }
    return baseline_check_cover(&judging->baseline, found, judging->files.count, failure);
}

/* ---- Getting the answers ---- */

static size_t board_of(const JudgeSettings *settings, size_t run) {
    return run / (size_t)settings->repeat;
}

static uint64_t seed_of(const JudgeSettings *settings, size_t run) {
    return (uint64_t)settings->first_seed + run % (size_t)settings->repeat;
}

static em_reading reading_of(const JudgeSettings *settings) {
    return settings->lenient ? EM_READ_LENIENT : EM_READ_STRICT;
}

/* NULL when out of memory. */
static char *with_seed(const char *command, uint64_t seed) {
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    for (const char *mark; (mark = strstr(command, SEED_MARK)); command = mark + strlen(SEED_MARK))
        (void)fprintf(stream, "%.*s%" PRIu64, (int)(mark - command), command, seed);
    (void)fputs(command, stream);
    const bool whole = !ferror(stream);
    if (fclose(stream) == 0 && whole)
        return text;
    free(text);
    return NULL;
}

static bool keep_text(const JudgeSettings *settings, const BoardFile *file, uint64_t seed,
                      const char *kind, const Input *text, char path[PATH_MAX], Failure *failure) {
    char ending[32];
    if (settings->repeat > 1)
        (void)snprintf(ending, sizeof ending, ".%" PRIu64 ".%s", seed, kind);
    else
        (void)snprintf(ending, sizeof ending, ".%s", kind);
    if (!path_join(path, settings->keep, file->name, ending) || !folder_make_for(path))
        return fail_errno(failure, CODE_FAULT, path, "write");
    Output output;
    return output_prepare(&output, path, failure) &&
           output_write(&output, text->bytes, text->size, failure);
}

static Submission run_program(const JudgeSettings *settings, const BoardFile *file,
                              const char *text, const em_board *board, uint64_t seed) {
    const ProcessLimits limits = {settings->run_time_limit < 0 ? DEFAULT_SECONDS
                                                               : settings->run_time_limit,
                                  EM_MAX_BOARD_BYTES, settings->megabytes};
    char path[PATH_MAX]; /* of the file that was kept last */
    Execution execution = {0};
    Spool input = {0}; /* a file, so a program may read it late, in part, or by mapping it */
    Failure failure;
    char *command = with_seed(settings->run, seed);
    const bool ran =
        (command && spool_add(&input, text, strlen(text)) && lseek(input.file, 0, SEEK_SET) == 0 &&
         process_run(command, input.file, limits, &execution)) ||
        fail_errno(&failure, CODE_FAULT, NULL, "run the program");
    const bool done =
        ran && (!settings->keep ||
                (keep_text(settings, file, seed, "log", &execution.err, path, &failure) &&
                 keep_text(settings, file, seed, "out", &execution.out, path, &failure)));
    Submission submission = done ? submission_of_execution(board, &execution, reading_of(settings))
                                 : submission_of_failure(&failure);
    if (submission.kind == VERDICT_UNPROVED)
        drawing_command(submission.drawing, file->path, board, settings->keep ? path : NULL,
                        &execution.out);
    execution_free(&execution);
    spool_free(&input);
    free(command);
    return submission;
}

static bool has_one(const BoardFiles *files, int number) {
    return find_number(files, number, find_number(files, number, 0) + 1) >= files->count;
}

static AnswerMatch find_by_number(const Judging *judging, size_t index, char path[PATH_MAX]) {
    const int number = name_number(judging->files.at[index].path);
    const size_t found = find_number(&judging->numbered, number, 0);
    if (found == judging->numbered.count)
        return MATCH_NONE;
    (void)snprintf(path, PATH_MAX, "%s", judging->numbered.at[found].path);
    return has_one(&judging->numbered, number) && has_one(&judging->files, number) ? MATCH_FOUND
                                                                                   : MATCH_SHARED;
}

static Submission read_answer(const Judging *judging, size_t index, const em_board *board) {
    const char *folder = judging->settings->answers;
    char path[PATH_MAX];
    AnswerMatch match = boards_find_answer(folder, &judging->files, index, path);
    if (match == MATCH_NONE && (match = find_by_number(judging, index, path)) == MATCH_SHARED)
        return submission_refused(
            VERDICT_MISSING, "%s has the board's number, but so has another answer or board", path);
    if (match == MATCH_SHARED)
        return submission_refused(VERDICT_MISSING, "%s could be another board's answer", path);
    if (match == MATCH_NONE)
        return submission_refused(VERDICT_MISSING, "no answer of that name in %s", folder);
    Input text;
    Failure failure;
    if (!input_read(path, EM_MAX_BOARD_BYTES, &text, &failure))
        return failure.error.code == EM_ERROR_INPUT
                   ? submission_refused(VERDICT_INVALID, "%s", failure.error.message)
                   : submission_of_failure(&failure);
    Submission submission =
        submission_of_text(board, text.bytes, text.size, reading_of(judging->settings));
    drawing_command(submission.drawing, judging->files.at[index].path, board, path, NULL);
    free(text.bytes);
    return submission;
}

static Submission get_answer(const Judging *judging, size_t run) {
    const JudgeSettings *settings = judging->settings;
    const size_t index = board_of(settings, run);
    const JudgedBoard *judged = &judging->boards[index];
    if (judged->error)
        return *judged->error;
    char *text = spool_read(&judging->texts, judged->offset, judged->size);
    em_board *board = NULL;
    Failure failure = {.code = CODE_FAULT};
    Submission submission;
    if (!text)
        fail_errno(&failure, CODE_FAULT, NULL, "read a temporary file");
    if (!text || em_board_parse(text, judged->size, &board, &failure.error) != EM_OK)
        submission = submission_of_failure(&failure);
    else if (settings->run)
        submission =
            run_program(settings, &judging->files.at[index], text, board, seed_of(settings, run));
    else
        submission = read_answer(judging, index, board);
    em_board_free(board);
    free(text);
    return submission;
}

/* The reply is the figures and then any bytes: a valid answer's drawing, or else the reason. */
static ExitCode send_answer(size_t run, int out, void *user) {
    const Submission submission = get_answer(user, run);
    (void)dprintf(out, "%d %d %d %a %a %a:%s", submission.kind, submission.declined,
                  submission.strength, submission.usage.seconds, submission.usage.cpu_seconds,
                  submission.usage.megabytes,
                  submission.kind == VERDICT_UNPROVED ? submission.drawing : submission.reason);
    return submission.code;
}

static Submission receive_answer(const Reply *reply) {
    Submission submission =
        submission_refused(VERDICT_ERROR, "the process that watched the run died");
    submission.code = CODE_FAULT;
    char *next = reply->text;
    if (reply->died || !strchr(next, ':'))
        return submission;
    submission.code = (ExitCode)reply->status;
    submission.kind = (RunVerdict)strtol(next, &next, 10);
    submission.declined = strtol(next, &next, 10) != 0;
    submission.strength = (int)strtol(next, &next, 10);
    submission.usage.seconds = strtod(next, &next);
    submission.usage.cpu_seconds = strtod(next, &next);
    submission.usage.megabytes = strtod(next, &next);
    if (submission.kind == VERDICT_UNPROVED)
        (void)snprintf(submission.drawing, sizeof submission.drawing, "%s", next + 1);
    else
        (void)snprintf(submission.reason, sizeof submission.reason, "%s", next + 1);
    return submission;
}

static void announce(const Judging *judging, const Judgement *judgement, const JudgedBoard *board) {
    const JudgeSettings *settings = judging->settings;
    if (judgement->verdict == VERDICT_FAULT)
        say("%s: FAULT IN EXACTMIRRORS: a valid answer has strength %d, above the proved %s of %d. "
            "Your answer is right. %slease report this with the board and the answer.",
            judgement->board->path, judgement->submission.strength,
            judgement->proved ? "optimum" : "bound", judgement->optimum.bound,
            settings->references ? "Unless the reference has been edited, p" : "P");
    else if (judgement->verdict == VERDICT_ERROR && !board->error) /* that one was told before */
        say("%s: %s", judgement->board->path, judgement->submission.reason);
    else if (settings->common.verbose && !settings->common.quiet)
        say("%s: %s", judgement->board->path, VERDICT_NAMES[judgement->verdict]);
}

static bool collect_answer(const Reply *reply, void *user, Failure *failure) {
    Judging *judging = user;
    const JudgeSettings *settings = judging->settings;
    const size_t index = board_of(settings, reply->index);
    if (reply->died && signals_caught())
        return true;
    const Submission submission = receive_answer(reply);
    const Judgement judgement =
        judgement_make(&judging->boards[index].facts, seed_of(settings, reply->index), &submission,
                       settings->max_gap);
    announce(judging, &judgement, &judging->boards[index]);
    return judge_report_add(&judging->report, &judgement, failure);
}

static bool judge_answers(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const size_t runs = judging->files.count * (size_t)settings->repeat;
    const Tasks tasks = {!settings->common.quiet && !settings->common.verbose,
                         runs,
                         settings->jobs ? settings->jobs : 1,
                         send_answer,
                         collect_answer,
                         judging};
    JudgeReport *report = &judging->report;
    *report = (JudgeReport){.output = &judging->output,
                            .json = settings->common.json,
                            .timed = settings->run != NULL,
                            .seeded = settings->run &&
                                      (settings->repeat > 1 || strstr(settings->run, SEED_MARK)),
                            .quiet = settings->common.quiet,
                            .compared = settings->baseline != NULL,
                            .no_regression = settings->no_regression,
                            .max_gap = settings->max_gap,
                            .max_mean_gap = settings->max_mean_gap};
    for (size_t i = 0; i < judging->files.count; i++)
        judge_report_fit(report, judging->files.at[i].path, judging->boards[i].facts.optimum);
    return judge_report_begin(report, seed_of(settings, runs - 1), failure) &&
           runner_run(&tasks, failure) &&
           judge_report_end(report, report->tally.runs < runs, failure);
}

/* ---- The command ---- */

static bool is_stdin(const char *path) {
    return path && input_is_stdin(path);
}

static bool check_usage(const JudgeSettings *settings, Failure *failure) {
    if (!settings->run == !settings->answers)
        return fail(failure, CODE_USAGE, NULL, "give either --run COMMAND or --answers DIR");
    if (settings->answers && (settings->keep || settings->repeat > 1))
        return fail(failure, CODE_USAGE, NULL, "--%s goes with --run, not with --answers",
                    settings->keep ? "keep" : "repeat");
    if (settings->answers && settings->megabytes)
        return fail(failure, CODE_USAGE, NULL,
                    "--memory-limit goes with --run, not with --answers");
    if (settings->no_regression && !settings->baseline)
        return fail(failure, CODE_USAGE, NULL,
                    "--no-regression needs --baseline, an earlier report of --json");
    if (settings->answers && settings->run_time_limit >= 0)
        return fail(failure, CODE_USAGE, NULL,
                    "--time-limit is for --run; the solver's limit is --solve-time-limit");
    if (settings->answers && !folder_exists(settings->answers))
        return fail(failure, CODE_USAGE, settings->answers, "not a folder of answers");
    if (is_stdin(settings->baseline) && is_stdin(settings->references))
        return fail(failure, CODE_USAGE, NULL,
                    "the baseline and the references cannot both be standard input");
    for (int i = 0; i < settings->common.operand_count; i++)
        if (input_is_stdin(settings->common.operands[i]) &&
            (is_stdin(settings->references) || is_stdin(settings->baseline)))
            return fail(failure, CODE_USAGE, NULL,
                        "a board and the %s cannot both be standard input",
                        is_stdin(settings->baseline) ? "baseline" : "references");
    if (settings->run && settings->repeat > 1 && !strstr(settings->run, SEED_MARK) &&
        !settings->common.quiet)
        say("note: the command has no {seed}, so --repeat runs the very same command each time");
    return true;
}

static bool judge(Judging *judging, Failure *failure) {
    const JudgeSettings *settings = judging->settings;
    const char *skipped = settings->run ? settings->keep : settings->answers;
    if (!check_usage(settings, failure) ||
        !boards_collect(&settings->common, skipped, &judging->files, failure) ||
        !output_prepare(&judging->output, settings->common.output, failure) ||
        !references_spared(settings->references, &judging->output, failure) ||
        !output_spares(&judging->output, settings->baseline, "the baseline", failure) ||
        (settings->baseline && !baseline_read(&judging->baseline, settings->baseline, failure)) ||
        !boards_spared(settings->answers, &judging->files, &judging->output, failure) ||
        (settings->answers &&
         !numbered_answers(settings->answers, &judging->files, &judging->numbered, failure)) ||
        !boards_spared(NULL, &judging->numbered, &judging->output, failure) ||
        (settings->keep && !output_make_folder(settings->keep, failure)) ||
        !find_optima(judging, failure))
        return false;
    signals_obey(); /* nothing has been judged, so an earlier report stays */
    return (!settings->baseline || match_baseline(judging, failure)) &&
           judge_answers(judging, failure);
}

static ExitCode run_judge(const void *parsed) {
    const JudgeSettings *settings = parsed;
    Judging judging = {.settings = settings};
    Failure failure;
    const ExitCode code = judge(&judging, &failure) ? judging.report.tally.code
                                                    : report_failure(&settings->common, &failure);
    judge_report_free(&judging.report);
    for (size_t i = 0; judging.boards && i < judging.files.count; i++)
        free(judging.boards[i].error);
    free(judging.boards);
    spool_free(&judging.texts);
    baseline_free(&judging.baseline);
    references_free(judging.references);
    boards_free(&judging.files);
    boards_free(&judging.numbered);
    signals_obey();
    return code;
}

static const Option OPTIONS[] = {
    {"run", "COMMAND", "run this under 'sh -c', the board on standard input",
     AS_TEXT(JudgeSettings, run)},
    {"answers", "DIR", "judge the answers in DIR, paired by name", AS_TEXT(JudgeSettings, answers)},
    {"references", "PATH", "take optima from a folder or JSON lines of batch",
     AS_TEXT(JudgeSettings, references)},
    {"max-gap", "PERCENT", "exit 1 if an answer is further below the optimum",
     AS_PERCENT(JudgeSettings, max_gap), .initial = 100},
    {"max-mean-gap", "PERCENT", "exit 1 if the mean gap is wider",
     AS_PERCENT(JudgeSettings, max_mean_gap), .initial = 100},
    {"baseline", "FILE", "compare with this earlier report of --json",
     AS_TEXT(JudgeSettings, baseline)},
    {"no-regression", NULL, "exit 1 if a board is worse than in the baseline",
     AS_SWITCH(JudgeSettings, no_regression)},
    {"memory-limit", "MB", "for each run of COMMAND (default none)",
     AS_INT(JudgeSettings, megabytes, 1, INT_MAX)},
    {"time-limit", "SECONDS", "for each run of COMMAND (default 10)",
     AS_SECONDS(JudgeSettings, run_time_limit), .initial = NOT_GIVEN},
    {"solve-time-limit", "SECONDS", "for solving each board that has no reference",
     AS_SECONDS(JudgeSettings, solve_time_limit), .initial = INFINITY},
    {"repeat", "N", "run N times on each board (default 1)",
     AS_INT(JudgeSettings, repeat, 1, 1000000), .initial = 1},
    {"seed", "N", "{seed} in COMMAND counts from N (default 1)",
     AS_INT(JudgeSettings, first_seed, 0, INT_MAX), .initial = 1},
    {"jobs", "N", "have N runs going at once (default 1)", AS_INT(JudgeSettings, jobs, 1, 4096)},
    {"keep", "DIR", "keep what COMMAND printed in DIR", AS_TEXT(JudgeSettings, keep)},
    {"lenient", NULL, "forgive in an answer what is forgiven in a board",
     AS_SWITCH(JudgeSettings, lenient)},
    {0}};

const Command JUDGE_COMMAND = {
    .name = "judge",
    .usage = "(--run COMMAND | --answers DIR) [OPTIONS] PATH...",
    .summary = "compare your program's answers with the optima",
    .details = "Runs COMMAND under 'sh -c' with each board on standard input, or reads answers\n"
               "paired by name. Checks each as a contest would, and compares it with the stored\n"
               "reference or solves the board on the spot. A PATH is a board or a folder of them.\n"
               "Exits 1 if an answer is invalid or missing, or if a gate fails: --max-gap,\n"
               "--max-mean-gap or --no-regression.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(JudgeSettings),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_judge};
