/* The puzzle's objects. Cells have side 2: the cell in row r and column c has its centre at
 * (2c + 1, 2r + 1), and a hole is the middle of a side on the border. */
#ifndef BOARD_BOARD_H
#define BOARD_BOARD_H

#include "exactmirrors.h"
#include "text/notes.h"

#include <stdbool.h>

enum { BOARD_MAX_SIDE = EM_MAX_SIDE };

/* Clockwise, so that `d ^ 2` is the opposite of d and `d & 1` says that it is vertical. */
typedef enum { RIGHT, DOWN, LEFT, UP } Direction;

static const int STEP_X[4] = {1, 0, -1, 0};
static const int STEP_Y[4] = {0, 1, 0, -1};

typedef struct {
    int x, y;
} Point;

typedef struct em_board {
    int height, width;
    char *cells; /* row by row, each one of ? . / \ | - @ */
    int hole_count;
    Point *holes;  /* distinct, sorted by x and then y */
    bool *is_hole; /* by board_border_index */
    Notes notes;
} Board;

typedef struct em_answer {
    int height, width;
    Point entry;
    char *cells; /* row by row */
    Notes notes;
} Answer;

static inline bool same_point(Point a, Point b) {
    return a.x == b.x && a.y == b.y;
}

static inline bool is_centre(Point point) {
    return point.x & point.y & 1;
}

static inline int cell_index(const Board *board, Point centre) {
    return centre.y / 2 * board->width + centre.x / 2;
}

static inline Point centre_of(const Board *board, int cell) {
    return (Point){cell % board->width * 2 + 1, cell / board->width * 2 + 1};
}

static inline Direction opposite(Direction direction) {
    return (Direction)(direction ^ 2U);
}

/* Where a beam heads after `.`, `/` or `\`. */
static inline Direction deflect(char cell, Direction heading) {
    return (Direction)(heading ^ (3U * (cell == '/') | (cell == '\\')));
}

/* The flat mirror that sends such a beam back. */
static inline char facing_mirror(Direction heading) {
    return (heading & 1U) ? '-' : '|';
}

/* The cell that turns a beam from one heading to another, which must not be its opposite. */
static inline char turning_mirror(Direction from, Direction to) {
    return (char)(from == to ? '.' : to == deflect('/', from) ? '/' : '\\');
}

/* All `?`, with no hole yet and room for every one. NULL when out of memory. */
Board *board_new(int height, int width);
/* Fills `holes` and `hole_count` from `is_hole`. */
void board_list_holes(Board *board);
/* Accepts NULL. */
void board_free(Board *board);

/* Numbers the middles of the border's sides from 0, anticlockwise from the top of the left side;
 * -1 for any other point. */
int board_border_index(const Board *board, Point point);
bool board_has_hole(const Board *board, Point point);
/* The heading of a beam shot in at this point of the border. */
Direction board_inward(const Board *board, Point hole);

/* The board's cells with `.` for each `?`, and no entry yet. NULL when out of memory. */
Answer *answer_blank(const Board *board);
/* Makes an answer of the board's size blank again. */
void answer_clear(Answer *answer, const Board *board);
/* NULL when out of memory. */
Answer *answer_copy(const Answer *answer);
/* Accepts NULL. */
void answer_free(Answer *answer);

#endif
