#include "flows.h"

#include "unit.h"

enum { CHOICE_COUNT = 5 };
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

Point mark_states(const Board *board, const OracleAnswer *answer, bool *states) {
    Point at = {answer->entry.x, answer->entry.y};
    Direction heading = board_inward(board, at);
    do {
        at = (Point){at.x + STEP_X[heading], at.y + STEP_Y[heading]};
        const char mirror = answer->cells[at.y / 2][at.x / 2];
        states[4 * (at.y / 2 * board->width + at.x / 2) + (int)heading] = true;
        if (is_flat(mirror))
            return at;
        heading = deflect(mirror, heading);
        at = (Point){at.x + STEP_X[heading], at.y + STEP_Y[heading]};
    } while (board_border_index(board, at) < 0);
    return at;
}

bool *flow_values_of(Arena *arena, const Board *board, int count, const OracleAnswer *answer) {
    const int cells = board->height * board->width;
    bool *const values = NEW(arena, bool, count);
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
    assert_int_equal(next, count);
    return values;
}
