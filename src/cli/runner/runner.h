/* Shares numbered tasks among worker processes, and hands back their replies in order. A worker
 * does one task after another, so a task costs no fork, and a crash costs only its own task. */
#ifndef CLI_RUNNER_RUNNER_H
#define CLI_RUNNER_RUNNER_H

#include "cli/options.h"

typedef struct {
    size_t index;
    char *text; /* all that the worker wrote to `out` for the task; valid during the call */
    bool died;  /* the worker ended in the middle of the task */
    int status; /* the task's ExitCode, or the wait status of a worker that died */
} Reply;

typedef struct {
    bool shows_progress; /* as a bar, if standard error is a terminal */
    size_t count;
    int jobs;
    /* In a worker: writes text with no zero byte to `out`, which closes on exec. SIGTERM tells the
     * worker that the run is over or the parent is dead. */
    ExitCode (*work)(size_t index, int out, void *user);
    /* In the parent, in the tasks' order, with the bar erased. False ends the run. */
    bool (*collect)(const Reply *reply, void *user, Failure *failure);
    void *user;
} Tasks;

/* No worker outlives the call. After SIGINT, SIGTERM or SIGHUP it starts no more tasks, ends and
 * collects those that had started, and returns true: see signals_caught. */
bool runner_run(const Tasks *tasks, Failure *failure);
/* For a worker that ends after this task, and so does not return from `work`. Any thread may call
 * it. The next task gets a new worker. */
void runner_last_reply(int out, ExitCode code);

#endif
