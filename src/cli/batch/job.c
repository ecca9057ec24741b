#include "cli/batch/job.h"

#include "cli/batch/shelf.h"
#include "cli/input.h"
#include "cli/many/attempt.h"
#include "cli/many/pairing.h"

#include <stdlib.h>

/* It lasts as long as the worker, so nothing here is freed. */
typedef struct {
    const BatchSettings *settings;
    const BoardFile *file;
    em_board *board;
    Shelf shelf;
    Reference earlier;
    char start_path[PATH_MAX];
    em_answer *start;
    int start_strength;
} Job;

static bool read_start(Job *job, const BoardFiles *files, size_t index, Failure *failure) {
    const BatchSettings *settings = job->settings;
    const Pairing pairing = settings->starts
                                ? pairing_find(settings->starts, files, index, job->start_path)
                                : PAIRING_NONE;
    if (pairing == PAIRING_SHARED && !settings->common.quiet)
        say("%s: note: not begun from %s, which could be another board's answer", job->file->path,
            job->start_path);
    return pairing != PAIRING_FOUND || input_start(&settings->common, job->start_path, job->board,
                                                   &job->start, &job->start_strength, failure);
}

static bool keep(const Outcome *outcome, const json_t *result, void *user, Failure *failure) {
    const Job *job = user;
    return shelf_put(&job->shelf, result, outcome->answer, outcome->certificate, failure);
}

static ExitCode reuse(Job *job, const char *certificate, int out) {
    Reference *earlier = &job->earlier;
    Failure failure;
    report_add(&earlier->result, "board", report_string(job->file->path));
    /* A limit may have stopped only the making of a certificate. */
    report_add(&earlier->result, "stopped_by", json_null());
    if (!shelf_restore(&job->shelf, earlier, certificate, &failure))
        return attempt_fail(out, job->file->path, &failure);
    report_add(&earlier->result, "reused", json_true());
    return attempt_answer(out, earlier->result, CODE_YES);
}

ExitCode job_run(const BatchSettings *settings, const Store *store, const BoardFiles *files,
                 size_t index, int out) {
    static Job job;
    const BoardFile *file = &files->at[index];
    const Reference *earlier = &job.earlier;
    Failure failure;
    job.settings = settings;
    job.file = file;
    if (!boards_read(&settings->common, file, &job.board, &failure) ||
        !read_start(&job, files, index, &failure))
        return attempt_fail(out, file->path, &failure);
    if (store && !(shelf_open(&job.shelf, store, file->name, &failure) &&
                   shelf_recall(&job.shelf, store, job.board, &job.earlier, &failure)))
        return attempt_fail(out, file->path, &failure);
    const bool start_leads = job.start_strength > earlier->strength;
    if (earlier->proved && !start_leads) {
        char *certificate = settings->certificates ? shelf_certificate(earlier, job.board) : NULL;
        if (certificate || !settings->certificates) {
            const ExitCode code = reuse(&job, certificate, out);
            free(certificate);
            return code;
        }
    }
    attempt_run(&(Attempt){.settings = &settings->search,
                           .path = file->path,
                           .board = job.board,
                           .out = out,
                           .start = start_leads ? job.start : earlier->answer,
                           .bound = earlier->bound,
                           .certifies = settings->certificates,
                           .keep = store ? keep : NULL,
                           .user = &job});
}
