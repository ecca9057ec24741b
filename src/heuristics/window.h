/* A part of the graph as a puzzle of its own. Each stretch of the current beam outside the window
 * becomes one wire, so that every beam in the window is a beam in the whole. */
#ifndef HEURISTICS_WINDOW_H
#define HEURISTICS_WINDOW_H

#include "graph/graph.h"

/* The junctions with left <= x < right and top <= y < bottom. */
typedef struct {
    int left, top, right, bottom;
} Box;

typedef struct {
    int first, count;
} Span;

typedef struct {
    const Graph *whole;
    Graph *graph;
    bool *beam;  /* the current beam, in the window's wires */
    Ints wires;  /* of the whole graph */
    Span *spans; /* by wire of the window: what it stands for, in `wires` */
} Window;

Box graph_box(const Graph *graph);
Ints box_junctions(Arena *arena, const Graph *graph, Box box);
/* Returns false if the beam meets none of the junctions. */
bool window_cut(Arena *arena, const Graph *whole, const bool *beam, Ints members, Window *window);
/* Replaces the whole beam by the window's. */
void window_paste(const Window *window, bool *beam);

#endif
