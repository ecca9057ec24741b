#include "search/ready.h"

#include "base/heap.h"
#include "graph/graph.h"

static bool is_excluded(const Problem *problem, Point hole) {
    const Restrictions *const restrictions = &problem->restrictions;
    for (int i = 0; i < restrictions->excluded_count; i++) {
        const Answer *const other = restrictions->excluded[i];
        /* The hole decides the whole path of such a beam. */
        if (same_point(hole, other->entry) || same_point(hole, answer_exit(problem->board, other)))
            return true;
    }
    return false;
}

ReadyBeams ready_beams(Arena *arena, const Problem *problem) {
    const Board *const board = problem->board;
    const Restrictions *const restrictions = &problem->restrictions;
    KeyedList order = {0};
    for (int i = 0; i < board->hole_count; i++) {
        const Point hole = board->holes[i];
        const Stretch beam = stretch_follow(board, hole, board_inward(board, hole));
        const bool leaves = beam.kind == WIRE_EXIT;
        if (beam.kind == WIRE_INNER || beam.length == 0 ||
            !restrictions_allow_entry(restrictions, hole) ||
            !restrictions_allow_finish(restrictions, leaves ? &beam.end : NULL) ||
            is_excluded(problem, hole))
            continue;
        /* A beam between two holes is found from both, and kept from the first. */
        if (!leaves || restricts_direction(restrictions) ||
            board_border_index(board, hole) < board_border_index(board, beam.end))
            PUSH(arena, order, (Keyed){-beam.length, i});
    }
    sort_keyed(order.at, order.count);
    ReadyBeams beams = {0};
    for (int i = 0; i < order.count; i++)
        PUSH(arena, beams, (ReadyBeam){board->holes[order.at[i].item], (int)-order.at[i].key});
    arena_free(order.at);
    return beams;
}
