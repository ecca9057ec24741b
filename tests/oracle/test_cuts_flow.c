/* No row of the flow model removes a beam that the oracle knows. */
#include "encoders/flow/flow.h"
#include "support/puzzle.h"

enum { BOARDS = 300, BEAMS = 40, POINTS = 3, CHOICE_COUNT = 5 };
static const char CHOICES[] = "./\\|-";

static bool is_flat(char mirror) {
    return mirror == '|' || mirror == '-';
}

/* Whether the rules let a beam that enters the cell so go on or finish through that mirror. */
static bool is_move(const Board *board, int cell, Direction heading, char mirror) {
    if (board->cells[cell] != '?' && board->cells[cell] != mirror)
        return false;
    if (is_flat(mirror))
        return mirror == facing_mirror(heading);
    const Direction out = deflect(mirror, heading);
    const Point side = {cell % board->width * 2 + 1 + STEP_X[out],
                        cell / board->width * 2 + 1 + STEP_Y[out]};
    return board_border_index(board, side) < 0 || board_has_hole(board, side);
}

static void mark_states(const Board *board, const OracleAnswer *answer, bool *states) {
    Point at = {answer->entry.x, answer->entry.y};
    Direction heading = board_inward(board, at);
    do {
        at = (Point){at.x + STEP_X[heading], at.y + STEP_Y[heading]};
        const char mirror = answer->cells[at.y / 2][at.x / 2];
        states[4 * (at.y / 2 * board->width + at.x / 2) + (int)heading] = true;
        if (is_flat(mirror))
            return;
        heading = deflect(mirror, heading);
        at = (Point){at.x + STEP_X[heading], at.y + STEP_Y[heading]};
    } while (board_border_index(board, at) < 0);
}

/* The answer in the order of variables that flow.h gives. */
static bool *values_of(const Puzzle *puzzle, const Model *model, const OracleAnswer *answer) {
    const Board *const board = puzzle->board;
    const int cells = board->height * board->width;
    bool *const values = NEW(puzzle->arena, bool, model->variable_count);
    int next = 0;
    for (int cell = 0; cell < cells; cell++)
        for (int i = 0; board->cells[cell] == '?' && i < CHOICE_COUNT; i++)
            values[next++] = answer->cells[cell / board->width][cell % board->width] == CHOICES[i];
    bool *const states = values + next;
    mark_states(board, answer, states);
    next += 4 * cells;
    for (int i = 0; i < board->hole_count; i++)
        values[next++] =
            board->holes[i].x == answer->entry.x && board->holes[i].y == answer->entry.y;
    for (int state = 0; state < 4 * cells; state++) {
        const int cell = state / 4;
        const char mirror = answer->cells[cell / board->width][cell % board->width];
        for (int i = 0; i < CHOICE_COUNT; i++)
            if (is_move(board, cell, (Direction)(state % 4), CHOICES[i]))
                values[next++] = states[state] && mirror == CHOICES[i];
    }
    EXPECT(puzzle, next == model->variable_count);
    return values;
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

static void rows_and_cuts_keep_the_beams(void **state) {
    (void)state;
    int cuts = 0;
    each_puzzle(BOARDS, check_rows, &cuts);
    assert_true(cuts > BOARDS);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(rows_and_cuts_keep_the_beams)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
