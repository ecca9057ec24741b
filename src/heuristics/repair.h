/* Turns a rough idea of a beam into a true one. */
#ifndef HEURISTICS_REPAIR_H
#define HEURISTICS_REPAIR_H

#include "graph/graph.h"

/* `point` says from 0 to 1 how much each wire is wanted. Takes the most wanted ends, rounds the
 * rest, evens out the junctions along cheap paths and splices stray loops in. Returns false when
 * those ends cannot be joined. */
bool beam_repair(Arena *arena, const Graph *graph, const double *point, bool *beam);

#endif
