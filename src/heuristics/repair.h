/* Rounds a fractional point to a beam. Nothing rests on how good the beam is, and the incumbent
 * traces it by the rules before it counts. */
#ifndef HEURISTICS_REPAIR_H
#define HEURISTICS_REPAIR_H

#include "graph/graph.h"

/* `point` says from 0 to 1 how much each wire is wanted. Takes the most wanted ends, rounds the
 * rest, evens out the junctions along cheap paths and splices stray loops in. Returns false when
 * those ends cannot be joined. */
bool beam_repair(Arena *arena, const Graph *graph, const double *point, bool *beam);

#endif
