/* Gives the flow model the rows of its shape, and what the presolve adds to those.
 *
 * Any row of the shape becomes a row of `flow` when each wire is replaced by its sum (see shape.c).
 * A beam's strength is the total length of its wires, so the gains can move to the same variables.
 *
 * If the wires in use are connected, the Euler decoder finds mirrors for one beam over all of them,
 * even where the model's own mirrors would form loops. So with the presolve only the wires need to
 * be connected. Without it, or under a restriction that depends on the mirrors, the states must be
 * connected, and the mirrors are read as they are. */
#include "encoders/flow/flow.h"
#include "encoders/flow/states.h"

struct Borrowed {
    const Graph *graph;
    int *wire_of;  /* by variable: the wire in whose sum it is, or -1 */
    int *side_row; /* by inner wire: the row that says that its sum is at most 1 */
    bool *out;     /* by variable */
    double *point; /* scratch, by wire */
    bool *wires;   /* scratch, by wire; only flow_borrow makes this and the next */
    Answer answer; /* scratch */
};

static bool keeps_mirrors(const Model *model) {
    return ((const Flow *)model->state)->keeps_mirrors;
}

static Borrowed *borrowed_of(const Model *model) {
    return ((const Flow *)model->state)->borrowed;
}

/* Sets `borrowed->point` to the value of each wire's sum at a point of the flow model. */
static void project_point(const Model *model, const double *point) {
    const Borrowed *const borrowed = borrowed_of(model);
    for (int w = 0; w < borrowed->graph->wire_count; w++) {
        borrowed->point[w] = 0;
        for (int i = 0; i < model->sums[w].count; i++)
            borrowed->point[w] += point[model->sums[w].variables[i]];
    }
}

/* ---- Rows ---- */

static void write_sum(Model *model, int wire, int coefficient) {
    const Sum *const sum = &model->sums[wire];
    for (int i = 0; i < sum->count; i++)
        rows_term(model->rows, sum->variables[i], coefficient);
}

/* Copies a row of the trail model, with each wire replaced by its sum. Returns the new row. */
static int substitute(Model *model, int row) {
    const Rows *const rows = model->shape->rows;
    const Row *const header = &rows->rows.at[row];
    for (int i = 0; i < header->count; i++)
        write_sum(model, row_terms(rows, header)[i].variable,
                  row_terms(rows, header)[i].coefficient);
    rows_close(model->rows, header->sense, header->limit);
    return model->rows->rows.count - 1;
}

static void drop_rows_from(Rows *rows, int first) {
    while (rows->rows.count > first)
        rows_retract(rows);
}

static void separate(Model *model, const double *point) {
    Model *const trail = model->shape;
    const int first_cut = trail->rows->rows.count;
    project_point(model, point);
    trail->separate(trail, borrowed_of(model)->point);
    for (int row = first_cut; row < trail->rows->rows.count; row++)
        substitute(model, row);
    if (model->links.count > 0 && trail->rows->rows.count == first_cut)
        flow_separate(model, point);
    drop_rows_from(trail->rows, first_cut);
}

/* Copies the known cores of the trail model. They may leave part of an inner wire's gain
 * uncancelled. Here both of the wire's states have that gain, so a bound would count it twice.
 * Adding the row that allows only one of the two, with that gain as its multiplier, counts it
 * once. */
static void focus(Model *model, const Relaxation *relaxation) {
    const Borrowed *const borrowed = borrowed_of(model);
    Model *const trail = model->shape;
    drop_rows_from(trail->rows, trail->own_rows);
    trail->focus(trail, relaxation);
    for (int v = 0; v < model->variable_count; v++)
        if (borrowed->wire_of[v] >= 0)
            borrowed->out[v] = trail->out[borrowed->wire_of[v]];
    int64_t *const left = NEW(model->arena, int64_t, trail->variable_count);
    for (int w = 0; w < trail->variable_count; w++)
        left[w] = (int64_t)trail->gain[w] * SCALE;
    rows_subtract(trail->rows, &trail->cores, left);
    model->cores.count = 0;
    for (int i = 0; i < trail->cores.count; i++)
        PUSH(model->arena, model->cores,
             (Multiple){substitute(model, trail->cores.at[i].row), trail->cores.at[i].times});
    for (int w = 0; w < trail->variable_count; w++)
        if (trail->end_of[w] == NO_END && !trail->out[w] && left[w] > 0)
            PUSH(model->arena, model->cores, (Multiple){borrowed->side_row[w], left[w]});
    arena_free(left);
}

/* ---- Beams ---- */

static void decode(const Model *model, const Board *board, const bool *values, Answer *answer) {
    const Borrowed *const borrowed = borrowed_of(model);
    model_shape_values(model, values, borrowed->wires);
    model->shape->decode(model->shape, board, borrowed->wires, answer);
}

/* Sets the flow variables for the beam in `borrowed->wires`, by placing its mirrors and tracing
 * it. */
static bool values_of_wires(const Model *model, bool *values) {
    const Board *const board = ((const Flow *)model->state)->board;
    Borrowed *const borrowed = borrowed_of(model);
    answer_clear(&borrowed->answer, board);
    model->shape->decode(model->shape, board, borrowed->wires, &borrowed->answer);
    return flow_values(model, board, &borrowed->answer, values);
}

static bool encode(const Model *model, const Board *board, const Answer *answer, bool *values) {
    const Borrowed *const borrowed = borrowed_of(model);
    return model->shape->encode(model->shape, board, answer, borrowed->wires) &&
           values_of_wires(model, values);
}

static bool repair(Model *model, const double *point, bool *values, int64_t *effort) {
    const Borrowed *const borrowed = borrowed_of(model);
    project_point(model, point);
    bool repaired = model->shape->repair(model->shape, borrowed->point, borrowed->wires, effort) &&
                    values_of_wires(model, values);
    for (int row = 0; repaired && keeps_mirrors(model) && row < model->own_rows; row++)
        repaired = row_holds(model->rows, row, values);
    return repaired;
}

/* ---- The model ---- */

/* Gives each variable in a wire's sum that wire's length as its gain, and all others none. The two
 * states of an inner wire become twins. An end that is in no wire's sum is ruled out, because only
 * a beam that meets no junction could use it. */
static void describe_by_wires(Model *model) {
    const Borrowed *const borrowed = borrowed_of(model);
    const Graph *const graph = borrowed->graph;
    int *const twin = new_ints(model->arena, model->variable_count, -1);
    model->twin = twin;
    for (int v = 0; v < model->variable_count; v++) {
        const int w = borrowed->wire_of[v];
        model->gain[v] = w < 0 ? 0 : graph->wires[w].length;
        borrowed->out[v] = (model->out && model->out[v]) ||
                           (w < 0 ? model->end_of[v] != NO_END : graph_bars(graph, w));
    }
    for (int w = 0; w < graph->wire_count; w++) {
        const int *const sum = model->sums[w].variables;
        if (graph->wires[w].kind != WIRE_INNER)
            continue;
        twin[sum[0]] = sum[1];
        twin[sum[1]] = sum[0];
        write_sum(model, w, 1);
        rows_close(model->rows, AT_MOST, 1);
        borrowed->side_row[w] = model->rows->rows.count - 1;
    }
}

/* Gives each end the residue of its wire, so that strengths are known modulo 4 and not only 2. */
static void borrow_residues(Model *model) {
    const Borrowed *const borrowed = borrowed_of(model);
    int *const residue = NEW(model->arena, int, borrowed->graph->wire_count);
    for (int which = FIRST_END; which <= LAST_END; which++) {
        const Ends *const wires = &model->shape->ends[which];
        for (int i = 0; i < wires->count; i++)
            residue[wires->at[i].variable] = wires->at[i].residue;
        for (int i = 0; i < model->ends[which].count; i++) {
            End *const end = &model->ends[which].at[i];
            if (borrowed->wire_of[end->variable] >= 0)
                end->residue = residue[borrowed->wire_of[end->variable]];
        }
    }
    model->modulus = model->shape->modulus;
    arena_free(residue);
}

void flow_borrow_rows(Model *model, const Graph *graph) {
    Arena *const arena = model->arena;
    Borrowed *const borrowed = ((Flow *)model->state)->borrowed = NEW(arena, Borrowed, 1);
    *borrowed = (Borrowed){.graph = graph,
                           .wire_of = new_ints(arena, model->variable_count, -1),
                           .side_row = NEW(arena, int, graph->wire_count),
                           .out = NEW(arena, bool, model->variable_count),
                           .point = NEW(arena, double, graph->wire_count)};
    flow_add_shape(model, graph);
    for (int w = 0; w < graph->wire_count; w++)
        for (int i = 0; i < model->sums[w].count; i++)
            borrowed->wire_of[model->sums[w].variables[i]] = w;
    describe_by_wires(model);
    for (int row = 0; row < model->shape->own_rows; row++)
        substitute(model, row);
    borrow_residues(model);
    model->own_rows = model->rows->rows.count;
    model->out = borrowed->out;
    model->separate = separate;
}

void flow_borrow(Model *model, const Graph *graph) {
    flow_borrow_rows(model, graph);
    const Board *const board = ((const Flow *)model->state)->board;
    Borrowed *const borrowed = borrowed_of(model);
    borrowed->wires = NEW(model->arena, bool, graph->wire_count);
    borrowed->answer = (Answer){.height = board->height,
                                .width = board->width,
                                .cells = NEW(model->arena, char, board->height * board->width)};
    if (!keeps_mirrors(model)) {
        model->links.count = 0;
        model->node_count = model->shape->node_count;
        model->root = model->shape->root;
        model->decode = decode;
    }
    model->encode = encode;
    model->repair = repair;
    model->focus = focus;
}
