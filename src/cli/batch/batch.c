#include "base/clock.h"
#include "cli/batch/job.h"
#include "cli/commands.h"
#include "cli/many/attempt.h"
#include "cli/many/folder.h"
#include "cli/many/pairing.h"
#include "cli/many/spool.h"
#include "cli/reserve.h"
#include "os/signals.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    size_t optimal, infeasible, stopped, failed, reused;
} Tally;

typedef struct {
    const BatchSettings *settings;
    BoardFiles boards;
    Store store;
    Output output;
    int stream;  /* takes each line at once; -1 if they wait in `lines` to replace a file */
    Spool lines; /* not a draft beside that file, which SIGKILL would leave there */
    Tally tally;
    ExitCode code; /* the highest of any board */
    Failure failure;
    bool broken; /* the failure ended the run */
} Batch;

static ExitCode work(size_t index, int out, void *user) {
    const Batch *batch = user;
    /* The parent shows a board's messages with its line, and clear of the bar. */
    (void)dup2(out, STDERR_FILENO);
    return job_run(batch->settings, batch->settings->results_folder ? &batch->store : NULL,
                   &batch->boards, index, out);
}

static int number_at(const json_t *result, const char *key) {
    return (int)json_integer_value(json_object_get(result, key));
}

static void take_note(Batch *batch, const char *path, const json_t *result, ExitCode code) {
    Tally *tally = &batch->tally;
    const bool reused = json_is_true(json_object_get(result, "reused"));
    if (!json_object_get(result, "strength")) {
        tally->failed++;
        return;
    }
    tally->reused += reused;
    if (code != CODE_YES)
        tally->stopped++;
    else if (number_at(result, "strength"))
        tally->optimal++;
    else
        tally->infeasible++;
    if (batch->settings->common.verbose && !batch->settings->common.quiet)
        say("%s: %s: strength %d, bound %d%s", path,
            json_string_value(json_object_get(result, "status")), number_at(result, "strength"),
            number_at(result, "bound"), reused ? " (reused)" : "");
}

static bool write_line(Batch *batch, const json_t *result, Failure *failure) {
    size_t size = 0;
    char *line = report_line(result, &size);
    if (!line)
        return fail_memory(failure);
    const bool written = (batch->stream >= 0 ? file_put(batch->stream, line, size)
                                             : spool_add(&batch->lines, line, size)) ||
                         fail_errno(failure, CODE_FAULT, batch->output.name, "write");
    reserve_free(line);
    return written;
}

static bool collect(const Finished *finished, void *user, Failure *failure) {
    Batch *batch = user;
    const char *path = batch->boards.at[finished->index].path;
    ExitCode code = CODE_FAULT;
    json_t *result = attempt_result(finished, path, &code);
    batch->code = code > batch->code ? code : batch->code;
    if (!result)
        return code != CODE_FAULT || fail_memory(failure);
    take_note(batch, path, result, code);
    const bool written = write_line(batch, result, failure);
    json_decref(result);
    return written;
}

static int jobs_of(const BatchSettings *settings) {
    const int fitting = workers_cores() / settings->search.threads;
    if (settings->jobs > 0)
        return settings->jobs;
    return fitting > 1 ? fitting : 1;
}

/* A Producer, which leaves its failure in the batch. */
static bool solve_all(int stream, void *user) {
    Batch *batch = user;
    const Workers workers = {&batch->settings->common,
                             batch->boards.count,
                             jobs_of(batch->settings),
                             work,
                             collect,
                             batch};
    batch->stream = stream;
    batch->broken = !workers_run(&workers, &batch->failure);
    return true;
}

static bool solve_and_write(Batch *batch) {
    const Output *output = &batch->output;
    if (!output->replaceable)
        return output_stream(output, solve_all, batch, &batch->failure) && !batch->broken;
    (void)solve_all(-1, batch);
    return !batch->broken && output_stream(output, spool_produce, &batch->lines, &batch->failure);
}

static void print_summary(const Batch *batch, double seconds) {
    const Tally *tally = &batch->tally;
    const size_t total = batch->boards.count;
    const size_t seen = tally->optimal + tally->infeasible + tally->stopped + tally->failed;
    const struct {
        size_t count;
        const char *words;
    } parts[] = {{tally->optimal, "optimal"},       {tally->infeasible, "with no beam"},
                 {tally->stopped, "stopped early"}, {tally->failed, "failed"},
                 {total - seen, "not begun"},       {tally->reused, "reused"}};
    char text[256] = "";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i].count)
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%zu %s, ",
                           parts[i].count, parts[i].words);
    say("%zu board%s: %s%.3f s", total, total == 1 ? "" : "s", text, seconds);
}

static bool prepare(Batch *batch, Failure *failure) {
    const BatchSettings *settings = batch->settings;
    if (settings->certificates && !settings->results_folder)
        return fail(failure, CODE_USAGE, NULL, "--certificates needs --out DIR to write them in");
    if (settings->starts && !folder_exists(settings->starts))
        return fail(failure, CODE_USAGE, settings->starts, "--start takes a folder of answers");
    return boards_collect(&settings->common, settings->results_folder, &batch->boards, failure) &&
           (!settings->results_folder ||
            store_open(&batch->store, settings->results_folder, failure));
}

/* After the store is open, since the file may be inside it. */
static bool prepare_output(Batch *batch, Failure *failure) {
    bool fine = output_prepare(&batch->output, batch->settings->common.output, failure);
    for (size_t i = 0; fine && i < batch->boards.count; i++)
        fine = output_spares(&batch->output, batch->boards.at[i].path, "a board", failure);
    return fine &&
           pairing_spared(batch->settings->starts, &batch->boards, &batch->output, failure) &&
           references_spared(batch->settings->results_folder, &batch->output, failure);
}

static ExitCode run_batch(const void *parsed) {
    const BatchSettings *settings = parsed;
    const double began = clock_seconds();
    Batch batch = {.settings = settings};
    const bool prepared = prepare(&batch, &batch.failure);
    const bool done = prepared && prepare_output(&batch, &batch.failure) && solve_and_write(&batch);
    if (prepared && settings->results_folder)
        store_close(&batch.store);
    if (done && !settings->common.quiet)
        print_summary(&batch, clock_seconds() - began);
    const ExitCode code = done ? batch.code : report_failure(&settings->common, &batch.failure);
    spool_free(&batch.lines);
    boards_free(&batch.boards);
    signals_obey();
    return code;
}

static const Option OPTIONS[] = {{"jobs", "N", "solve N boards at once (default: cores / threads)",
                                  AS_INT(BatchSettings, jobs, 1, 4096)},
                                 {"out", "DIR",
                                  "keep each answer and result in DIR, and resume from it",
                                  AS_TEXT(BatchSettings, results_folder)},
                                 {"certificates", NULL, "keep each result's proof in DIR too",
                                  AS_SWITCH(BatchSettings, certificates)},
                                 {"start", "DIR", "begin from the answers in DIR, paired by name",
                                  AS_TEXT(BatchSettings, starts)},
                                 {0}};

const Command BATCH_COMMAND = {
    .name = "batch",
    .usage = "[--jobs N] [--out DIR] [OPTIONS] PATH...",
    .summary = "solve many boards, and keep the results as references",
    .details = "Solves each board in the files and folders named, and writes one JSON line a\n"
               "board, in their order. Limits apply to each board. Run again with the same\n"
               "--out, it skips what is proved and continues the rest. The exit code is the\n"
               "highest of any board, and a board with no valid beam counts as 0.",
    .groups = {{OPTIONS, 0}, {SEARCH_OPTIONS, offsetof(BatchSettings, search)}},
    .settings_size = sizeof(BatchSettings),
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_batch};
