/* No row of the flow model removes a beam that the oracle knows. */
#include "encoders/flow/flow.h"
#include "support/flows.h"
#include "support/puzzle.h"

enum { BOARDS = 300, BEAMS = 40, POINTS = 3 };

static bool *values_of(const Puzzle *puzzle, const Model *model, const OracleAnswer *answer) {
    return flow_values_of(puzzle->arena, puzzle->board, model->variable_count, answer);
}

static void check_rows(Puzzle *puzzle, void *context) {
    Model *const model = flow_encode(puzzle->arena, puzzle->board);
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    for (int i = 0; i < POINTS; i++) {
        for (int v = 0; v < model->variable_count; v++)
            point[v] = random_below(&puzzle->random, 4) > i ? random_unit(&puzzle->random) : 0;
        model->separate(model, point);
    }
    const Rows *const rows = model->rows;
    *(int *)context += rows->rows.count - model->own_rows;
    for (int i = 0; i < BEAMS && i < puzzle->beams.count; i++) {
        const Beam *const beam = random_beam(puzzle);
        const bool *const values = values_of(puzzle, model, &beam->answer);
        EXPECT(puzzle, model_gain(model, values) == beam->strength);
        for (int row = 0; row < rows->rows.count; row++) {
            const int slack = row_slack(rows, row, values);
            EXPECT(puzzle, rows->rows.at[row].sense == EXACTLY ? slack == 0 : slack >= 0);
        }
        int strays;
        model_strays(puzzle->arena, model, values, &strays);
        EXPECT(puzzle, strays == 0);
    }
}

TEST(rows_and_cuts_keep_the_beams) {
    int cuts = 0;
    each_puzzle(BOARDS, check_rows, &cuts);
    assert_true(cuts > BOARDS);
}

typedef struct {
    int cores, cuts, reversed;
} Seen;

/* Only an order row, which has no variable but ends, may fail. */
static bool is_in_order(const Puzzle *puzzle, const Model *model, const bool *values) {
    const Rows *const rows = model->rows;
    bool in_order = true;
    for (int row = 0; row < rows->rows.count; row++) {
        const Row *const header = &rows->rows.at[row];
        const int slack = row_slack(rows, row, values);
        EXPECT(puzzle, header->sense != EXACTLY || slack == 0);
        EXPECT(puzzle, header->sense != AT_MOST_BY_TWOS || (slack >= 0 && slack % 2 == 0));
        for (int i = 0; slack < 0 && i < header->count; i++)
            EXPECT(puzzle, model->end_of[row_terms(rows, header)[i].variable] != NO_END);
        in_order &= slack >= 0;
    }
    return in_order;
}

static bool *reverse_values(const Puzzle *puzzle, const Model *model, OracleAnswer answer) {
    bool *const states = NEW(puzzle->arena, bool, model->variable_count);
    const Point end = mark_states(puzzle->board, &answer, states);
    EXPECT(puzzle, board_has_hole(puzzle->board, end));
    answer.entry = (OraclePoint){end.x, end.y};
    return values_of(puzzle, model, &answer);
}

static void expect_kept(const Puzzle *puzzle, const Model *model, const Beam *beam, const bool *out,
                        Seen *seen) {
    const bool *const values = values_of(puzzle, model, &beam->answer);
    EXPECT(puzzle, model_gain(model, values) == beam->strength);
    const bool in_case = beam_avoids(puzzle, beam, out);
    for (int v = 0; v < model->variable_count; v++) {
        EXPECT(puzzle, !values[v] || !in_case || !model->out[v]);
        EXPECT(puzzle, !values[v] || model->twin[v] < 0 || !values[model->twin[v]]);
    }
    int strays;
    arena_free(model_strays(puzzle->arena, model, values, &strays));
    EXPECT(puzzle, strays == 0);
    if (is_in_order(puzzle, model, values))
        return;
    EXPECT(puzzle, is_in_order(puzzle, model, reverse_values(puzzle, model, beam->answer)));
    seen->reversed++;
}

/* A blend of two beams, with some more states in use. */
static void draw_point(Puzzle *puzzle, const Model *model, double *point) {
    const bool *const first = values_of(puzzle, model, &random_beam(puzzle)->answer);
    const bool *const second = values_of(puzzle, model, &random_beam(puzzle)->answer);
    const double share = random_unit(&puzzle->random);
    for (int v = 0; v < model->variable_count; v++)
        point[v] = share * first[v] + (1 - share) * second[v];
    for (int v = 0; v < model->variable_count; v++)
        if (model->twin[v] >= 0 && random_below(&puzzle->random, 4) == 0) {
            point[v] = random_below(&puzzle->random, 2) ? 1 : random_unit(&puzzle->random);
            point[model->twin[v]] = 0;
        }
}

/* Later cases inherit the rows, so a core must hold even for the beams outside its own case. */
static void check_borrowed_rows(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    Model *const model = flow_encode(puzzle->arena, puzzle->board);
    flow_borrow(model, puzzle->graph);
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    bool *out = NULL;
    for (int i = 0; i < POINTS; i++) {
        out = random_out(puzzle);
        model->focus(model, matched_relaxation(puzzle, out));
        for (int k = 0; k < model->cores.count; k++)
            EXPECT(puzzle, model->cores.at[k].times > 0);
        seen->cores += model->cores.count;
        const int first = model->rows->rows.count;
        draw_point(puzzle, model, point);
        model->separate(model, point);
        for (int row = first; row < model->rows->rows.count; row++, seen->cuts++)
            EXPECT(puzzle, row_excess(model->rows, row, point) > 0);
    }
    for (int i = 0; i < puzzle->beams.count; i++)
        expect_kept(puzzle, model, &puzzle->beams.at[i], out, seen);
}

TEST(borrowed_rows_cores_and_cuts_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_borrowed_rows, &seen);
    assert_true(seen.cores > BOARDS && seen.cuts > BOARDS && seen.reversed > 0);
}

/* The graph of sides keeps both directions of a beam, so even the order rows may not fail. */
static void check_rows_on_sides(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    Model *const model = flow_encode(puzzle->arena, puzzle->board);
    flow_borrow_rows(model, graph_of_sides(puzzle->arena, puzzle->board));
    double *const point = NEW(puzzle->arena, double, model->variable_count);
    for (int i = 0; i < POINTS; i++) {
        draw_point(puzzle, model, point);
        model->separate(model, point);
    }
    seen->cuts += model->rows->rows.count - model->own_rows;
    const bool *const none = NEW(puzzle->arena, bool, puzzle->graph->wire_count);
    for (int i = 0; i < BEAMS && i < puzzle->beams.count; i++)
        expect_kept(puzzle, model, random_beam(puzzle), none, seen);
}

TEST(rows_and_cuts_on_sides_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_rows_on_sides, &seen);
    assert_true(seen.cuts > BOARDS && seen.reversed == 0);
}
