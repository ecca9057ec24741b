/* Improves a beam by solving windows of the board exactly, one after another. */
#ifndef SEARCH_POLISH_H
#define SEARCH_POLISH_H

#include "base/random.h"
#include "exactmirrors.h"
#include "graph/graph.h"
#include "solvers/search.h"

typedef struct {
    em_backend backend;
    int junctions; /* about this many to a window */
    Random random;
} Polish;

/* One pass over the graph, with the windows' grid shifted at random. `beam` is improved in place,
 * and offered to the search. Returns the length gained. */
int polish_pass(Arena *arena, Polish *polish, const Graph *graph, bool *beam, const Search *search);

#endif
