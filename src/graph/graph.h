/* The wire graph: the board with everything but its `?` cells contracted.
 *
 * A junction is a `?` that some hole can reach. From each of its sides, the fixed cells either
 * absorb the beam or lead it along one path, which is a wire. A beam is then a trail from the node
 * `source` to the node `sink`, and is given as one bool for each wire. Its first wire is an entry.
 * Its last wire is an exit, a flat or a stop. docs/encodings.md shows that nothing is lost. */
#ifndef GRAPH_GRAPH_H
#define GRAPH_GRAPH_H

#include "base/arena.h"
#include "board/board.h"

typedef enum {
    WIRE_INNER, /* junction to junction, perhaps the same one */
    WIRE_ENTRY, /* junction to source: a hole that the laser is shot into */
    WIRE_EXIT,  /* junction to sink: a hole that the beam leaves by */
    WIRE_FLAT,  /* junction to sink: the face of a fixed flat mirror */
    WIRE_STOP,  /* junction to sink, of length 0: a flat mirror placed on the junction */
    WIRE_READY  /* source to sink: the longest beam that meets no junction */
} WireKind;

typedef struct {
    WireKind kind;
    int length;
    int from, to;           /* nodes */
    int from_side, to_side; /* the Direction in which it leaves each junction, or -1 */
} Wire;

typedef struct {
    Point centre;
    /* By side: its wire, or -1. A hole has two wires with consecutive numbers: if wire[side] is the
     * entry w, then w + 1 is the exit by the same hole. */
    int wire[4];
    int stop; /* its WIRE_STOP */
} Junction;

typedef struct {
    int junction_count, wire_count;
    int source, sink; /* the two nodes after the junctions */
    Junction *junctions;
    Wire *wires;
    int ready_length; /* of the longest beam that meets no junction, or 0 */
    Point ready_hole;
    /* For a question that restricts the ends, `barred` says by wire whether a beam may not use it,
     * and is otherwise NULL. `one_way` says whether a beam can be allowed while its reverse is
     * not. */
    const bool *barred;
    bool one_way;
} Graph;

/* Where the fixed cells lead from one side of a junction. */
typedef struct {
    WireKind kind; /* WIRE_INNER, WIRE_EXIT or WIRE_FLAT */
    int length;    /* 0 if the beam is absorbed */
    Point end;     /* a junction's centre, a hole, or a flat mirror's centre */
    Direction heading;
} Stretch;

/* Follows a beam from a junction's centre or a hole, until it meets a `?`, the border, a flat
 * mirror or a block. */
Stretch stretch_follow(const Board *board, Point from, Direction heading);

/* Returns the hole of an entry or an exit. */
Point graph_hole(const Graph *graph, const Board *board, int wire);
/* Returns a copy of `barred`, which is all false if the graph has none. */
bool *graph_barred(Arena *arena, const Graph *graph);

/* Builds a board's graph. A beam that meets no junction is called ready-made. An export needs the
 * longest of those as a wire, and passes `with_ready_wire`. A search takes it as its first answer
 * instead, and leaves it out of the wires. */
Graph *graph_contract(Arena *arena, const Board *board, bool with_ready_wire);

/* The next three functions build a graph that comes from no board, such as a window. This one makes
 * junctions with no wires, and the caller then sets their centres. */
Graph *graph_new(Arena *arena, int junction_count);
/* Adds a wire; a WIRE_EXIT comes with its entry. `to` is used for a WIRE_INNER only. */
void graph_add(Graph *graph, WireKind kind, int length, int from, int from_side, int to,
               int to_side);
/* Completes the graph by adding each junction's stop. */
void graph_finish(Graph *graph);

/* Adds up the inner wires, the longest entry and the longest last wire, leaving out those marked in
 * `out`, which may be NULL. No beam that avoids the marked wires is longer. */
int graph_total_length(const Graph *graph, const bool *out);
int beam_length(const Graph *graph, const bool *beam);

/* `node` must be one of the wire's ends. For a wire from 3 to 8, node 3 gives 3 + 8 - 3 = 8. */
static inline int wire_far_end(const Wire *wire, int node) {
    return wire->from + wire->to - node;
}

/* The side by which a wire between two different nodes leaves one of them. */
static inline int wire_side_at(const Wire *wire, int node) {
    return wire->from == node ? wire->from_side : wire->to_side;
}

static inline bool graph_bars(const Graph *graph, int wire) {
    return graph->barred && graph->barred[wire];
}

static inline bool wire_is_last(const Wire *wire) {
    return wire->kind >= WIRE_EXIT;
}

/* Whether it is a last wire or, if `last` is false, an entry. */
static inline bool wire_is_end(const Wire *wire, bool last) {
    return last ? wire_is_last(wire) : wire->kind == WIRE_ENTRY;
}

/* Returns the inner wire on that side, or -1 if it has none or another kind. */
static inline int graph_inner(const Graph *graph, int junction, int side) {
    const int wire = graph->junctions[junction].wire[side];
    return wire >= 0 && graph->wires[wire].kind == WIRE_INNER ? wire : -1;
}

/* Four holes with an entry and an exit each, and the stop. */
enum { MOST_WIRES_AT = 9 };

/* Lists the wires at a junction, its stop last and a loop twice; returns how many. */
static inline int graph_wires_at(const Graph *graph, int junction, int wires[MOST_WIRES_AT]) {
    int count = 0;
    for (int side = 0; side < 4; side++) {
        const int wire = graph->junctions[junction].wire[side];
        if (wire >= 0)
            wires[count++] = wire;
        if (wire >= 0 && graph->wires[wire].kind == WIRE_ENTRY)
            wires[count++] = wire + 1;
    }
    wires[count++] = graph->junctions[junction].stop;
    return count;
}

#endif
