/* What a worker of `judge` does: it solves a board, or runs the user's command on one. */
#include "cli/input.h"
#include "harness/judge/drawing.h"
#include "harness/judge/execution.h"
#include "harness/judge/judging.h"
#include "harness/solving.h"
#include "os/signals.h"

#include <stdlib.h>

enum { SEED_WORD, NAME_WORD, SECONDS_WORD = 0 };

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

static json_t *run_command(const JudgeSettings *settings, const Job *job) {
    char path[PATH_SIZE]; /* of the file that was kept last */
    Execution execution;
    Failure failure;
    const bool ran = execution_run(settings->run, job, settings->time_limit, settings->memory_limit,
                                   &execution, &failure);
    signals_die_if_caught();
    const bool is_shrinking = !*job->words[NAME_WORD];
    bool outdone = false;
    if (!ran || (settings->keep && !is_shrinking &&
                 !keep_texts(settings, job, &execution, path, &outdone, &failure)))
        return line_of_failure(job->path, &failure);
    const Judgement judgement = execution_judge(&execution, job->board, settings->lenient);
    if (is_shrinking)
        return line_with_answer(&judgement, job->board, &execution.out);
    json_t *line = judgement_line(
        &judgement, judgement.valid ? drawing_command(job->path, job->board,
                                                      settings->keep ? path : NULL, &execution.out)
                                    : NULL);
    report_add(&line, "outdone", json_boolean(outdone));
    return line;
}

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
