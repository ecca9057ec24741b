#include "board/designs.h"

enum { KNIGHT_PERIOD = 5, DAMAGED_ONE_IN = 3, CELLS_PER_DAMAGE = 60 };
enum { LEAST_TILE = 2, MOST_TILE = 6 };
enum { MOST_ROOM = 4, DIRECTIONS = 4 };

void design_knight(Random *random, Board *board) {
    static const char DAMAGE[] = "?./\\@";
    const int cells = board->height * board->width;
    const int slope = 2 + random_below(random, 2);
    const int offset = random_below(random, KNIGHT_PERIOD);
    for (int cell = 0; cell < cells; cell++)
        if ((cell % board->width + slope * (cell / board->width)) % KNIGHT_PERIOD == offset)
            board->cells[cell] = '@';
    if (random_below(random, DAMAGED_ONE_IN) > 0)
        return;
    for (int left = 1 + random_below(random, 1 + cells / CELLS_PER_DAMAGE); left > 0; left--) {
        const int cell = random_below(random, cells);
        board->cells[cell] = DAMAGE[random_below(random, (int)sizeof DAMAGE - 1)];
    }
}

/* The tile is the board's top left corner. Each row of tiles is shifted against the one above. */
void design_tiling(Random *random, Board *board) {
    const int height = LEAST_TILE + random_below(random, MOST_TILE - LEAST_TILE + 1);
    const int drawn_width = LEAST_TILE + random_below(random, MOST_TILE - LEAST_TILE + 1);
    const int width = drawn_width < board->width ? drawn_width : board->width;
    const int shift = random_below(random, width);
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            board->cells[row * board->width + column] =
                board->cells[row % height * board->width + (column + row / height * shift) % width];
}

/* Square rooms with a wall of one cell between them; the border may cut the last ones short. */
typedef struct {
    Board *board;
    int side;
    int row, column; /* the top left cell of the room that the walk is in */
} Maze;

/* Opposite directions differ in their lowest bit. */
static const int ROW_STEP[DIRECTIONS] = {-1, 1, 0, 0}, COLUMN_STEP[DIRECTIONS] = {0, 0, -1, 1};

/* A room's top left cell is a block until the walk arrives. It then holds the direction back,
 * which saves a stack, and is free once the walk has left for good. */
static char *corner(const Maze *maze) {
    return &maze->board->cells[maze->row * maze->board->width + maze->column];
}

static Maze moved(Maze maze, int direction) {
    maze.row += ROW_STEP[direction] * (maze.side + 1);
    maze.column += COLUMN_STEP[direction] * (maze.side + 1);
    return maze;
}

/* Towards a room that the walk has not seen, or -1. */
static int draw_direction(Random *random, const Maze *maze) {
    int open[DIRECTIONS], count = 0;
    for (int direction = 0; direction < DIRECTIONS; direction++) {
        const Maze next = moved(*maze, direction);
        if (next.row >= 0 && next.row < maze->board->height && next.column >= 0 &&
            next.column < maze->board->width && *corner(&next) == '@')
            open[count++] = direction;
    }
    return count > 0 ? open[random_below(random, count)] : -1;
}

static void open_door(Random *random, const Maze *maze, int direction) {
    Board *const board = maze->board;
    const bool vertical = ROW_STEP[direction] != 0;
    const int to_border = vertical ? board->width - maze->column : board->height - maze->row;
    const int along = random_below(random, to_border < maze->side ? to_border : maze->side);
    const int across = direction % 2 ? maze->side : -1;
    const int row = maze->row + (vertical ? across : along);
    board->cells[row * board->width + maze->column + (vertical ? along : across)] = '?';
}

/* A depth-first walk enters each room by one door, so the rooms form a tree. */
void design_maze(Random *random, Board *board) {
    const int side = random_below(random, 2) ? 1 : 2 + random_below(random, MOST_ROOM - 1);
    for (int cell = 0; cell < board->height * board->width; cell++) {
        const int row = cell / board->width % (side + 1), column = cell % board->width % (side + 1);
        if (row == side || column == side || row + column == 0)
            board->cells[cell] = '@';
    }
    Maze maze = {board, side, 0, 0};
    *corner(&maze) = '?';
    for (;;) {
        const int direction = draw_direction(random, &maze);
        if (direction >= 0) {
            open_door(random, &maze, direction);
            maze = moved(maze, direction);
            *corner(&maze) = (char)('0' + (direction ^ 1));
        } else if (maze.row + maze.column > 0) {
            const int back = *corner(&maze) - '0';
            *corner(&maze) = '?';
            maze = moved(maze, back);
        } else {
            return;
        }
    }
}
