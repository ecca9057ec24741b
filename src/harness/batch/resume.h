/* One board of `batch`, in a worker: reuses a stored result, continues one, or solves afresh. */
#ifndef HARNESS_BATCH_RESUME_H
#define HARNESS_BATCH_RESUME_H

#include "harness/worker.h"

typedef struct {
    CommonSettings common;
    int jobs; /* 0 for the default */
    const char *out, *start;
    bool certificates, fresh;
} BatchSettings;

/* With --out, the job's words are the board's name, and then the files that may hold its result. */
void batch_serve(const void *settings, const Job *job);

#endif
