/* Runs the program or reads its answers, and judges each. */
#include "cli/judge/drawing.h"
#include "cli/judge/judging.h"
#include "cli/runner/numbers.h"
#include "cli/runner/solving.h"
#include "os/signals.h"
#include "os/walk.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const double DEFAULT_SECONDS = 10;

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

bool judge_answers(Judging *judging, Failure *failure) {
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
