/* The puzzle without connectivity, and with a stop allowed beside three used sides. The unused
 * wires are then a T-join, which is found as a weighted matching. */
#ifndef GRAPH_GADGET_H
#define GRAPH_GADGET_H

#include "graph/graph.h"

#include <stdint.h>

enum { RULED_OUT = -1 };

typedef struct {
    double *wish; /* by wire: 1 for those of the best relaxed beam, else 0 */
    /* By node, up to a constant: four times the least worth lost if the beam ends there. At the
     * source, if there are only loops. */
    int64_t *loss;
} Join;

/* `worth` is by wire, or RULED_OUT. Returns false when stopped or when no two ends can
 * be joined. */
bool join_by_matching(Arena *arena, const Graph *graph, const int *worth, bool (*stopped)(void *),
                      void *context, Join *join);

#endif
