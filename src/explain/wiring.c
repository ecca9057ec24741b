#include "explain/wiring.h"

/* The points are numbered row by row. Every second one is the middle of a side. */
static int *side_from(const Wiring *wiring, Point from, Direction heading) {
    const int x = from.x + is_centre(from) * STEP_X[heading],
              y = from.y + is_centre(from) * STEP_Y[heading];
    return &wiring->at_side[(y * (2 * wiring->board->width + 1) + x) / 2];
}

static void add_wire(Arena *arena, Wiring *wiring, Point from, Direction heading) {
    if (*side_from(wiring, from, heading) >= 0)
        return;
    const Stretch stretch = stretch_follow(wiring->board, from, heading);
    if (stretch.length == 0)
        return;
    *side_from(wiring, from, heading) = wiring->all.count;
    *side_from(wiring, stretch.end, opposite(stretch.heading)) = wiring->all.count;
    PUSH(arena, wiring->all,
         (BoardWire){from, heading, stretch.end, .is_inner = stretch.kind == WIRE_INNER});
}

Wiring wiring_find(Arena *arena, const Board *board) {
    const int sides = (2 * board->height + 1) * (2 * board->width + 1) / 2;
    Wiring wiring = {board, .at_side = new_ints(arena, sides, -1)};
    for (int cell = 0; cell < board->height * board->width; cell++) {
        arena_poll_at(arena, cell);
        for (int side = 0; board->cells[cell] == '?' && side < 4; side++)
            add_wire(arena, &wiring, centre_of(board, cell), (Direction)side);
    }
    for (const Point *hole = board->holes; hole < board->holes + board->hole_count; hole++)
        add_wire(arena, &wiring, *hole, board_inward(board, *hole));
    return wiring;
}

BoardWire *wiring_from(const Wiring *wiring, Point from, Direction heading) {
    const int index = *side_from(wiring, from, heading);
    return index < 0 ? NULL : &wiring->all.at[index];
}
