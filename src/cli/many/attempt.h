/* Solves one board in a worker, and brings its result back to the parent as JSON. */
#ifndef CLI_MANY_ATTEMPT_H
#define CLI_MANY_ATTEMPT_H

#include "cli/many/workers.h"
#include "cli/search.h"

typedef struct {
    const SearchSettings *settings;
    const char *path;
    const em_board *board;
    int out; /* the worker's */
    /* The rest may be zero. */
    const em_answer *start; /* valid for the board */
    int bound;              /* proved by an earlier run */
    bool certifies;
    /* Stores the result at the end, and a better one up to twice a second before that. */
    bool (*keep)(const Outcome *outcome, const json_t *result, void *user, Failure *failure);
    void *user;
} Attempt;

/* Writes the object of `solve`, with `board` and `fingerprint`, or else that of a failure. The exit
 * code is that of `solve`, but 0 for a board with no beam. */
_Noreturn void attempt_run(const Attempt *attempt);
/* For a worker that does not get as far as solving: these write the object, which the first frees,
 * and return the exit code. The second prints the failure too. */
ExitCode attempt_answer(int out, json_t *result, ExitCode code);
ExitCode attempt_fail(int out, const char *path, const Failure *failure);

/* In the parent: the object on the last line of the output, and the exit code. Any text before it
 * goes to standard error. For a worker that died, it prints an error and gives its object. NULL
 * only for a worker that the run's own signal ended first, or with CODE_FAULT when out
 * of memory. */
json_t *attempt_result(const Finished *finished, const char *path, ExitCode *code);

#endif
