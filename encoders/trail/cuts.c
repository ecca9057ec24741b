#include "encoders/trail/cuts.h"

#include "encoders/trail/connected.h"
#include "encoders/trail/rows.h"
#include "graph/network.h"
#include "graph/odd_cuts.h"

typedef struct {
    Arena *arena;
    Model *model;
    const Graph *graph;
    const double *point;
    const bool *idle; /* by wire, for the parity rows being written; NULL if all are busy */
} Separation;

/* Adds the order row that the point violates most. The entries add up to 1, so the row for a hole
 * says that the exits up to that hole are at most the entries before it. */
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
        rows_keep_if_violated(separation->model->rows, separation->point);
    }
}

static void add_parity(void *context, const int *nodes, int count) {
    const Separation *const separation = context;
    /* With idle wires allowed, the rows for a single junction follow from the model's own. */
    if (count == 1 && separation->idle)
        return;
    trail_row_parity(separation->model, nodes, count, separation->idle);
    rows_keep_if_violated(separation->model->rows, separation->point);
}

/* Adds parity rows that the point violates. A wire's mismatch is 1 - x if it is busy, and x if it
 * is idle, where x is its value. A row is violated if the mismatches across its border add up to
 * less than 1. So the violated rows are the odd cuts below 1 in a network whose capacities are the
 * mismatches.
 *
 * With `allow_idle`, an inner wire is idle if its value is below one half. Without it, every inner
 * wire is busy, and only the odd components of the network are taken. Those rows are the moats
 * around junctions that are still odd, and they lower the bound most in the first rounds. */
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

void trail_separate(Model *model, const double *point, bool with_parity) {
    Separation separation = {arena_nest(model->arena), model, ((const Trail *)model->state)->graph,
                             point, NULL};
    /* An order row keeps one of a beam and its reverse, so it is valid only if both are allowed. */
    if (!separation.graph->one_way)
        separate_order(&separation);
    if (with_parity) {
        separate_parity(&separation, false);
        separate_parity(&separation, true);
    }
    trail_separate_connected(separation.arena, model, point);
    arena_free(separation.arena);
}
