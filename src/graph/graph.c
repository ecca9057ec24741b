#include "graph/graph.h"

#include <assert.h>

static bool on_border(const Board *board, Point point) {
    return point.x == 0 || point.y == 0 || point.x == 2 * board->width ||
           point.y == 2 * board->height;
}

Stretch stretch_follow(const Board *board, Point from, Direction heading) {
    Stretch stretch = {WIRE_INNER, 0, from, heading};
    for (;;) {
        stretch.end.x += STEP_X[stretch.heading];
        stretch.end.y += STEP_Y[stretch.heading];
        stretch.length++;
        if (on_border(board, stretch.end)) {
            stretch.kind = WIRE_EXIT;
            stretch.length *= board_has_hole(board, stretch.end);
            return stretch;
        }
        /* Only a cell's centre has two odd coordinates, and nothing happens between centres. */
        if (!is_centre(stretch.end))
            continue;
        const char cell = board->cells[cell_index(board, stretch.end)];
        if (cell == '?')
            return stretch;
        if (cell == '|' || cell == '-' || cell == '@') {
            stretch.kind = WIRE_FLAT;
            stretch.length *= cell == facing_mirror(stretch.heading);
            return stretch;
        }
        stretch.heading = deflect(cell, stretch.heading);
    }
}

Graph *graph_new(Arena *arena, int junction_count) {
    Graph *const graph = NEW(arena, Graph, 1);
    graph->junction_count = graph->source = junction_count;
    graph->sink = junction_count + 1;
    graph->junctions = NEW(arena, Junction, junction_count);
    graph->wires = NEW(arena, Wire, (size_t)MOST_WIRES_AT * junction_count + 1);
    for (int j = 0; j < junction_count; j++)
        graph->junctions[j] = (Junction){.wire = {-1, -1, -1, -1}};
    return graph;
}

void graph_add(Graph *graph, WireKind kind, int length, int from, int from_side, int to,
               int to_side) {
    assert(kind != WIRE_INNER || length % 2 == 0);
    assert(from_side < 0 || graph->junctions[from].wire[from_side] < 0);
    if (from_side >= 0)
        graph->junctions[from].wire[from_side] = graph->wire_count;
    if (kind == WIRE_INNER) {
        graph->junctions[to].wire[to_side] = graph->wire_count;
        graph->wires[graph->wire_count++] = (Wire){kind, length, from, to, from_side, to_side};
        return;
    }
    if (kind == WIRE_EXIT)
        graph->wires[graph->wire_count++] =
            (Wire){WIRE_ENTRY, length, from, graph->source, from_side, -1};
    graph->wires[graph->wire_count++] = (Wire){kind, length, from, graph->sink, from_side, -1};
}

void graph_finish(Graph *graph) {
    for (int j = 0; j < graph->junction_count; j++) {
        graph->junctions[j].stop = graph->wire_count;
        graph_add(graph, WIRE_STOP, 0, j, -1, -1, -1);
    }
}

typedef struct {
    Arena *arena;
    const Board *board;
    int *junction_of; /* by cell: -1 until it is reached, then 0, and at last its junction */
    VECTOR(Point) reached;
    int ready_length;
    Point ready_hole;
} Reachable;

/* Records the `?` at which a stretch ends, if it ends at one that is new. */
static void reach(Reachable *reachable, Stretch stretch) {
    if (stretch.kind != WIRE_INNER)
        return;
    int *const junction = &reachable->junction_of[cell_index(reachable->board, stretch.end)];
    if (*junction < 0)
        PUSH(reachable->arena, reachable->reached, stretch.end);
    *junction = 0;
}

/* Finds the `?` cells that some hole can reach, and the longest beam that meets none. */
static void find_reachable(Reachable *reachable) {
    const Board *const board = reachable->board;
    for (int i = 0; i < board->hole_count; i++) {
        const Point hole = board->holes[i];
        const Stretch stretch = stretch_follow(board, hole, board_inward(board, hole));
        reach(reachable, stretch);
        if (stretch.kind != WIRE_INNER && stretch.length > reachable->ready_length) {
            reachable->ready_length = stretch.length;
            reachable->ready_hole = hole;
        }
    }
    for (int i = 0; i < reachable->reached.count; i++)
        for (int side = 0; side < 4; side++)
            reach(reachable, stretch_follow(board, reachable->reached.at[i], (Direction)side));
}

static void add_wires_of(Graph *graph, const Reachable *reachable, int junction) {
    for (int side = 0; side < 4; side++) {
        if (graph->junctions[junction].wire[side] >= 0)
            continue;
        const Stretch stretch =
            stretch_follow(reachable->board, graph->junctions[junction].centre, (Direction)side);
        if (stretch.length == 0)
            continue;
        const int to = stretch.kind == WIRE_INNER
                           ? reachable->junction_of[cell_index(reachable->board, stretch.end)]
                           : -1;
        graph_add(graph, stretch.kind, stretch.length, junction, side, to,
                  (int)opposite(stretch.heading));
    }
}

Graph *graph_contract(Arena *arena, const Board *board, bool with_ready_wire) {
    const int cells = board->height * board->width;
    Reachable reachable = {.arena = arena_nest(arena), .board = board};
    reachable.junction_of = new_ints(reachable.arena, cells, -1);
    find_reachable(&reachable);

    Graph *const graph = graph_new(arena, reachable.reached.count);
    for (int cell = 0, j = 0; cell < cells; cell++)
        if (reachable.junction_of[cell] >= 0) {
            graph->junctions[j].centre = centre_of(board, cell);
            reachable.junction_of[cell] = j++;
        }
    for (int j = 0; j < graph->junction_count; j++) {
        arena_poll_at(arena, j);
        add_wires_of(graph, &reachable, j);
    }
    if (with_ready_wire && reachable.ready_length > 0)
        graph_add(graph, WIRE_READY, reachable.ready_length, graph->source, -1, -1, -1);
    graph->ready_length = reachable.ready_length;
    graph->ready_hole = reachable.ready_hole;
    graph_finish(graph);
    arena_free(reachable.arena);
    return graph;
}

Point graph_hole(const Graph *graph, const Board *board, int wire) {
    const Wire *const at = &graph->wires[wire];
    assert(at->kind == WIRE_ENTRY || at->kind == WIRE_EXIT);
    return stretch_follow(board, graph->junctions[at->from].centre, (Direction)at->from_side).end;
}

bool *graph_barred(Arena *arena, const Graph *graph) {
    bool *const barred = NEW(arena, bool, graph->wire_count);
    for (int w = 0; graph->barred && w < graph->wire_count; w++)
        barred[w] = graph->barred[w];
    return barred;
}

int graph_total_length(const Graph *graph, const bool *out) {
    int inner = 0, entry = 0, last = 0;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (out && out[w])
            continue;
        if (wire->kind == WIRE_INNER)
            inner += wire->length;
        else if (wire->kind == WIRE_ENTRY && wire->length > entry)
            entry = wire->length;
        else if (wire_is_last(wire) && wire->length > last)
            last = wire->length;
    }
    return inner + entry + last;
}

int beam_length(const Graph *graph, const bool *beam) {
    int length = 0;
    for (int w = 0; w < graph->wire_count; w++)
        length += beam[w] * graph->wires[w].length;
    return length;
}
