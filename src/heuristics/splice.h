/* Joins stray loops to the beam. */
#ifndef HEURISTICS_SPLICE_H
#define HEURISTICS_SPLICE_H

#include "graph/graph.h"

/* `beam` meets every rule but connectivity, and has an entry. Splices in each stray loop that is
 * worth it, and drops the others. */
void splice_loops(Arena *arena, const Graph *graph, bool *beam);

#endif
