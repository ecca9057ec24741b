/* One thread's view of a solve: turns what its searches find into answers for the record. */
#ifndef SEARCH_WORKER_H
#define SEARCH_WORKER_H

#include "graph/graph.h"
#include "search/record.h"
#include "solvers/search.h"

typedef struct {
    Arena *arena;
    Record *record;
    const Graph *graph; /* set when values are wires */
    const Model *flow;  /* set when they are the flow model's */
    Answer answer;      /* scratch */
    Search search;
} Worker;

Worker *worker_new(Arena *arena, Record *record, uint64_t seed);
/* Makes the wire graph, and records the ready-made beam and the bound that it gives. */
void worker_contract(Worker *worker);
/* Whether the record has a beam that reaches its target. */
bool worker_reached(const Worker *worker);
/* From now on its searches go on after the bound has met the floor, to prove that it has. */
void worker_outlast(Worker *worker);
/* Records a beam of wires if it is the best so far, even one that falls short of the target. */
void worker_keep(Worker *worker, const bool *beam);
/* The wires of the record's best answer; none if it has none. */
void worker_best_beam(Worker *worker, bool *beam);

#endif
