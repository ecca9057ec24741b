/* Solves one board in a worker, and brings its result back to the parent as JSON. */
#ifndef CLI_RUNNER_SOLVING_H
#define CLI_RUNNER_SOLVING_H

#include "cli/runner/runner.h"
#include "cli/search.h"

typedef struct {
    const SearchSettings *settings;
    const char *path;
    const em_board *board;
    int out; /* the worker's */
    /* The rest may be zero. */
    const em_answer *start; /* valid for the board */
    bool certifies;
    int bound;               /* from an earlier run; 0 for none */
    const char *certificate; /* if it `certifies`: a verified one that shows `bound` */
    /* Stores the result at the end, and a better one up to twice a second before that. */
    bool (*keep)(const Outcome *outcome, const json_t *result, void *user, Failure *failure);
    void *user;
} Solving;

/* Replies with the object of `solve`, plus `board` and `fingerprint`, or else that of a failure.
 * The code is that of `solve`, but 0 for a board with no beam. A long search ends the worker.
 */
ExitCode solving_run(const Solving *solving);
/* For a task that does not get as far as solving: these write the object, which the first frees,
 * and return the code. The second prints the failure too. */
ExitCode solving_reply(int out, json_t *result, ExitCode code);
ExitCode solving_fail(int out, const char *path, const Failure *failure);

/* In the parent: the object on the last line of the reply, and the code. Any text before it goes to
 * standard error. For a worker that died, it prints an error and gives its object. NULL only for a
 * worker that the run's own signal ended, or with CODE_FAULT when out of memory. */
json_t *solving_result(const Reply *reply, const char *path, ExitCode *code);

#endif
