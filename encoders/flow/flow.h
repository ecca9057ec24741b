/* The `flow` encoding: the rules taken literally, on the graph of (cell, heading) states. It is
 * slow and relies on no insight, which makes it the cross-check of the `trail` encoding. */
#ifndef ENCODERS_FLOW_FLOW_H
#define ENCODERS_FLOW_FLOW_H

#include "board/board.h"
#include "encoders/model.h"

/* Variables, in order: for each `?` row by row, one for each of . / \ | - ; for each cell and each
 * heading (right, down, left, up), whether the beam enters so; for each hole, whether it is the
 * entry; and for each state, one for each way in which the beam can go on. */
Model *flow_encode(Arena *arena, const Board *board);

#endif
