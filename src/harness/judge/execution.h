/* One run of a user's command on a board, in a worker of `judge` or `missions`. */
#ifndef HARNESS_JUDGE_EXECUTION_H
#define HARNESS_JUDGE_EXECUTION_H

#include "harness/judge/judgement.h"
#include "harness/worker.h"
#include "os/process.h"

/* In the command, this stands for the run's seed. */
#define SEED_MARK "{seed}"

enum { DEFAULT_RUN_SECONDS = 10 };

/* In the parent: says so if the runs on one board cannot differ by their seed. */
void execution_note_repeats(const CommonSettings *common, const char *command, int repeat);
/* In the parent: makes the job, whose first word is the seed. */
void execution_begin_job(Text *job, const char *path, const em_board *board, uint64_t seed);

/* The megabytes are 0 for no limit. A stop signal ends the command, and is left
 * for the caller to die of. A worker does this only once, and then exits, which frees all. It is
 * small and new, since the peak memory of a child begins at the size of its parent. */
bool execution_run(const char *command, const Job *job, double seconds, int megabytes,
                   Execution *execution, Failure *failure);
Judgement execution_judge(const Execution *execution, const em_board *board, bool lenient);

#endif
