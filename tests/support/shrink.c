#include "shrink.h"

typedef struct {
    OracleBoard board;
    ShowsFault shows_fault;
    void *context;
    bool changed;
} Shrinking;

static void consider(Shrinking *shrinking, const OracleBoard *smaller) {
    if (smaller->hole_count > 0 && shrinking->shows_fault(smaller, shrinking->context)) {
        shrinking->board = *smaller;
        shrinking->changed = true;
    }
}

/* One of `row` and `column` is past the end, and so stands for none. */
static OracleBoard without_line(const OracleBoard *board, int row, int column) {
    OracleBoard smaller = {.height = board->height - (row < board->height),
                           .width = board->width - (column < board->width)};
    for (int r = 0; r < smaller.height; r++)
        for (int c = 0; c < smaller.width; c++)
            smaller.cells[r][c] = board->cells[r + (r >= row)][c + (c >= column)];
    for (int i = 0; i < board->hole_count; i++) {
        const OraclePoint hole = board->holes[i];
        if (hole.x != 2 * column + 1 && hole.y != 2 * row + 1)
            smaller.holes[smaller.hole_count++] = (OraclePoint){
                hole.x - 2 * (hole.x > 2 * column + 1), hole.y - 2 * (hole.y > 2 * row + 1)};
    }
    return smaller;
}

static void drop_lines(Shrinking *shrinking) {
    const OracleBoard *board = &shrinking->board;
    for (int row = board->height - 1; row >= 0 && board->height > 1; row--) {
        const OracleBoard smaller = without_line(board, row, ORACLE_MAX_SIDE);
        consider(shrinking, &smaller);
    }
    for (int column = board->width - 1; column >= 0 && board->width > 1; column--) {
        const OracleBoard smaller = without_line(board, ORACLE_MAX_SIDE, column);
        consider(shrinking, &smaller);
    }
}

static void drop_holes(Shrinking *shrinking) {
    for (int i = shrinking->board.hole_count - 1; i >= 0; i--) {
        OracleBoard smaller = shrinking->board;
        smaller.holes[i] = smaller.holes[--smaller.hole_count];
        consider(shrinking, &smaller);
    }
}

/* A block is the plainest cell, and then an empty one. */
static void simplify_cells(Shrinking *shrinking) {
    const OracleBoard *board = &shrinking->board;
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            for (const char *plain = "@."; *plain && board->cells[row][column] != '@'; plain++) {
                OracleBoard plainer = *board;
                plainer.cells[row][column] = *plain;
                if (board->cells[row][column] != *plain)
                    consider(shrinking, &plainer);
            }
}

OracleBoard shrink(OracleBoard board, ShowsFault shows_fault, void *context) {
    Shrinking shrinking = {board, shows_fault, context, true};
    while (shrinking.changed) {
        shrinking.changed = false;
        drop_lines(&shrinking);
        drop_holes(&shrinking);
        simplify_cells(&shrinking);
    }
    return shrinking.board;
}
