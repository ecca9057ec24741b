/* The matching has a node for each side of a junction that has an inner wire. That node is matched
 * along its wire if the wire is unused, at the cost of the wire's weight, and otherwise for nothing
 * with another node of its junction, as a mirror would pair them. The source is matched with one
 * node at the entry's junction, and one node at the last wire's is left over, each gaining its
 * wire's weight; spare nodes make sure that there is one. Any even number of a junction's nodes can
 * pair off, and no odd number can. So each set of wires that obeys the parity rule is such a
 * matching, whose weight differs from its own by a constant, and the other way round. */
#include "bounds/t_join.h"

#include "bounds/matching.h"

typedef struct {
    Arena *arena;
    const Graph *graph;
    const int *weight;
    int *first_node; /* by junction; one more at the end is the source's node */
    VECTOR(MatchingEdge) edges;
    Ints wires;     /* by edge: the wire that it stands for, or -1 */
    int *prize;     /* by node: the weight of the heaviest last wire at its junction */
    int *last_wire; /* by node: that wire */
} Gadget;

static void add_edge(Gadget *gadget, int first, int second, int weight, int wire) {
    PUSH(gadget->arena, gadget->edges, (MatchingEdge){{first, second}, weight});
    PUSH(gadget->arena, gadget->wires, wire);
}

/* A wire back to its own junction is always worth using, and needs no nodes. */
static bool has_node(const Gadget *gadget, int junction, int side) {
    const Graph *const graph = gadget->graph;
    const int wire = graph_inner(graph, junction, side);
    return wire >= 0 && gadget->weight[wire] != RULED_OUT &&
           graph->wires[wire].from != graph->wires[wire].to;
}

static int side_node(const Gadget *gadget, int junction, int side) {
    int node = gadget->first_node[junction];
    while (side-- > 0)
        node += has_node(gadget, junction, side);
    return node;
}

/* A junction with a hole has two spare nodes, so that both ends can meet there with no
 * side used. */
static void number_nodes(Gadget *gadget) {
    const Graph *const graph = gadget->graph;
    for (int j = 0; j < graph->junction_count; j++) {
        int spare = 0;
        for (int side = 0; side < 4; side++) {
            const int wire = graph->junctions[j].wire[side];
            if (wire >= 0 && graph->wires[wire].kind == WIRE_ENTRY &&
                gadget->weight[wire] != RULED_OUT)
                spare = 2;
        }
        gadget->first_node[j + 1] = side_node(gadget, j, 4) + spare;
    }
}

static void add_last_wire(Gadget *gadget, int junction, int wire) {
    for (int node = gadget->first_node[junction]; node < gadget->first_node[junction + 1]; node++)
        if (gadget->weight[wire] > gadget->prize[node]) {
            gadget->prize[node] = gadget->weight[wire];
            gadget->last_wire[node] = wire;
        }
}

static void add_edges(Gadget *gadget) {
    const Graph *const graph = gadget->graph;
    const int source = gadget->first_node[graph->junction_count];
    for (int j = 0; j < graph->junction_count; j++)
        for (int a = gadget->first_node[j]; a < gadget->first_node[j + 1]; a++)
            for (int b = gadget->first_node[j]; b < a; b++)
                add_edge(gadget, a, b, 0, -1);
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (gadget->weight[w] == RULED_OUT)
            continue;
        if (wire->kind == WIRE_ENTRY)
            add_edge(gadget, source, gadget->first_node[wire->from + 1] - 1, gadget->weight[w], w);
        else if (wire->kind == WIRE_INNER && wire->from != wire->to)
            add_edge(gadget, side_node(gadget, wire->from, wire->from_side),
                     side_node(gadget, wire->to, wire->to_side), -gadget->weight[w], w);
        else if (wire->kind != WIRE_INNER)
            add_last_wire(gadget, wire->from, w);
    }
}

static void read_matching(const Gadget *gadget, const Matching *matching, TJoin *join) {
    const Graph *const graph = gadget->graph;
    for (int w = 0; w < graph->wire_count; w++)
        join->point[w] = graph->wires[w].kind == WIRE_INNER && gadget->weight[w] != RULED_OUT;
    for (int i = 0; i < gadget->wires.count; i++)
        if (matching->chosen[i] && gadget->wires.at[i] >= 0)
            join->point[gadget->wires.at[i]] = 1 - join->point[gadget->wires.at[i]];
    join->point[gadget->last_wire[matching->left_over]] = 1;
    for (int j = 0; j <= graph->junction_count; j++) {
        const int first = gadget->first_node[j];
        join->loss[j] = matching->potential[first];
        for (int node = first; j < graph->junction_count && node < gadget->first_node[j + 1];
             node++)
            if (matching->potential[node] < join->loss[j])
                join->loss[j] = matching->potential[node];
    }
}

bool t_join_find(Arena *arena, const Graph *graph, const int *weight, bool (*stopped)(void *),
                 void *context, TJoin *join) {
    join->point = NEW(arena, double, graph->wire_count);
    join->loss = NEW(arena, int64_t, graph->source + 1);
    Gadget gadget = {.arena = arena_nest(arena), .graph = graph, .weight = weight};
    gadget.first_node = NEW(gadget.arena, int, graph->junction_count + 1);
    number_nodes(&gadget);
    const int node_count = gadget.first_node[graph->junction_count] + 1;
    gadget.prize = new_ints(gadget.arena, node_count, NO_PRIZE);
    gadget.last_wire = NEW(gadget.arena, int, node_count);
    add_edges(&gadget);
    Matching matching = {.node_count = node_count,
                         .edge_count = gadget.edges.count,
                         .edges = gadget.edges.at,
                         .prize = gadget.prize,
                         .stopped = stopped,
                         .context = context,
                         .chosen = NEW(gadget.arena, bool, gadget.edges.count),
                         .potential = NEW(gadget.arena, int64_t, node_count)};
    const bool matched = matching_solve(gadget.arena, &matching);
    if (matched)
        read_matching(&gadget, &matching, join);
    arena_free(gadget.arena);
    return matched;
}
