/* Improves a beam by a random walk of its loose end. This is a heuristic: no bound depends on it,
 * and its beam is traced by the rules before it is accepted as an answer. */
#ifndef HEURISTICS_WALK_H
#define HEURISTICS_WALK_H

#include "graph/graph.h"

/* Replaces `beam` by the longest that the walk meets, and returns whether that is longer. It ends
 * after so many steps, or once it has a beam of length `goal`. A step takes time in proportion to
 * the beam's number of wires, so the walk suits small graphs. */
bool beam_walk(Arena *arena, const Graph *graph, bool *beam, int goal, int steps, uint64_t seed);

#endif
