/* Solves a job's board in a worker, and answers with its line. */
#ifndef HARNESS_SOLVING_H
#define HARNESS_SOLVING_H

#include "cli/search.h"
#include "harness/worker.h"

typedef struct {
    CommonSettings settings; /* its search may have a start, which is valid for the board */
    const Job *job;
    /* The rest may be zero. */
    int bound;               /* from an earlier run; 0 for none */
    bool believes_bound;     /* nothing in this run has proved that */
    const char *certificate; /* if the search certifies: a verified one that shows `bound` */
    /* Stores the result at the end, and a better one up to twice a second before that. */
    bool (*keep)(const Outcome *outcome, const json_t *line, void *user, Failure *failure);
    void *user;
} Solving;

/* The line is the object of `solve` with `board` and `fingerprint`, or else that of a failure. */
void solving_run(Solving *solving);

#endif
