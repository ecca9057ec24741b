/* The puzzle without connectivity, and with a stop allowed beside three used sides. The unused
 * wires are then a T-join, which is found as a weighted matching. */
#ifndef BOUNDS_T_JOIN_H
#define BOUNDS_T_JOIN_H

#include "graph/graph.h"

#include <stdint.h>

enum { RULED_OUT = -1 };

typedef struct {
    double *point; /* by wire: 1 for those of the best relaxed beam, else 0 */
    /* By node, up to a constant: four times the least weight lost if the beam ends there. At the
     * source, if there are only loops. */
    int64_t *loss;
} TJoin;

/* `weight` is by wire, or RULED_OUT. Returns false when stopped or when no two ends can
 * be joined. */
bool t_join_find(Arena *arena, const Graph *graph, const int *weight, bool (*stopped)(void *),
                 void *context, TJoin *join);

#endif
