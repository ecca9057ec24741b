/* `batch`: solves many boards in workers, and writes their lines in order. */
#include "base/clock.h"
#include "cli/input.h"
#include "cli/reserve.h"
#include "harness/batch/resume.h"
#include "harness/batch/store.h"
#include "harness/pairing.h"
#include "harness/pool.h"
#include "os/signals.h"

#include <string.h>

typedef struct {
    size_t optimal, infeasible, stopped, failed, reused, believed, verified;
} BatchCounts;

typedef struct {
    const BatchSettings *settings;
    FoundFiles boards;
    Pairing starts;
    Store store;
    Output output;
    int stream; /* takes each line at once; -1 if they wait in `lines` to replace a file */
    Text lines;
    BatchCounts counts;
    ExitCode code; /* the highest of any board */
    Failure failure;
    bool broken; /* the failure ended the run */
} Batch;

/* The strongest of the board's answers. One that has only the board's number may be anything, so
 * the board fails only if it has a file by name and no valid one. */
static bool read_start(const Batch *batch, size_t index, const em_board *board, em_answer **start,
                       Failure *failure) {
    const CommonSettings *common = &batch->settings->common;
    bool is_named = false;
    int strongest = 0;
    const FoundFile *file;
    for (size_t rank = 0; (file = pairing_answer(&batch->starts, index, rank)); rank++) {
        em_answer *answer = NULL;
        int strength = 0;
        const bool valid = input_start(common, file->path, board, &answer, &strength, failure);
        is_named |= file->has_boards_name;
        if (!valid && !common->quiet && (*start || !is_named))
            say("note: not begun from %s: %s", file->path, failure->error.message);
        em_answer_free(strength > strongest ? *start : answer);
        *start = strength > strongest ? answer : *start;
        strongest = strength > strongest ? strength : strongest;
    }
    return *start || !is_named;
}

static json_t *prepare_board(size_t index, Text *job, void *user) {
    const Batch *batch = user;
    const CommonSettings *common = &batch->settings->common;
    const FoundFile *file = &batch->boards.at[index];
    em_board *board = NULL;
    em_answer *start = NULL;
    Failure failure;
    const bool read = found_read_board(common, file, &board, &failure) &&
                      read_start(batch, index, board, &start, &failure);
    if (read)
        job_begin(job, file->path, board, start);
    const char *word = read && batch->store.earlier ? file->name : NULL;
    for (size_t rank = 0; word && rank < JOB_MOST_WORDS; rank++) {
        job_add(job, word);
        word = references_file(batch->store.earlier, board, rank);
    }
    em_answer_free(start);
    em_board_free(board);
    return read ? NULL : pool_refuse(file->path, &failure);
}

static void take_note(Batch *batch, const char *path, const json_t *line) {
    BatchCounts *counts = &batch->counts;
    const bool reused = json_is_true(json_object_get(line, "reused"));
    const ExitCode code = line_code(line);
    batch->code = code > batch->code ? code : batch->code;
    counts->reused += reused;
    counts->believed += json_is_true(json_object_get(line, "believed"));
    counts->verified += json_is_true(json_object_get(line, "verified"));
    if (line_has_failed(line))
        counts->failed++;
    else if (code != CODE_YES)
        counts->stopped++;
    else if (report_int(line, "strength"))
        counts->optimal++;
    else
        counts->infeasible++;
    if (batch->settings->common.verbose && !batch->settings->common.quiet && !line_has_failed(line))
        say("%s: %s: strength %d, bound %d%s", path, report_text(line, "status"),
            report_int(line, "strength"), report_int(line, "bound"), reused ? " (reused)" : "");
}

static bool collect(size_t index, json_t *line, void *user, Failure *failure) {
    Batch *batch = user;
    take_note(batch, batch->boards.at[index].path, line);
    size_t size = 0;
    char *text = report_line(line, &size);
    if (!text)
        return fail_memory(failure);
    if (batch->stream < 0)
        text_add(&batch->lines, text, size);
    const bool written = batch->stream < 0 || file_put(batch->stream, text, size) ||
                         fail_errno(failure, CODE_FAULT, batch->output.file.name, "write");
    reserve_free(text);
    return written;
}

/* A Producer, which leaves its failure in the batch. */
static bool solve_all(int stream, void *user) {
    Batch *batch = user;
    const BatchSettings *settings = batch->settings;
    const int fitting = system_cores() / settings->common.search.threads;
    const int jobs = settings->jobs ? settings->jobs : fitting > 1 ? fitting : 1;
    const Tasks tasks = {
        &settings->common, batch->boards.count, jobs, false, prepare_board, collect, batch};
    batch->stream = stream;
    batch->broken = !pool_run(&tasks, &batch->failure);
    return true;
}

static bool solve_and_write(Batch *batch) {
    const Output *output = &batch->output;
    if (!output->file.replaceable)
        return output_stream(output, solve_all, batch, &batch->failure) && !batch->broken;
    (void)solve_all(-1, batch);
    return !batch->broken && output_text(output, &batch->lines, &batch->failure);
}

static void print_summary(const Batch *batch, double seconds) {
    const BatchCounts *counts = &batch->counts;
    const size_t total = batch->boards.count;
    const size_t seen = counts->optimal + counts->infeasible + counts->stopped + counts->failed;
    const struct {
        size_t count;
        const char *words;
    } parts[] = {{counts->optimal, "optimal"},
                 {counts->infeasible, "with no beam"},
                 {counts->stopped, "stopped early"},
                 {counts->failed, "failed"},
                 {total - seen, "not begun"},
                 {counts->reused, "reused"},
                 {counts->verified, "verified"},
                 {counts->believed, "with a stored bound that was believed"}};
    char text[256] = "";
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        if (parts[i].count)
            (void)snprintf(text + strlen(text), sizeof text - strlen(text), "%zu %s, ",
                           parts[i].count, parts[i].words);
    say("%zu board%s: %s%.3f s", total, total == 1 ? "" : "s", text, seconds);
}

static bool prepare(Batch *batch, Failure *failure) {
    const BatchSettings *settings = batch->settings;
    if (settings->certificates && !settings->out)
        return fail(failure, CODE_USAGE, NULL, "--certificates needs --out DIR to write them in");
    if (settings->fresh && !settings->out)
        return fail(failure, CODE_USAGE, NULL,
                    "--fresh needs --out DIR: without it nothing is reused");
    if (settings->start && !folder_exists(settings->start))
        return fail(failure, CODE_USAGE, settings->start, "--start takes a folder of answers");
    /* The store comes first, since the -o file may be inside it. */
    return found_boards(&settings->common, (BoardSearch){settings->start, settings->out, false},
                        &batch->boards, failure) &&
           (!settings->out || store_open(&batch->store, settings->out, failure)) &&
           output_prepare(&batch->output, settings->common.output, CONTENTS_LINES, failure) &&
           (!settings->start ||
            pairing_make(settings->start, NULL, &batch->boards, &batch->starts, failure));
}

static ExitCode run_batch(void *parsed) {
    const BatchSettings *settings = parsed;
    const double began = clock_seconds();
    Batch batch = {.settings = settings};
    const bool prepared = prepare(&batch, &batch.failure);
    found_say_skipped(&settings->common, &batch.boards);
    const bool done = prepared && solve_and_write(&batch);
    store_close(&batch.store);
    if (done && !settings->common.quiet)
        print_summary(&batch, clock_seconds() - began);
    const ExitCode code = done ? batch.code : report_failure(&settings->common, &batch.failure);
    text_free(&batch.lines);
    pairing_free(&batch.starts);
    found_free(&batch.boards);
    signals_die_if_caught();
    return code;
}

static const Option OPTIONS[] = {
    {OPTION(BatchSettings, jobs, AS_WHOLE("N", 1, 4096),
            "solve N boards at once (default: cores / threads)")},
    {OPTION(BatchSettings, out, AS_TEXT("DIR"),
            "keep each answer and result in DIR, and resume from it")},
    {OPTION(BatchSettings, certificates, AS_SWITCH(), "keep each result's proof in DIR too")},
    {OPTION(BatchSettings, fresh, AS_SWITCH(), "solve again, whatever DIR holds")},
    {OPTION(BatchSettings, start, AS_TEXT("DIR"),
            "begin from the answers in DIR, paired by name or number")},
    {.kind = 0}};

const Command BATCH_COMMAND = {
    .name = "batch",
    .usage = "[--jobs N] [--out DIR] [OPTIONS] PATH...",
    .summary = "solve many boards, and keep the results as references",
    .details = "Solves each board in the files and folders named, and writes one JSON line a\n"
               "board, in their order. Limits apply to each board. Run again with the same\n"
               "--out, it skips what is proved and continues the rest. The exit code is the\n"
               "highest of any board, and a board with no valid beam counts as 0.",
    .options = {sizeof(BatchSettings), {{OPTIONS, 0}, SEARCH_GROUPS}, FOR_BATCH},
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_batch,
    .serve = batch_serve};
