#include "cli/judge/hearing.h"

#include "cli/judge/answers.h"
#include "cli/many/folder.h"
#include "cli/output.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const double DEFAULT_SECONDS = 10;
static const char SEED_MARK[] = "{seed}";

bool hearing_is_seeded(const JudgeSettings *settings) {
    return settings->run && (settings->repeat > 1 || strstr(settings->run, SEED_MARK));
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
                      const char *kind, const Input *text, Failure *failure) {
    static char path[PATH_MAX]; /* a failure points at it */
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

static Trial try_program(const JudgeSettings *settings, const BoardFile *file, const Input *text,
                         const em_board *board, uint64_t seed) {
    Execution execution = {0};
    Failure failure;
    const double seconds =
        settings->run_time_limit < 0 ? DEFAULT_SECONDS : settings->run_time_limit;
    char *command = with_seed(settings->run, seed);
    const bool ran =
        command ? program_run(command, text, seconds, &execution, &failure) : fail_memory(&failure);
    const bool done = ran && (!settings->keep ||
                              (keep_text(settings, file, seed, "out", &execution.out, &failure) &&
                               keep_text(settings, file, seed, "log", &execution.err, &failure)));
    const Trial trial = done ? trial_of_execution(board, &execution, reading_of(settings))
                             : trial_of_failure(&failure);
    execution_free(&execution);
    free(command);
    return trial;
}

Trial hearing_hold(const JudgeSettings *settings, const Docket *docket, size_t index,
                   uint64_t seed) {
    if (docket->items[index].error)
        return *docket->items[index].error;
    Input text;
    em_board *board = NULL;
    Failure failure;
    Trial trial;
    if (!docket_board(docket, index, &text, &board, &failure))
        trial = trial_of_failure(&failure);
    else if (settings->run)
        trial = try_program(settings, &docket->files.at[index], &text, board, seed);
    else
        trial = answers_try(settings->answers, &docket->files, index, board, reading_of(settings));
    em_board_free(board);
    free(text.bytes);
    return trial;
}
