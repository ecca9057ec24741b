/* What a worker of `judge` does: it solves a board, or runs the user's command on one. */
#include "cli/input.h"
#include "harness/judge/drawing.h"
#include "harness/judge/judging.h"
#include "harness/solving.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/spool.h"

#include <stdlib.h>
#include <string.h>

static const double DEFAULT_SECONDS = 10;
enum { GRACE_SECONDS = 3 }; /* after a signal: far longer than ending the command takes */
enum { SEED_WORD, NAME_WORD, SECONDS_WORD = 0 };

enum { QUOTED_BYTES = 160 };

/* The end of standard error often says what went wrong. A short message is quoted whole, with a
 * space for each line end, and of a longer one the last line. */
static void quote_message(Judgement *judgement, const Text *err) {
    const size_t end = trimmed_size(err->bytes, err->size);
    size_t start = end > QUOTED_BYTES ? end : 0;
    while (start > 0 && err->bytes[start - 1] != '\n')
        start--;
    char *next = judgement->reason + strlen(judgement->reason);
    next += sprintf(next, "%s", end > start ? ": " : "");
    for (size_t i = start; i < end && i < start + QUOTED_BYTES; i++)
        if (err->bytes[i] != '\r')
            *next++ = (char)(err->bytes[i] == '\n' ? ' ' : err->bytes[i]);
    (void)sprintf(next, "%s", end - start > QUOTED_BYTES ? "..." : "");
}

static Judgement check_execution(const em_board *board, const Execution *execution, bool lenient) {
    if (execution->ending == ENDED_BY_TIME)
        return judgement_refused(VERDICT_TIMEOUT, "still running at the time limit");
    if (execution->ending == ENDED_BY_MEMORY)
        return judgement_refused(VERDICT_MEMORY, "used more than the memory limit");
    if (execution->ending == ENDED_BY_FLOOD)
        return judgement_refused(VERDICT_FLOOD, "printed more than %d MiB",
                                 (int)(EM_MAX_BOARD_BYTES >> 20U));
    if (!execution->signal && execution->status == 0)
        return judgement_of_text(board, &execution->out, lenient);
    Judgement judgement = judgement_refused(
        VERDICT_CRASH, "%s", system_describe_ending(execution->status, execution->signal));
    quote_message(&judgement, &execution->err);
    judgement.declined = !execution->signal && execution->status == 1 &&
                         trimmed_size(execution->out.bytes, execution->out.size) == 0;
    return judgement;
}

static void fill_in_seed(Text *text, const char *command, const char *seed) {
    for (const char *mark; (mark = strstr(command, SEED_MARK)); command = mark + strlen(SEED_MARK))
        text_print(text, "%.*s%s", (int)(mark - command), command, seed);
    text_put(text, command);
}

static bool locate_kept(const JudgeSettings *settings, const Job *job, const char *kind,
                        char path[PATH_SIZE], Output *output, Failure *failure) {
    char ending[48];
    const bool several = settings->repeat > 1;
    (void)snprintf(ending, sizeof ending, "%s%s%s", several ? "." : "",
                   several ? job->words[SEED_WORD] : "", kind);
    return ((path_join(path, settings->keep, job->words[NAME_WORD], ending) &&
             folder_make_for(path)) ||
            fail_errno(failure, CODE_FAULT, path, "write")) &&
           output_locate(output, path, CONTENTS_PRINTED, job->board, failure);
}

/* Makes way for a weaker answer, since NAME.out must show this run. */
static bool move_to_best(const JudgeSettings *settings, const Job *job, const Output *out,
                         Failure *failure) {
    static char path[PATH_SIZE]; /* a failure points at it */
    Output best;
    Text old;
    if (!locate_kept(settings, job, BEST_ENDING, path, &best, failure))
        return false;
    best.is_quiet = true;
    return input_read(out->file.name, EM_MAX_BOARD_BYTES, &old, failure) &&
           output_text(&best, &old, failure) &&
           (file_remove(out->file.path) ||
            fail_errno(failure, CODE_FAULT, out->file.name, "remove"));
}

/* `path` is left as that of the answer. `outdone` says whether the one before was stronger. */
static bool keep_texts(const JudgeSettings *settings, const Job *job, const Execution *execution,
                       char path[PATH_SIZE], bool *outdone, Failure *failure) {
    const Text *const out = &execution->out;
    Output file;
    if (!locate_kept(settings, job, ".log", path, &file, failure))
        return false;
    file.kind = CONTENTS_LOG;
    if (!output_write(&file, execution->err.bytes, execution->err.size, failure) ||
        !locate_kept(settings, job, ".out", path, &file, failure))
        return false;
    *outdone = replacing_decide(&file, out->bytes, out->size, (char[PATH_SIZE]){0}) == OLD_STAYS;
    return (!*outdone || move_to_best(settings, job, &file, failure)) &&
           output_write(&file, out->bytes, out->size, failure);
}

/* The answer is an empty text if it cannot be read. */
static json_t *line_with_answer(const Judgement *judgement, const em_board *board,
                                const Text *given) {
    json_t *line = judgement_line(judgement, NULL);
    em_answer *answer = NULL;
    Text text = {0};
    if (em_answer_parse(board, given->bytes, given->size, EM_READ_LENIENT, &answer, NULL) == EM_OK)
        text_add_answer(&text, answer);
    report_add(&line, "answer", json_string(text.bytes ? text.bytes : ""));
    text_free(&text);
    em_answer_free(answer);
    return line;
}

/* The input is a file, so a program may read it late, in part, or by mapping it. */
static json_t *run_command(const JudgeSettings *settings, const Job *job) {
    const ProcessLimits limits = {settings->time_limit < 0 ? DEFAULT_SECONDS : settings->time_limit,
                                  EM_MAX_BOARD_BYTES, settings->memory_limit};
    char path[PATH_SIZE]; /* of the file that was kept last */
    Execution execution = {0};
    Spool input = {0};
    Text command = {0};
    Failure failure;
    fill_in_seed(&command, settings->run, job->words[SEED_WORD]);
    const bool ran = (!command.failed && signals_catch(GRACE_SECONDS, NULL) &&
                      spool_add(&input, job->board_text, strlen(job->board_text)) &&
                      process_run(command.bytes, input.file, limits, &execution)) ||
                     fail_errno(&failure, CODE_FAULT, NULL, "run the program");
    signals_die_if_caught();
    const bool is_shrinking = !*job->words[NAME_WORD];
    bool outdone = false;
    if (!ran || (settings->keep && !is_shrinking &&
                 !keep_texts(settings, job, &execution, path, &outdone, &failure)))
        return line_of_failure(job->path, &failure);
    Judgement judgement = check_execution(job->board, &execution, settings->lenient);
    judgement.usage = execution.usage;
    if (is_shrinking)
        return line_with_answer(&judgement, job->board, &execution.out);
    json_t *line = judgement_line(
        &judgement, judgement.valid ? drawing_command(job->path, job->board,
                                                      settings->keep ? path : NULL, &execution.out)
                                    : NULL);
    report_add(&line, "outdone", json_boolean(outdone));
    return line;
}

/* A worker runs only one command, and then exits, which frees all. It is small and new, since the
 * peak memory of a child begins at the size of its parent. */
void judge_serve(const void *parsed, const Job *job) {
    const JudgeSettings *settings = parsed;
    if (job->words[NAME_WORD]) {
        worker_reply(run_command(settings, job));
        _Exit(CODE_YES);
    }
    Solving solving = {settings->common, .job = job};
    solving.settings.search.start = job->start;
    solving.settings.search.time_limit = job->words[SECONDS_WORD]
                                             ? strtod(job->words[SECONDS_WORD], NULL)
                                             : settings->solve_time_limit;
    solving_run(&solving);
}
