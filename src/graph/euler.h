/* Between a beam as a set of wires and a beam as mirrors on the board. */
#ifndef GRAPH_EULER_H
#define GRAPH_EULER_H

#include "graph/graph.h"

/* Orders the wires that are connected to the beam's first wire, from source to sink. */
Ints euler_trail(Arena *arena, const Graph *graph, const bool *beam);

/* Sets the entry and the mirrors of a blank answer. */
void beam_to_answer(Arena *arena, const Graph *graph, const Board *board, const bool *beam,
                    Answer *answer);
/* The wires of a valid answer. A ready-made beam has none. */
void beam_from_answer(const Graph *graph, const Board *board, const Answer *answer, bool *beam);

#endif
