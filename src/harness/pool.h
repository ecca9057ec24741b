/* Shares numbered tasks among workers, and hands back their lines in order. A worker does one task
 * after another, and a crash costs only its own task. */
#ifndef HARNESS_POOL_H
#define HARNESS_POOL_H

#include "harness/worker.h"

typedef struct {
    const CommonSettings *common;
    size_t count;
    int jobs;
    /* The workers run users' commands. They then get sessions of their own, so that they live to
     * end those commands even if all of this process's group is killed. */
    bool runs_commands;
    /* Makes the task's job and returns NULL, or returns its line if it needs no worker. */
    json_t *(*prepare)(size_t index, Text *job, void *user);
    /* Gets the lines in the tasks' order, with the progress bar erased. False ends the run. */
    bool (*collect)(size_t index, json_t *line, void *user, Failure *failure);
    void *user;
} Tasks;

/* No worker outlives the call. A worker's failure is said on standard error. After a stop signal it
 * starts no more tasks, collects what the workers still answer, and returns true. */
bool pool_run(const Tasks *tasks, Failure *failure);
/* For `prepare`: says the failure, and returns its line. */
json_t *pool_refuse(const char *path, const Failure *failure);

#endif
