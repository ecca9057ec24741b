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

/* The same for windows around the places where a relaxation's point gains on the beam. They have
 * any shape, so they can move an end, or a run of unused wires, across the board. */
void polish_towards(Arena *arena, Polish *polish, const Graph *graph, const double *point,
                    bool *beam, const Search *search);

#endif
