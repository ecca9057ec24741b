#include "graph/network.h"

static const double NO_ROOM = 1e-7;

Network *network_new(Arena *arena, int node_count) {
    Network *const network = NEW(arena, Network, 1);
    network->arena = arena;
    network->first = new_ints(arena, node_count, -1);
    network->drains = NEW(arena, bool, node_count);
    network->via = NEW(arena, int, node_count);
    network->seen = NEW(arena, int, node_count);
    network->side = NEW(arena, int, node_count);
    return network;
}

static void add_arc(Network *network, int from, int to, double capacity) {
    PUSH(network->arena, network->arcs, (FlowArc){to, network->first[from], capacity, capacity});
    network->first[from] = network->arcs.count - 1;
}

void network_link(Network *network, int from, int to, double forwards, double backwards) {
    add_arc(network, from, to, forwards);
    add_arc(network, to, from, backwards);
}

/* Breadth first; returns the drain that it reached, or -1. */
static int find_drain(Network *network, int from) {
    const FlowArc *const arcs = network->arcs.at;
    const int visit = ++network->visit;
    int *const queue = network->side, count = 1;
    queue[0] = from;
    network->seen[from] = visit;
    for (int i = 0; i < count; i++)
        for (int a = network->first[queue[i]]; a >= 0; a = arcs[a].next) {
            const int head = arcs[a].head;
            if (arcs[a].room <= NO_ROOM || network->seen[head] == visit)
                continue;
            network->via[head] = a;
            if (network->drains[head])
                return head;
            network->seen[head] = visit;
            queue[count++] = head;
        }
    network->side_count = count;
    return -1;
}

static double augment(Network *network, int from, int drain) {
    FlowArc *const arcs = network->arcs.at;
    double amount = arcs[network->via[drain]].room;
    for (int node = drain; node != from; node = arcs[network->via[node] ^ 1].head)
        if (arcs[network->via[node]].room < amount)
            amount = arcs[network->via[node]].room;
    for (int node = drain; node != from; node = arcs[network->via[node] ^ 1].head) {
        const int a = network->via[node];
        arcs[a].room -= amount;
        arcs[a ^ 1].room += amount;
        PUSH(network->arena, network->touched, a);
    }
    return amount;
}

bool network_carries(Network *network, int from, double wanted, double *flow) {
    *flow = 0;
    for (int drain; *flow < wanted && (drain = find_drain(network, from)) >= 0;)
        *flow += augment(network, from, drain);
    FlowArc *const arcs = network->arcs.at;
    while (network->touched.count > 0) {
        const int a = network->touched.at[--network->touched.count];
        arcs[a].room = arcs[a].capacity;
        arcs[a ^ 1].room = arcs[a ^ 1].capacity;
    }
    return *flow >= wanted;
}
