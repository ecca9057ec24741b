/* Rounds a fractional point to a beam. This is a heuristic: no bound depends on it, and its beam is
 * traced by the rules before it is accepted as an answer. */
#ifndef HEURISTICS_REPAIR_H
#define HEURISTICS_REPAIR_H

#include "graph/graph.h"

/* `point` gives each wire a value from 0 to 1. Takes the entry and the last wire with the greatest
 * values, and rounds the inner wires. Then flips cheap paths until every junction has an even
 * number of wires in use, and joins stray loops to the beam or drops them. Returns false if the two
 * ends cannot be joined. Adds its cost to *effort. */
bool beam_repair(Arena *arena, const Graph *graph, const double *point, bool *beam,
                 int64_t *effort);

#endif
