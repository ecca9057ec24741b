/* The `flow` encoding: a path through the graph of (cell, heading) states, with a variable for each
 * choice of mirror. Its own rows state the rules literally. */
#ifndef ENCODERS_FLOW_FLOW_H
#define ENCODERS_FLOW_FLOW_H

#include "board/restrictions.h"
#include "encoders/model.h"

/* Makes the model. Its variables are, in order:
 *
 *     choices   for each `?`, row by row, one for each of . / \ | -
 *     states    for each cell and heading (right, down, left, up), whether the beam enters so
 *     entries   for each hole, whether the beam is shot into it
 *     moves     for each state, one for each mirror that does not absorb the beam there */
Model *flow_encode(Arena *arena, const Board *board);
/* Lists the states, which are the model's nodes, cell by cell along the board's longer side. */
int *flow_states_along_board(Arena *arena, const Board *board);

/* Keeps only the beams that obey the restrictions. It must come before the model gets a shape. */
void flow_restrict(Model *model, const Restrictions *restrictions);

/* Returns a graph in which each wire is one cell side. Every beam is a trail in it. */
const Graph *graph_of_sides(Arena *arena, const Board *board);

/* Each of these three does what the one before it does, and more. Call one of them at most.
 *
 * The first makes the trail model of the graph the model's shape. */
void flow_add_shape(Model *model, const Graph *graph);
/* Also restates the shape's rows, cuts and gains over the model's own variables. */
void flow_borrow_rows(Model *model, const Graph *graph);
/* Also takes the known cores and the repair, for which it needs the board's wire graph. The model
 * then leaves out the beams that meet no junction, as that graph does. */
void flow_borrow(Model *model, const Graph *graph);

#endif
