/* One thread's view of a solve: turns what its searches find into answers for the incumbent. */
#ifndef SEARCH_WORKER_H
#define SEARCH_WORKER_H

#include "search/cases.h"
#include "search/incumbent.h"
#include "search/ready.h"

typedef struct {
    Arena *arena;
    Incumbent *incumbent;
    const Problem *problem;
    const Graph *graph;
    Answer answer; /* scratch */
    Meter meter;
    Search search;
} Worker;

/* The wire graph with the problem's barred ends, and the best ready-made beam that it admits. */
Graph *worker_graph(Arena *arena, const Problem *problem);
/* Makes the wire graph, and offers the ready-made beam. `index` is 0 for the first thread. */
Worker *worker_new(Arena *arena, Incumbent *incumbent, int index);
/* The problem as cases: as the options ask, or with `for_proof` as a certificate needs them. */
Cases *worker_cases(Worker *worker, bool for_proof);
/* Whether the incumbent has a beam that reaches its target. */
bool worker_reached(const Worker *worker);
/* From now on its searches go on after the bound has met the cutoff, to prove that it has. */
void worker_keep_proving(Worker *worker);
/* Offers a beam of wires if it is the best so far, even one that falls short of the target. */
void worker_offer(Worker *worker, const bool *beam);
/* The wires of the best answer; none if there is none. */
void worker_best_beam(Worker *worker, bool *beam);

#endif
