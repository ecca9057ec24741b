/* The puzzle without connectivity, and with a stop allowed beside three used sides. The unused wires
 * are then a T-join, which is a weighted matching. */
#ifndef GRAPH_RELAXATION_H
#define GRAPH_RELAXATION_H

#include "graph/graph.h"

#include <stdint.h>

typedef struct {
    double *wish; /* by wire: 1 for those of the best relaxed beam, else 0 */
    /* By node, up to a constant: four times the least length lost if the beam ends there. At the
     * source, if there are only loops. */
    int64_t *loss;
} Relaxation;

/* `length` gives each wire's worth. Returns false when stopped or when there is no entry. */
bool relax_to_matching(Arena *arena, const Graph *graph, const int *length, bool (*stopped)(void *),
                       void *context, Relaxation *relaxation);

#endif
