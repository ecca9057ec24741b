#include "base/clock.h"
#include "cli/batch/store.h"
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/reserve.h"
#include "cli/runner/boards.h"
#include "cli/runner/solving.h"
#include "cli/runner/spool.h"
#include "os/process.h"
#include "os/signals.h"
#include "os/walk.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    CommonSettings common;
    SearchSettings search;
    int jobs; /* 0 for the default */
    const char *results_folder, *starts;
    bool certificates, fresh;
} BatchSettings;

typedef struct {
    size_t optimal, infeasible, stopped, failed, reused, verified;
} BatchCounts;

typedef struct {
    const BatchSettings *settings;
    BoardFiles boards;
    Store store;
    Output output;
    int stream;  /* takes each line at once; -1 if they wait in `lines` to replace a file */
    Spool lines; /* not a draft beside that file, which SIGKILL would leave there */
    BatchCounts counts;
    ExitCode code; /* the highest of any board */
    Failure failure;
    bool broken; /* the failure ended the run */
} Batch;

/* ---- One board, in a worker: reuse a result, continue one, or solve afresh ---- */

typedef struct {
    const BatchSettings *settings;
    const BoardFile *file;
    em_board *board;
    StoredFiles stored;
    Reference earlier;
    char *certificate; /* the earlier result's, verified, or NULL */
    em_claim claim;    /* what that shows */
    char start_path[PATH_MAX];
    em_answer *start;   /* from --start or the answer file, or NULL */
    int start_strength; /* the higher of those two */
} BatchJob;

static bool read_start(const Batch *batch, size_t index, BatchJob *job, Failure *failure) {
    const BatchSettings *settings = batch->settings;
    const AnswerMatch match =
        settings->starts
            ? boards_find_answer(settings->starts, &batch->boards, index, job->start_path)
            : MATCH_NONE;
    if (match == MATCH_SHARED && !settings->common.quiet)
        say("%s: note: not begun from %s, which could be another board's answer", job->file->path,
            job->start_path);
    return match != MATCH_FOUND || input_start(&settings->common, job->start_path, job->board,
                                               &job->start, &job->start_strength, failure);
}

static int number_at(const json_t *result, const char *key) {
    return (int)json_integer_value(json_object_get(result, key));
}

static bool certifies(const BatchSettings *settings) {
    return settings->certificates || settings->search.verify;
}

static bool recall(const Batch *batch, BatchJob *job, Failure *failure) {
    if (!store_locate(&batch->store, job->file->name, &job->stored, failure) ||
        !store_recall(&batch->store, &job->stored, job->board, &job->earlier, failure))
        return false;
    if (!job->earlier.result)
        return true;
    em_answer *stronger = store_stronger_answer(&job->stored, job->board, &job->start_strength);
    em_answer_free(stronger && !job->settings->fresh ? job->start : stronger);
    if (stronger && !job->settings->fresh)
        job->start = stronger;
    if (certifies(job->settings) || job->settings->fresh)
        job->certificate = store_certificate(&job->earlier, job->board, &job->claim);
    return true;
}

/* Whether the folder holds a stronger beam, or the same strength with a better bound. */
static bool is_outdone(const BatchJob *job, const Outcome *outcome) {
    const Reference *earlier = &job->earlier;
    return job->start_strength > outcome->strength || earlier->strength > outcome->strength ||
           (earlier->strength == outcome->strength && earlier->bound < outcome->bound);
}

/* A stored certificate stays for as long as it shows the result's bound. */
static bool keep(const Outcome *outcome, const json_t *result, void *user, Failure *failure) {
    const BatchJob *job = user;
    if (job->settings->fresh && job->earlier.result && is_outdone(job, outcome))
        return true;
    const char *certificate = job->claim.bound == outcome->bound ? job->certificate : NULL;
    if (job->settings->certificates && outcome->certificate)
        certificate = outcome->certificate;
    return store_put(&job->stored, result, outcome->answer, certificate, failure);
}

static ExitCode reuse(BatchJob *job, int out) {
    Reference *earlier = &job->earlier;
    const bool proved = earlier->strength == earlier->bound;
    Failure failure;
    report_add(&earlier->result, "board", report_string(job->file->path));
    /* A limit may have stopped only the making of a certificate. */
    report_add(&earlier->result, "stopped_by", json_pack("s?", proved ? NULL : "gap"));
    if (!store_restore(&job->stored, earlier, job->certificate, &failure))
        return solving_fail(out, job->file->path, &failure);
    (void)json_object_del(earlier->result, "verified");
    if (job->settings->search.verify)
        report_add(&earlier->result, "verified", json_true());
    if (!job->settings->search.stats)
        (void)json_object_del(earlier->result, "stats");
    report_add(&earlier->result, "reused", json_true());
    return solving_reply(out, json_incref(earlier->result), proved ? CODE_YES : CODE_LIMIT);
}

static bool is_reusable(const BatchJob *job) {
    const Reference *earlier = &job->earlier;
    if (!earlier->result || job->settings->fresh || job->start_strength > earlier->strength)
        return false;
    const int open = earlier->bound - earlier->strength;
    if (open && (!earlier->strength || earlier->bound != number_at(earlier->result, "bound") ||
                 100.0 * open > job->settings->search.gap * earlier->bound))
        return false;
    const em_claim_kind proof = earlier->strength ? EM_CLAIM_OPTIMUM : EM_CLAIM_NO_BEAM;
    return !certifies(job->settings) || (job->certificate && job->claim.number == earlier->bound &&
                                         job->claim.kind == (open ? EM_CLAIM_BOUND : proof));
}

static ExitCode solve(const BatchSettings *settings, BatchJob *job, int out) {
    const Reference *earlier = &job->earlier;
    const int certified = job->certificate ? job->claim.bound : 0;
    Solving solving = {.settings = &settings->search,
                       .path = job->file->path,
                       .board = job->board,
                       .out = out,
                       .start = job->start,
                       .certifies = certifies(settings),
                       .keep = settings->results_folder ? keep : NULL,
                       .user = job};
    if (!settings->fresh) {
        solving.start = job->start_strength > earlier->strength ? job->start : earlier->answer;
        solving.bound = solving.certifies ? certified : earlier->bound;
        solving.certificate = job->certificate;
    }
    return solving_run(&solving);
}

static ExitCode work(size_t index, int out, void *user) {
    const Batch *batch = user;
    const BatchSettings *settings = batch->settings;
    /* The parent shows a board's messages with its line, and clear of the bar. */
    (void)dup2(out, STDERR_FILENO);
    BatchJob job = {.settings = settings, .file = &batch->boards.at[index]};
    Failure failure;
    ExitCode code = CODE_FAULT;
    if (!boards_read(&settings->common, job.file, &job.board, &failure) ||
        !read_start(batch, index, &job, &failure) ||
        (settings->results_folder && !recall(batch, &job, &failure)))
        code = solving_fail(out, job.file->path, &failure);
    else
        code = is_reusable(&job) ? reuse(&job, out) : solve(settings, &job, out);
    free(job.certificate);
    em_answer_free(job.start);
    reference_free(&job.earlier);
    em_board_free(job.board);
    return code;
}

/* ---- The whole run, in the parent ---- */

static void take_note(Batch *batch, const char *path, const json_t *result, ExitCode code) {
    BatchCounts *counts = &batch->counts;
    const bool reused = json_is_true(json_object_get(result, "reused"));
    if (!json_object_get(result, "strength")) {
        counts->failed++;
        return;
    }
    counts->reused += reused;
    counts->verified += json_is_true(json_object_get(result, "verified"));
    if (code != CODE_YES)
        counts->stopped++;
    else if (number_at(result, "strength"))
        counts->optimal++;
    else
        counts->infeasible++;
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

static bool collect(const Reply *reply, void *user, Failure *failure) {
    Batch *batch = user;
    const char *path = batch->boards.at[reply->index].path;
    ExitCode code = CODE_FAULT;
    json_t *result = solving_result(reply, path, &code);
    batch->code = code > batch->code ? code : batch->code;
    if (!result)
        return code != CODE_FAULT || fail_memory(failure);
    take_note(batch, path, result, code);
    const bool written = write_line(batch, result, failure);
    json_decref(result);
    return written;
}

static int jobs_of(const BatchSettings *settings) {
    const int fitting = process_cores() / settings->search.threads;
    if (settings->jobs > 0)
        return settings->jobs;
    return fitting > 1 ? fitting : 1;
}

/* A Producer, which leaves its failure in the batch. */
static bool solve_all(int stream, void *user) {
    Batch *batch = user;
    const Tasks tasks = {!batch->settings->common.quiet && !batch->settings->common.verbose,
                         batch->boards.count,
                         jobs_of(batch->settings),
                         work,
                         collect,
                         batch};
    batch->stream = stream;
    batch->broken = !runner_run(&tasks, &batch->failure);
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
    const BatchCounts *counts = &batch->counts;
    const size_t total = batch->boards.count;
    const size_t seen = counts->optimal + counts->infeasible + counts->stopped + counts->failed;
    const struct {
        size_t count;
        const char *words;
    } parts[] = {{counts->optimal, "optimal"},       {counts->infeasible, "with no beam"},
                 {counts->stopped, "stopped early"}, {counts->failed, "failed"},
                 {total - seen, "not begun"},        {counts->reused, "reused"},
                 {counts->verified, "verified"}};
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
    if (settings->fresh && !settings->results_folder)
        return fail(failure, CODE_USAGE, NULL,
                    "--fresh needs --out DIR: without it nothing is reused");
    if (settings->starts && !folder_exists(settings->starts))
        return fail(failure, CODE_USAGE, settings->starts, "--start takes a folder of answers");
    return boards_collect(&settings->common, settings->results_folder, &batch->boards, failure) &&
           (!settings->results_folder ||
            store_open(&batch->store, settings->results_folder, failure));
}

/* After the store is open, since the file may be inside it. */
static bool prepare_output(Batch *batch, Failure *failure) {
    return output_prepare(&batch->output, batch->settings->common.output, failure) &&
           boards_spared(batch->settings->starts, &batch->boards, &batch->output, failure) &&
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

static const Option OPTIONS[] = {
    {"jobs", "N", "solve N boards at once (default: cores / threads)",
     AS_INT(BatchSettings, jobs, 1, 4096)},
    {"out", "DIR", "keep each answer and result in DIR, and resume from it",
     AS_TEXT(BatchSettings, results_folder)},
    {"certificates", NULL, "keep each result's proof in DIR too",
     AS_SWITCH(BatchSettings, certificates)},
    {"fresh", NULL, "solve again, whatever DIR holds", AS_SWITCH(BatchSettings, fresh)},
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
