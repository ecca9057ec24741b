/* What a worker of `batch` does for its board: reuse a result, continue one, or solve afresh. */
#ifndef CLI_BATCH_JOB_H
#define CLI_BATCH_JOB_H

#include "cli/batch/settings.h"
#include "cli/batch/store.h"
#include "cli/many/boards.h"

/* The store is NULL without --out. Writes to `out` what attempt_result reads, and may exit. */
ExitCode job_run(const BatchSettings *settings, const Store *store, const BoardFiles *files,
                 size_t index, int out);

#endif
