/* A window is a set of junctions, made into a small graph that can be solved by itself. The current
 * beam is kept as it is outside the window: each of its detours, from where it leaves the window to
 * where it returns or ends, becomes one wire. So every beam of the window is a beam of the whole
 * graph, and the current beam is one of them. */
#ifndef HEURISTICS_WINDOW_H
#define HEURISTICS_WINDOW_H

#include "graph/graph.h"

/* The junctions with left <= x < right and top <= y < bottom. */
typedef struct {
    int left, top, right, bottom;
} Box;

/* A beam's wires in order, with an index by junction, so that cutting out a window takes time in
 * proportion to the window alone. Step i of the beam is its wire i, and the node at that wire's
 * end. */
typedef struct {
    Arena *arena;
    const Graph *graph;
    bool *beam;
    Ints wires;
    int *nodes, *lengths; /* by step: its node, and the beam's length up to there */
    int *steps;           /* by 2 * junction and the next: the steps that end there, or -1 */
    int *place;           /* by node: scratch for window_cut, and all -1 between calls */
} OrderedBeam;

/* What a wire of a window stands for: one wire of the whole, or else `count` steps of the beam. */
typedef struct {
    int wire; /* or -1 */
    int first, count;
} Span;

typedef struct {
    OrderedBeam *whole;
    Graph *graph;
    bool *beam;  /* the current beam, in the window's wires */
    Span *spans; /* by wire of the window */
} Window;

/* Keeps the pointer `beam`, which only window_paste may change from now on. */
OrderedBeam ordered_beam_new(Arena *arena, const Graph *graph, bool *beam);

static inline int ordered_beam_length(const OrderedBeam *beam) {
    return beam->wires.count > 0 ? beam->lengths[beam->wires.count - 1] : 0;
}

/* Returns the smallest box that holds every junction. */
Box graph_box(const Graph *graph);
/* Makes the window of the junctions in `members`. Returns false if the beam meets none of them. */
bool window_cut(Arena *arena, OrderedBeam *whole, Ints members, Window *window);
/* Changes the whole beam to the one that `window->beam` now holds. */
void window_paste(const Window *window);

#endif
