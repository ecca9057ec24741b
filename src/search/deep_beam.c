/* A depth-first search from each hole runs from one free cell to the next, and enters none twice.
 * So the way to any cell that it reaches can be given mirrors, and a flat mirror in that cell makes
 * it a beam. The longest way passes a good part of all the cells. */
#include "search/deep_beam.h"

#include "graph/graph.h"

/* How the search came to a free cell. */
typedef struct {
    int parent;            /* the cell before, or -1 less the index of the hole */
    int length;            /* of the way, or 0 if it has not come */
    unsigned char out, in; /* its headings when it left the cell before, and when it arrived */
    unsigned char tried;   /* how many headings it has tried from here */
} Arrival;

/* Returns the cell at the stretch's end if that is free and new, and else the parent. */
static int step(const Board *board, Arrival *arrivals, int parent, Point from, Direction heading) {
    const Stretch stretch = stretch_follow(board, from, heading);
    if (stretch.kind != WIRE_INNER || arrivals[cell_index(board, stretch.end)].length > 0)
        return parent;
    const int length = stretch.length + (parent < 0 ? 0 : arrivals[parent].length);
    arrivals[cell_index(board, stretch.end)] =
        (Arrival){parent, length, (unsigned char)heading, (unsigned char)stretch.heading, 0};
    return cell_index(board, stretch.end);
}

/* Returns the cell with the longest way, or -1. */
static int search_holes(Arena *arena, const Board *board, Arrival *arrivals) {
    int deepest = -1;
    size_t steps = 0;
    for (int i = 0; i < board->hole_count; i++) {
        const Point hole = board->holes[i];
        for (int at = step(board, arrivals, -1 - i, hole, board_inward(board, hole)); at >= 0;) {
            arena_poll_at(arena, steps++);
            if (deepest < 0 || arrivals[at].length > arrivals[deepest].length)
                deepest = at;
            at = arrivals[at].tried == 4 ? arrivals[at].parent
                                         : step(board, arrivals, at, centre_of(board, at),
                                                (Direction)arrivals[at].tried++);
        }
    }
    return deepest;
}

static Answer way_to(Arena *arena, const Board *board, const Arrival *arrivals, int at) {
    Answer answer = answer_in_arena(arena, board);
    answer.cells[at] = facing_mirror((Direction)arrivals[at].in);
    for (int parent; (parent = arrivals[at].parent) >= 0; at = parent)
        answer.cells[parent] =
            turning_mirror((Direction)arrivals[parent].in, (Direction)arrivals[at].out);
    answer.entry = board->holes[-1 - arrivals[at].parent];
    return answer;
}

void offer_deep_beam(Arena *arena, Incumbent *incumbent) {
    const Board *const board = incumbent->problem.board;
    if (incumbent_stopped(incumbent))
        return;
    Arena *const scratch = arena_nest(arena);
    Arrival *const arrivals = NEW(scratch, Arrival, board->height * board->width);
    const int deepest = search_holes(scratch, board, arrivals);
    if (deepest >= 0) {
        const Answer answer = way_to(scratch, board, arrivals, deepest);
        incumbent_offer(incumbent, scratch, &answer, arrivals[deepest].length, EM_PHASE_PRESOLVE);
    }
    arena_free(scratch);
}
