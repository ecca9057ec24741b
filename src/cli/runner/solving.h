/* Solves a job's board in a worker, and answers with its line. */
#ifndef CLI_RUNNER_SOLVING_H
#define CLI_RUNNER_SOLVING_H

#include "cli/runner/worker.h"
#include "cli/search.h"

typedef struct {
    const SearchSettings *settings;
    const Job *job;
    /* The rest may be zero. */
    const em_answer *start; /* valid for the board */
    bool certifies;
    int bound;               /* from an earlier run; 0 for none */
    bool believes_bound;     /* nothing in this run has proved that */
    const char *certificate; /* if it `certifies`: a verified one that shows `bound` */
    /* Stores the result at the end, and a better one up to twice a second before that. */
    bool (*keep)(const Outcome *outcome, const json_t *line, void *user, Failure *failure);
    void *user;
} Solving;

/* The line is the object of `solve` with `board` and `fingerprint`, or else that of a failure. */
void solving_run(const Solving *solving);

#endif
