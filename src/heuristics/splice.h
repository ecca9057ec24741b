/* Joins stray loops to the beam. A stray loop is a closed trail of wires in use that is not
 * connected to the entry. */
#ifndef HEURISTICS_SPLICE_H
#define HEURISTICS_SPLICE_H

#include "graph/graph.h"

/* `beam` must have an entry, and obey every rule but connectivity. Joins each stray loop for which
 * a short search finds a way that gives up less than the loop's length, and drops the others. Adds
 * its cost to *effort (see solvers/meter.h). */
void splice_loops(Arena *arena, const Graph *graph, bool *beam, int64_t *effort);

#endif
