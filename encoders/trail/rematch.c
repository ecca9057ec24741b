#include "encoders/trail/rematch.h"

#include "encoders/trail/cores.h"
#include "encoders/trail/cuts.h"
#include "encoders/trail/rows.h"

#include <math.h>

/* The matching's weights are whole numbers, with UNIT to a unit of length. A wire gets up to
 * TIE_BREAK more or less as the point uses it, so that the even set stays near the point. That also
 * makes many thin moats, and those below LEAST_WIDTH are left out. */
enum { UNIT = 4096, TIE_BREAK = 8, LEAST_WIDTH = UNIT / 8 };
/* A wire that is fixed in use weighs FIXED_BONUS more. No weight goes beyond MOST_WEIGHT. */
enum { FIXED_BONUS = 64 * UNIT, MOST_WEIGHT = 1 << 28 };
/* A wire that leads to a stray loop of the even set gets BONUS more the next time, up to
 * MOST_BONUS. Once it does not, its bonus is halved each time, down to one that only breaks ties.
 */
enum { BONUS = UNIT / 2, MOST_BONUS = 2 * UNIT, LEAST_BONUS = 4 * TIE_BREAK };

/* Returns, by wire, what the connected rows add to its gain, in units of 1 / SCALE. */
static int64_t *connected_gains(Arena *arena, const Model *model, const Combination *duals) {
    const Rows *const rows = model->rows;
    Combination connected = {0};
    for (int i = 0; i < duals->count; i++)
        if (rows->origins.at[rows->rows.at[duals->at[i].row].origin] == ROW_CONNECTED)
            PUSH(arena, connected, duals->at[i]);
    int64_t *const gains = NEW(arena, int64_t, model->variable_count);
    rows_subtract(rows, &connected, gains);
    return gains;
}

static int *lagrangian_weights(Arena *arena, const Model *model, const RelaxedOptimum *optimum) {
    const int64_t *const gains = connected_gains(arena, model, optimum->duals);
    const int *const bonus = ((const Trail *)model->state)->bonus;
    int *const weight = NEW(arena, int, model->variable_count);
    for (int w = 0; w < model->variable_count; w++) {
        const double gain = model->gain[w] + (double)gains[w] / SCALE;
        const double sum = UNIT * gain + bonus[w] + TIE_BREAK * (2 * optimum->point[w] - 1) +
                           (optimum->fixed[w] == 1 ? FIXED_BONUS : 0);
        weight[w] = optimum->fixed[w] == 0
                        ? RULED_OUT
                        : (int)lround(fmax(-MOST_WEIGHT, fmin(MOST_WEIGHT, sum)));
    }
    return weight;
}

/* Leaves a junction only the inner wire that the point uses most, as a stop there demands. */
static void keep_one_wire(const Graph *graph, int junction, const double *point, int *weight) {
    int kept = -1;
    for (int side = 0; side < 4; side++) {
        const int w = graph_inner(graph, junction, side);
        if (w >= 0 && (kept < 0 || point[w] > point[kept]))
            kept = w;
    }
    for (int side = 0; side < 4; side++) {
        const int w = graph_inner(graph, junction, side);
        if (w >= 0 && w != kept)
            weight[w] = RULED_OUT;
    }
}

/* Makes the even set finish by the last wire that the point uses most. */
static void fix_last_wire(const Model *model, const Graph *graph, const double *point,
                          int *weight) {
    const Ends *const lasts = &model->ends[LAST_END];
    int last = lasts->at[0].variable;
    for (int i = 0; i < lasts->count; i++) {
        const int w = lasts->at[i].variable;
        weight[w] = RULED_OUT;
        last = point[w] > point[last] ? w : last;
    }
    weight[last] = 0;
    if (graph->wires[last].kind == WIRE_EXIT)
        weight[last - 1] = RULED_OUT; /* the entry by the same hole */
    if (graph->wires[last].kind == WIRE_STOP)
        keep_one_wire(graph, graph->wires[last].from, point, weight);
}

static void reward_ways_to_strays(Arena *arena, const Model *model, const double *even) {
    const Trail *const trail = model->state;
    bool *const values = NEW(arena, bool, model->variable_count);
    for (int w = 0; w < model->variable_count; w++)
        values[w] = even[w] > 0;
    int count;
    const int *const group = model_strays(arena, model, values, &count);
    for (int w = 0; w < model->variable_count; w++) {
        const Wire *const wire = &trail->graph->wires[w];
        if (wire->kind == WIRE_INNER && group[wire->from] != group[wire->to])
            trail->bonus[w] = smaller(trail->bonus[w] + BONUS, MOST_BONUS);
        else if (trail->bonus[w] > LEAST_BONUS)
            trail->bonus[w] /= 2;
    }
}

bool trail_rematch(Model *model, const RelaxedOptimum *optimum, double *even) {
    Trail *const trail = model->state;
    const Graph *const graph = trail->graph;
    if (!trail->bonus)
        trail->bonus = NEW(model->arena, int, graph->wire_count);
    Arena *const scratch = arena_nest(model->arena);
    int *const weight = lagrangian_weights(scratch, model, optimum);
    fix_last_wire(model, graph, optimum->point, weight);
    TJoin join;
    const bool found =
        t_join_find(scratch, graph, weight, optimum->stopped, optimum->context, &join);
    if (found) {
        const Moats moats = moats_draw(scratch, graph, weight, join.potential, LEAST_WIDTH);
        trail_write_moats(model, &moats);
        for (int w = 0; w < graph->wire_count; w++)
            even[w] = join.point[w];
        reward_ways_to_strays(scratch, model, even);
        trail_separate(model, even, false);
        trail_separate(model, optimum->point, false);
    }
    arena_free(scratch);
    return found;
}
