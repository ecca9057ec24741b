/* Combines the better parts of two beams. */
#ifndef HEURISTICS_CROSSOVER_H
#define HEURISTICS_CROSSOVER_H

#include "graph/graph.h"

/* Lengthens `beam` by taking the wires of `other` wherever that gains. Returns whether it did, and
 * adds its cost to *effort. */
bool beam_crossover(Arena *arena, const Graph *graph, bool *beam, const bool *other,
                    int64_t *effort);

#endif
