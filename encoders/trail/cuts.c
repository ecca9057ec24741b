#include "encoders/trail/cuts.h"

#include "base/heap.h"
#include "base/random.h"
#include "base/sets.h"
#include "encoders/trail/rows.h"
#include "graph/network.h"
#include "graph/odd_cuts.h"

/* Junctions are ordered by their visits in these steps, and then by so many random places. */
enum { VISIT_STEPS = 256, RANDOM_PLACES = 65536 };

typedef struct {
    Arena *arena;
    Model *model;
    const Graph *graph;
    const double *point;
    const bool *idle;
} Separation;

static void keep_if_violated(const Separation *separation) {
    Rows *const rows = separation->model->rows;
    if (row_excess(rows, rows->rows.count - 1, separation->point) <= VIOLATED)
        rows_retract(rows);
}

static void separate_order(const Separation *separation) {
    const Ends *const entries = &separation->model->ends[FIRST_END];
    double lead = 0, worst = VIOLATED; /* exits so far, less the entries before them */
    int worst_entry = -1;
    for (int i = 0; i < entries->count; i++) {
        const int wire = entries->at[i].variable;
        lead += separation->point[wire + 1];
        if (lead > worst) {
            worst = lead;
            worst_entry = wire;
        }
        lead -= separation->point[wire];
    }
    if (worst_entry >= 0) {
        trail_row_order(separation->model, worst_entry);
        keep_if_violated(separation);
    }
}

static void add_parity(void *context, const int *nodes, int count) {
    const Separation *const separation = context;
    /* A lone junction's cuts are among the model's own rows. */
    if (count == 1 && separation->idle)
        return;
    trail_row_parity(separation->model, nodes, count, separation->idle);
    keep_if_violated(separation);
}

/* A parity cut is violated when the point lies within 1 of its pattern of busy and idle wires, so
 * it is an odd cut of the network whose capacities are those distances. With no wire idle, the cuts
 * grow around the junctions that still lack a partner, which is what moves the bound at first. */
static void separate_parity(Separation *separation, bool allow_idle) {
    const Graph *const graph = separation->graph;
    const int node_count = graph->sink + 1;
    Network *const network = network_new(separation->arena, node_count);
    bool *const odd = NEW(separation->arena, bool, node_count);
    bool *const idle = NEW(separation->arena, bool, graph->wire_count);
    odd[graph->source] = odd[graph->sink] = true;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        double distance = separation->point[w];
        idle[w] = wire->kind != WIRE_INNER || (allow_idle && distance < 0.5 - WHOLE);
        if (!idle[w]) {
            distance = 1 - distance;
            odd[wire->from] ^= true;
            odd[wire->to] ^= true;
        }
        if (distance > WHOLE && wire->from != wire->to)
            network_link(network, wire->from, wire->to, distance, distance);
    }
    separation->idle = allow_idle ? idle : NULL;
    find_odd_cuts(network, node_count, odd, allow_idle ? 1 - VIOLATED : 0, add_parity, separation);
}

/* The form that best shows how much the point visits the junction: all that it uses, with the least
 * used of four sides counted against it, or twice its most used side. Neither exceeds 2. */
static double visit_form(const Separation *separation, int junction, Form *form) {
    const Junction *const at = &separation->graph->junctions[junction];
    double use[4], sum = separation->point[at->stop];
    int least = 0, most = 0;
    for (int side = 0; side < 4; side++) {
        const int wire = at->wire[side];
        use[side] = wire < 0 ? 0 : separation->point[wire];
        if (wire >= 0 && separation->graph->wires[wire].kind == WIRE_ENTRY)
            use[side] += separation->point[wire + 1];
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

static Network *beam_network(const Separation *separation) {
    const Graph *const graph = separation->graph;
    Network *const network = network_new(separation->arena, graph->sink + 1);
    for (int w = 0; w < graph->wire_count; w++)
        if (separation->point[w] > WHOLE)
            network_link(network, graph->wires[w].from, graph->wires[w].to, separation->point[w],
                         separation->point[w]);
    network->drains[graph->source] = network->drains[graph->sink] = true;
    return network;
}

/* A visited junction must be able to send as much to the two ends. Once tested it may drain the
 * others, which are visited no more than it is; a random order among equals keeps the
 * paths short. */
static void separate_connected(const Separation *separation) {
    const int count = separation->graph->junction_count;
    Network *const network = beam_network(separation);
    Keyed *const order = NEW(separation->arena, Keyed, count);
    Random random = {separation->model->rows->rows.count};
    Form form;
    for (int j = 0; j < count; j++) {
        const int64_t visits = (int64_t)(visit_form(separation, j, &form) * VISIT_STEPS + 0.5);
        order[j] = (Keyed){-visits * RANDOM_PLACES - random_below(&random, RANDOM_PLACES), j};
    }
    sort_keyed(order, count);
    for (int i = 0; i < count; i++) {
        const int junction = order[i].item;
        double flow;
        if (!network->drains[junction] &&
            !network_carries(network, junction, visit_form(separation, junction, &form) - VIOLATED,
                             &flow)) {
            trail_row_connected(separation->model, network->side, network->side_count, junction,
                                form);
            keep_if_violated(separation);
            for (int k = 0; k < network->side_count; k++)
                network->drains[network->side[k]] = true;
        }
        network->drains[junction] = true;
    }
}

void trail_separate(Model *model, const double *point) {
    Separation separation = {arena_nest(model->arena), model, ((const Trail *)model->state)->graph,
                             point, NULL};
    if (!separation.graph->one_way) /* else the reverse that it keeps may be barred */
        separate_order(&separation);
    separate_parity(&separation, false);
    separate_parity(&separation, true);
    separate_connected(&separation);
    arena_free(separation.arena);
}
