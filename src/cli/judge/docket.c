#include "cli/judge/docket.h"

#include "cli/many/attempt.h"
#include "cli/many/references.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Docket *docket;
    const JudgeSettings *settings;
    References *references; /* may be NULL */
    size_t solved;
} Preparing;

/* A worker sends this, then the board's text, and then a result as `batch` gives it. */
typedef struct {
    size_t size;
    size_t solving; /* 0 or 1, in a type that leaves no padding */
} Header;

static ExitCode refuse(int out, const char *path, const Failure *failure) {
    const Header header = {0};
    return file_put(out, (const char *)&header, sizeof header) ? attempt_fail(out, path, failure)
                                                               : CODE_FAULT;
}

static bool send_board(int out, const em_board *board, bool solving) {
    const Header header = {em_board_format(board, NULL, 0), solving};
    char *text = malloc(header.size + 1);
    if (!text)
        return false;
    (void)em_board_format(board, text, header.size + 1);
    const bool sent =
        file_put(out, (const char *)&header, sizeof header) && file_put(out, text, header.size);
    free(text);
    return sent;
}

static ExitCode find_optimum(size_t index, int out, void *user) {
    const Preparing *preparing = user;
    const BoardFile *file = &preparing->docket->files.at[index];
    em_board *board = NULL;
    Failure failure;
    Reference reference = {0};
    if (!boards_read(&preparing->settings->common, file, &board, &failure))
        return refuse(out, file->path, &failure);
    const bool stored =
        preparing->references && references_find(preparing->references, board, &reference);
    if (!send_board(out, board, !stored))
        return CODE_FAULT;
    if (stored)
        return attempt_answer(out, reference.result, CODE_YES);
    SearchSettings limits = search_defaults();
    limits.time_limit = preparing->settings->solve_time_limit;
    attempt_run(&(Attempt){&limits, file->path, board, .out = out});
}

/* Moves the board's text from the start of the worker's output to the spool. */
static bool take_board(Preparing *preparing, Finished *finished, Item *item) {
    Header header = {0};
    if (finished->size >= sizeof header)
        memcpy(&header, finished->output, sizeof header);
    const size_t taken = sizeof header + header.size;
    if (finished->size < taken) {
        finished->size = 0;
        return true;
    }
    const char *text = finished->output + sizeof header;
    *item = (Item){.offset = preparing->docket->texts.size, .size = header.size};
    preparing->solved += header.solving;
    finished->output += taken;
    finished->size -= taken;
    return spool_add(&preparing->docket->texts, text, header.size);
}

static bool take_result(json_t *result, ExitCode code, Item *item) {
    if (code != CODE_FAULT && json_unpack(result, "{si si}", "strength", &item->optimum.best,
                                          "bound", &item->optimum.bound) == 0)
        return true;
    const char *message = json_string_value(json_object_get(result, "message"));
    item->error = malloc(sizeof *item->error);
    if (!item->error)
        return false;
    *item->error = trial_refused(TRIAL_ERROR, "%s", message ? message : "out of memory");
    item->error->code = code == CODE_USAGE ? CODE_USAGE : CODE_FAULT;
    return true;
}

static bool collect(const Finished *finished, void *user, Failure *failure) {
    Preparing *preparing = user;
    Item *item = &preparing->docket->items[finished->index];
    const char *path = preparing->docket->files.at[finished->index].path;
    Finished rest = *finished;
    if (!take_board(preparing, &rest, item))
        return fail_errno(failure, CODE_FAULT, NULL, "write a temporary file");
    ExitCode code = CODE_YES;
    json_t *result = attempt_result(&rest, path, &code);
    const bool taken = take_result(result, code, item);
    json_decref(result);
    if (preparing->settings->common.verbose && !preparing->settings->common.quiet && !item->error)
        say("%s: best %d, bound %d", path, item->optimum.best, item->optimum.bound);
    return taken || fail_memory(failure);
}

bool docket_prepare(Docket *docket, const JudgeSettings *settings, Failure *failure) {
    const size_t count = docket->files.count;
    Preparing preparing = {.docket = docket, .settings = settings};
    docket->items = calloc(count, sizeof(Item));
    if (!docket->items)
        return fail_memory(failure);
    if (settings->references &&
        !(preparing.references = references_read(settings->references, false, failure)))
        return false;
    const int jobs = settings->jobs ? settings->jobs : workers_cores();
    const bool done = workers_run(
        &(Workers){&settings->common, count, jobs, find_optimum, collect, &preparing}, failure);
    references_free(preparing.references);
    if (done && settings->references && preparing.solved && !settings->common.quiet &&
        !signals_caught())
        say("%s: note: no reference for %zu of %zu boards, so solved on the spot",
            input_name(settings->references), preparing.solved, count);
    return done;
}

bool docket_board(const Docket *docket, size_t index, Input *text, em_board **board,
                  Failure *failure) {
    const Item *item = &docket->items[index];
    em_error error;
    *board = NULL;
    *text = (Input){spool_read(&docket->texts, item->offset, item->size), item->size};
    if (!text->bytes)
        return fail_errno(failure, CODE_FAULT, NULL, "read a temporary file");
    return em_board_parse(text->bytes, text->size, board, &error) == EM_OK ||
           fail_library(failure, NULL, &error);
}

void docket_free(Docket *docket) {
    for (size_t i = 0; docket->items && i < docket->files.count; i++)
        free(docket->items[i].error);
    free(docket->items);
    spool_free(&docket->texts);
    boards_free(&docket->files);
}
