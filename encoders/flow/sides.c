/* The graph of a board's cell sides. It is a wire graph (see graph/graph.h) in which nothing is
 * contracted, so each wire crosses one side. Its junctions are the ways through the cells:
 *
 *     ?        one, with all four sides
 *     . / \    two, each with the two sides that the cell joins
 *     | -      two, each with one face of the mirror
 *
 * A junction in a fixed cell has two sides at most, so a trail has no choice there. */
#include "encoders/flow/flow.h"
#include "encoders/flow/states.h"

/* Returns which of a cell's junctions has this side, 0 or 1, or -1 if the cell absorbs a beam that
 * enters by it. */
static int way_through(char cell, Direction side) {
    const Direction heading = opposite(side);
    if (cell == '?')
        return 0;
    if (cell == facing_mirror(heading))
        return side == LEFT || side == UP;
    if (cell == '@' || is_flat(cell))
        return -1;
    return side != RIGHT && deflect(cell, heading) != RIGHT;
}

/* Adds the wire across one side of a cell, unless an earlier cell has added it. `first` is by cell:
 * its first junction. */
static void add_side(Graph *graph, const Board *board, const int *first, int cell, Direction side) {
    const int way = way_through(board->cells[cell], side);
    const int beyond = state_leaving(board, cell, side);
    if (way >= 0 && beyond == FINISHED)
        graph_add(graph, WIRE_EXIT, 1, first[cell] + way, (int)side, -1, -1);
    if (way < 0 || beyond / 4 <= cell)
        return;
    const int far_way = way_through(board->cells[beyond / 4], opposite(side));
    if (far_way >= 0)
        graph_add(graph, WIRE_INNER, 2, first[cell] + way, (int)side, first[beyond / 4] + far_way,
                  (int)opposite(side));
}

const Graph *graph_of_sides(Arena *arena, const Board *board) {
    const int cells = board->height * board->width;
    int *const first = NEW(arena, int, cells + 1);
    for (int cell = 0; cell < cells; cell++)
        first[cell + 1] = first[cell] + (board->cells[cell] == '@'   ? 0
                                         : board->cells[cell] == '?' ? 1
                                                                     : 2);
    Graph *const graph = graph_new(arena, first[cells]);
    for (int cell = 0; cell < cells; cell++) {
        for (int j = first[cell]; j < first[cell + 1]; j++)
            graph->junctions[j].centre = centre_of(board, cell);
        for (int side = 0; side < 4; side++)
            add_side(graph, board, first, cell, (Direction)side);
    }
    graph->one_way = true; /* so that a beam's reverse is never ruled out */
    graph_finish(graph);
    arena_free(first);
    return graph;
}
