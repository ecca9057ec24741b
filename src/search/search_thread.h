/* One thread's view of a solve: turns what its searches find into answers for the incumbent. */
#ifndef SEARCH_SEARCH_THREAD_H
#define SEARCH_SEARCH_THREAD_H

#include "graph/graph.h"
#include "search/incumbent.h"
#include "solvers/search.h"

typedef struct {
    Arena *arena;
    Incumbent *incumbent;
    const Problem *problem;
    const Graph *graph;
    Answer answer; /* scratch */
    Meter meter;
    Search search; /* of the whole graph; its context is the thread */
} SearchThread;

/* The wire graph with the problem's barred ends, and the best ready-made beam that it admits. */
Graph *graph_of_problem(Arena *arena, const Problem *problem);
/* Makes the wire graph, and offers the ready-made beam. `index` is 0 for the first thread. */
SearchThread *search_thread_new(Arena *arena, Incumbent *incumbent, int index);
/* The thread's search, except that it is not stopped when the bound meets the best beam. A listing
 * and a certificate both have work to do after that. */
Search search_beyond_optimum(const SearchThread *thread);
/* Offers a beam of wires if it is the best so far, even one that falls short of the target. */
void search_thread_offer(SearchThread *thread, const bool *beam);
/* A BestBeam, whose context is the thread. */
void search_thread_best_beam(void *context, bool *beam);

#endif
