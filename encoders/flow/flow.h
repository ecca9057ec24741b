/* The `flow` encoding: path-flow constraints on the graph of (cell, heading) states, with a
 * variable for each choice of mirror. Bare, it takes the rules literally and relies on no insight,
 * which makes it the cross-check of everything else. */
#ifndef ENCODERS_FLOW_FLOW_H
#define ENCODERS_FLOW_FLOW_H

#include "board/restrictions.h"
#include "encoders/model.h"

/* Variables, in order: for each `?` row by row, one for each of . / \ | - ; for each cell and each
 * heading (right, down, left, up), whether the beam enters so; for each hole, whether it is the
 * entry; and for each state, one for each way in which the beam can go on. */
Model *flow_encode(Arena *arena, const Board *board);

/* Before any borrowing: keeps only the beams that obey the restrictions. */
void flow_restrict(Model *model, const Restrictions *restrictions);
/* Gives the model the rows, known cores and repair of `trail`, over its own variables. It then
 * leaves out the beams that meet no junction, as the graph does. */
void flow_borrow(Model *model, const Graph *graph);

#endif
