/* A question's restrictions, on the variables of the flow model. */
#include "encoders/flow/flow.h"
#include "encoders/flow/states.h"

static bool is_allowed_finish(const Flow *flow, const Restrictions *restrictions, int move) {
    const Point centre = centre_of(flow->board, move / CHOICE_COUNT / 4);
    const Direction heading = (Direction)(move / CHOICE_COUNT % 4);
    const char mirror = CHOICES[move % CHOICE_COUNT];
    const Direction out = deflect(mirror, heading);
    const Point hole = {centre.x + STEP_X[out], centre.y + STEP_Y[out]};
    return restrictions_allow_finish(restrictions, mirror == facing_mirror(heading) ? NULL : &hole);
}

static void rule_out_ends(Model *model, const Restrictions *restrictions) {
    const Flow *const flow = model->state;
    const Board *const board = flow->board;
    bool *const out = NEW(model->arena, bool, model->variable_count);
    for (int i = 0; i < board->hole_count; i++)
        out[model->ends[FIRST_END].at[i].variable] =
            !restrictions_allow_entry(restrictions, board->holes[i]);
    for (int move = 0; move < 4 * board->height * board->width * CHOICE_COUNT; move++)
        if (flow->moves[move] >= 0 && model->end_of[flow->moves[move]] == LAST_END)
            out[flow->moves[move]] = !is_allowed_finish(flow, restrictions, move);
    model->out = out;
}

/* Says that all but `most` of the free cells take the first choice, which is `.`. */
static void limit_mirrors(Model *model, int most) {
    const Flow *const flow = model->state;
    int free_cells = 0;
    for (int cell = 0; cell < flow->board->height * flow->board->width; cell++)
        if (flow->first_choice[cell] >= 0) {
            rows_term(model->rows, flow->first_choice[cell], -1);
            free_cells++;
        }
    rows_close(model->rows, AT_MOST, most - free_cells);
}

/* Forbids making all of an answer's moves. A beam that made them all would have the same entry and
 * the same finish, so the row excludes no other beam. */
static void exclude(Model *model, const Answer *answer) {
    const Flow *const flow = model->state;
    bool *const values = NEW(model->arena, bool, model->variable_count);
    int moves = 0;
    flow_values(model, flow->board, answer, values);
    for (int move = 0; move < 4 * answer->height * answer->width * CHOICE_COUNT; move++)
        if (flow->moves[move] >= 0 && values[flow->moves[move]]) {
            rows_term(model->rows, flow->moves[move], 1);
            moves++;
        }
    rows_close(model->rows, AT_MOST, moves - 1);
    arena_free(values);
}

void flow_restrict(Model *model, const Restrictions *restrictions) {
    Flow *const flow = model->state;
    flow->keeps_mirrors = restricts_paths(restrictions);
    if (restricts_ends(restrictions))
        rule_out_ends(model, restrictions);
    model->limits_mirrors = restrictions->limits_mirrors;
    if (restrictions->limits_mirrors)
        limit_mirrors(model, restrictions->most_mirrors);
    for (int i = 0; i < restrictions->excluded_count; i++) {
        Answer beam = *restrictions->excluded[i];
        exclude(model, &beam);
        beam.entry = answer_exit(flow->board, &beam);
        exclude(model, &beam);
    }
    model->own_rows = model->rows->rows.count;
}
