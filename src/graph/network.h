/* Small flows in a large network. Separation asks for thousands of flows of at most 2 between
 * nearby nodes, so each costs only what it touches; a general max-flow code resets every node. */
#ifndef GRAPH_NETWORK_H
#define GRAPH_NETWORK_H

#include "base/arena.h"

#include <stdbool.h>

typedef struct {
    int head, next;
    double capacity, room;
} FlowArc;

typedef struct {
    Arena *arena;
    VECTOR(FlowArc) arcs; /* arc ^ 1 is the reverse */
    int *first;           /* by node: its first arc, or -1 */
    bool *drains;         /* by node: set by the caller to say where flow may go */
    int *via, *seen, visit;
    Ints touched;
    int *side, side_count; /* after a flow that fell short: the near side of a minimum cut */
} Network;

Network *network_new(Arena *arena, int node_count);
void network_link(Network *network, int from, int to, double forwards, double backwards);
/* Returns whether `wanted` can flow from the node into the drains. */
bool network_carries(Network *network, int from, double wanted, double *flow);

static inline bool network_on_side(const Network *network, int node) {
    return network->seen[node] == network->visit;
}

#endif
