/* Where a relaxation's point promises more than a beam has. */
#ifndef HEURISTICS_DIFFERENCES_H
#define HEURISTICS_DIFFERENCES_H

#include "graph/graph.h"

typedef VECTOR(Ints) Differences;

/* The junctions of each connected group of wires on which the two differ, if the point is the
 * longer there. The places between which an end moves count as connected. */
Differences differences_find(Arena *arena, const Graph *graph, const bool *beam,
                             const double *point);
/* Every junction at which they differ, whether for a gain or not. */
Ints differences_all(Arena *arena, const Graph *graph, const bool *beam, const double *point);
/* Adds all the junctions' neighbours, and then the nearest others until there are `wanted`. */
void junctions_widen(Arena *arena, const Graph *graph, Ints *junctions, int wanted);

#endif
