/* Runs a function in a forked worker for each item, and hands back their outputs in order. */
#ifndef CLI_MANY_WORKERS_H
#define CLI_MANY_WORKERS_H

#include "cli/options.h"

typedef struct {
    size_t index;
    int status;   /* as waitpid gives it */
    char *output; /* all that the worker wrote to `out`, then a zero; valid during the call */
    size_t size;
} Finished;

typedef struct {
    const CommonSettings *settings; /* -q and -v hide the progress bar */
    size_t count;
    int jobs;
    /* In the worker, which exits with the code unless it exits by itself. `out` closes on exec.
     * SIGTERM tells it that the run is over or the parent is dead. */
    ExitCode (*work)(size_t index, int out, void *user);
    /* In the parent, in the items' order, with the bar erased. False ends the run. */
    bool (*collect)(const Finished *finished, void *user, Failure *failure);
    void *user;
} Workers;

/* No worker outlives the call. After SIGINT, SIGTERM or SIGHUP it starts no more, ends and collects
 * those that had started, and returns true: see signals_caught, and call signals_obey last. */
bool workers_run(const Workers *workers, Failure *failure);
/* The processors that this process may use. */
int workers_cores(void);

#endif
