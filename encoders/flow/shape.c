/* Gives the flow model its shape, which is the trail model of a graph. On every beam, each wire's
 * variable equals a sum of flow variables:
 *
 *     an inner wire   the two states that cross its first side, one each way
 *     an entry        its hole's variable
 *     a last wire     the moves that finish at its far end */
#include "encoders/flow/flow.h"
#include "encoders/flow/states.h"
#include "encoders/trail/trail.h"

#include <assert.h>

static void add_to_sum(Sum *sum, int variable) {
    assert(sum->count < MOST_IN_SUM);
    sum->variables[sum->count++] = variable;
}

/* The state of a beam that enters the cell with this centre. */
static int state_at(const Board *board, Point centre, Direction heading) {
    return state_beyond(board, (Point){centre.x - STEP_X[heading], centre.y - STEP_Y[heading]},
                        heading);
}

/* Adds the moves that finish in the cell with this centre. If `flat` is false, those leave the
 * board with this heading. If it is true, they end at a flat mirror that faces this heading. */
static void add_finishes(const Flow *flow, Sum *sum, Point centre, Direction heading, bool flat) {
    for (int i = 0; i < 4 * CHOICE_COUNT; i++) {
        const Direction in = (Direction)(i / CHOICE_COUNT);
        const char mirror = CHOICES[i % CHOICE_COUNT];
        const int move =
            flow->moves[state_at(flow->board, centre, in) * CHOICE_COUNT + i % CHOICE_COUNT];
        if (move >= 0 && is_flat(mirror) == flat && deflect(mirror, in) == heading)
            add_to_sum(sum, move);
    }
}

static int entry_variable(const Flow *flow, Point hole) {
    const Ends *const entries = &flow->model->ends[FIRST_END];
    int i = 0;
    while (entries->at[i].x != hole.x || entries->at[i].y != hole.y)
        i++;
    return entries->at[i].variable;
}

static Sum sum_for(const Flow *flow, const Graph *graph, const Wire *wire) {
    const Junction *const junction = &graph->junctions[wire->from];
    Sum sum = {0};
    if (wire->kind == WIRE_STOP) {
        for (int side = 0; side < 4; side++)
            if (junction->wire[side] >= 0)
                add_finishes(flow, &sum, junction->centre, opposite((Direction)side), true);
        return sum;
    }
    const Direction side = (Direction)wire->from_side;
    if (wire->kind == WIRE_INNER) {
        const int inwards = state_at(flow->board, junction->centre, opposite(side));
        add_to_sum(&sum, flow->first_state + state_reverse(flow->board, inwards));
        add_to_sum(&sum, flow->first_state + inwards);
        return sum;
    }
    const Stretch far = stretch_follow(flow->board, junction->centre, side);
    const Point inside = {far.end.x - STEP_X[far.heading], far.end.y - STEP_Y[far.heading]};
    if (wire->kind == WIRE_ENTRY)
        add_to_sum(&sum, entry_variable(flow, far.end));
    else if (wire->kind == WIRE_EXIT)
        add_finishes(flow, &sum, inside, far.heading, false);
    else
        add_finishes(flow, &sum, far.end, far.heading, true);
    return sum;
}

void flow_add_shape(Model *model, const Graph *graph) {
    Sum *const sums = NEW(model->arena, Sum, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        sums[w] = sum_for(model->state, graph, &graph->wires[w]);
    model->sums = sums;
    model->shape = trail_encode(model->arena, graph);
    model->late_rows = model->own_rows;
}
