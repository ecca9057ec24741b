/* With the point's values as capacities, each junction must be able to send its form's value to the
 * source and the sink. If it cannot, the minimum cut gives the row.
 *
 * Most wires have the value 0 or 1, so the network is first made small. A form is at most 2, so a
 * violated cut crosses at most one wire of value 1. It therefore splits no cycle of such wires, and
 * each of their 2-edge-connected components becomes one node. So does each chain of components that
 * have two such wires and no others, since a cut through a chain can as well pass by its end. */
#include "encoders/trail/connected.h"

#include "base/heap.h"
#include "base/random.h"
#include "base/sets.h"
#include "encoders/trail/rows.h"
#include "graph/components.h"
#include "graph/network.h"

/* The nodes are sorted by how much the point visits them, rounded to 1 / VISIT_STEPS. Ties are
 * broken by a random number below RANDOM_PLACES. */
enum { VISIT_STEPS = 256, RANDOM_PLACES = 65536 };
/* A component within a chain has so many wires of value 1 that leave it. */
enum { CHAIN_WIRES = 2 };

/* A node of the network is a set of components, and has the number of its root. One more node
 * stands for both the source and the sink. */
typedef struct {
    Arena *arena;
    Model *model;
    const Graph *graph;
    const double *point;
    Components components;
    int *sets;
    const int *next; /* by component: the next of its node, or -1 */
    Network *network;
} ShrunkGraph;

/* Chooses the form for a connected row at this junction, and returns its value at the point. There
 * are two candidates, and the greater is taken: twice the most used side; or the stop and three
 * sides, less the least used side. On a beam, both are at most 2, and both are 0 if the junction is
 * not visited. */
static double visit_form(const Graph *graph, const double *point, int junction, Form *form) {
    const Junction *const at = &graph->junctions[junction];
    double use[4], sum = point[at->stop];
    int least = 0, most = 0;
    for (int side = 0; side < 4; side++) {
        const int wire = at->wire[side];
        use[side] = wire < 0 ? 0 : point[wire];
        if (wire >= 0 && graph->wires[wire].kind == WIRE_ENTRY)
            use[side] += point[wire + 1];
        sum += use[side];
        if (wire < 0 || use[side] < use[least])
            least = side;
        if (use[side] > use[most])
            most = side;
    }
    if (2 * use[most] > sum - 2 * use[least] + WHOLE) {
        *form = (Form){0};
        form->side[most] = 2;
        return 2 * use[most];
    }
    *form = (Form){{1, 1, 1, 1}, 1};
    form->side[least] = -1;
    return sum - 2 * use[least];
}

/* Lists the wires in use that lie within no component. */
static Ints find_components(ShrunkGraph *shrunk) {
    const Graph *const graph = shrunk->graph;
    bool *const is_partial = NEW(shrunk->arena, bool, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        is_partial[w] = shrunk->point[w] < 1 - WHOLE;
    shrunk->components = components_find(shrunk->arena, graph, is_partial);
    const int *const of = shrunk->components.of;
    Ints between = {0};
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (shrunk->point[w] > WHOLE &&
            (wire->kind != WIRE_INNER || of[wire->from] != of[wire->to]))
            PUSH(shrunk->arena, between, w);
    }
    return between;
}

static int node_of(const ShrunkGraph *shrunk, int junction) {
    return junction < shrunk->graph->junction_count
               ? sets_find(shrunk->sets, shrunk->components.of[junction])
               : shrunk->components.all.count;
}

static void build_network(ShrunkGraph *shrunk) {
    const Wire *const wires = shrunk->graph->wires;
    const Ints between = find_components(shrunk);
    const int outside = shrunk->components.all.count, *const of = shrunk->components.of;
    int *const degree = NEW(shrunk->arena, int, outside + 1);
    shrunk->sets = sets_new(shrunk->arena, outside);
    for (int i = 0; i < between.count; i++) {
        const int w = between.at[i], weight = shrunk->point[w] < 1 - WHOLE ? CHAIN_WIRES + 1 : 1;
        degree[node_of(shrunk, wires[w].from)] += weight;
        degree[node_of(shrunk, wires[w].to)] += weight;
    }
    for (int i = 0; i < between.count; i++) {
        const Wire *const wire = &wires[between.at[i]];
        if (wire->kind == WIRE_INNER && degree[of[wire->from]] == CHAIN_WIRES &&
            degree[of[wire->to]] == CHAIN_WIRES)
            sets_join(shrunk->sets, of[wire->from], of[wire->to]);
    }
    shrunk->next = sets_chain(shrunk->arena, shrunk->sets, outside);
    shrunk->network = network_new(shrunk->arena, outside + 1);
    shrunk->network->is_target[outside] = true;
    for (int i = 0; i < between.count; i++) {
        const int w = between.at[i];
        const int from = node_of(shrunk, wires[w].from), to = node_of(shrunk, wires[w].to);
        if (from != to)
            network_link(shrunk->network, from, to, shrunk->point[w], shrunk->point[w]);
    }
}

/* Writes the row of the network's last cut, and makes its nodes targets. */
static void write_cut(const ShrunkGraph *shrunk, int junction, Form form) {
    Network *const network = shrunk->network;
    Ints junctions = {0};
    for (int i = 0; i < network->cut_side_count; i++) {
        network->is_target[network->cut_side[i]] = true;
        for (int c = network->cut_side[i]; c >= 0; c = shrunk->next[c]) {
            const Component component = shrunk->components.all.at[c];
            for (int k = 0; k < component.count; k++)
                PUSH(shrunk->arena, junctions, shrunk->components.junctions[component.first + k]);
        }
    }
    trail_row_connected(shrunk->model, junctions.at, junctions.count, junction, form);
    rows_keep_if_violated(shrunk->model->rows, shrunk->point);
    arena_free(junctions.at);
}

/* One junction is tested for each node, since all those of a larger node are visited in full. They
 * are tested from the most visited down, and each node then becomes a target too. That keeps the
 * flows short, and it is safe because a cut that is too small for a later junction would also be
 * too small for an earlier one inside it. A random order among equals spreads the targets over the
 * board. */
void trail_separate_connected(Arena *arena, Model *model, const double *point) {
    const Graph *const graph = ((const Trail *)model->state)->graph;
    ShrunkGraph shrunk = {arena, model, graph, point, .sets = NULL};
    build_network(&shrunk);
    Random random = {model->rows->rows.count};
    KeyedList order = {0};
    Form form;
    for (int c = 0; c < shrunk.components.all.count; c++) {
        const Component component = shrunk.components.all.at[c];
        if (shrunk.sets[c] >= 0)
            continue;
        const int j =
            shrunk.components.junctions[component.first + random_below(&random, component.count)];
        const int64_t visits = (int64_t)(visit_form(graph, point, j, &form) * VISIT_STEPS + 0.5);
        if (visits > 0)
            PUSH(arena, order,
                 (Keyed){-visits * RANDOM_PLACES - random_below(&random, RANDOM_PLACES), j});
    }
    sort_keyed(order.at, order.count);
    for (int i = 0; i < order.count; i++) {
        const int junction = order.at[i].item, node = node_of(&shrunk, junction);
        const double wanted = visit_form(graph, point, junction, &form) - VIOLATED;
        double flow;
        if (!shrunk.network->is_target[node] &&
            !network_carries(shrunk.network, node, wanted, &flow))
            write_cut(&shrunk, junction, form);
        shrunk.network->is_target[node] = true;
    }
}
