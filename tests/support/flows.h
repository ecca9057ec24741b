/* The oracle's answers as the variables of the flow encoding, worked out without the encoder. */
#ifndef TESTS_SUPPORT_FLOWS_H
#define TESTS_SUPPORT_FLOWS_H

#include "base/arena.h"
#include "board/board.h"
#include "oracle.h"

/* Marks the states that the beam enters, by cell and then heading. Returns where it ends. */
Point mark_states(const Board *board, const OracleAnswer *answer, bool *states);
/* Returns the values in the order that flow.h gives, and fails unless there are `count`. */
bool *flow_values_of(Arena *arena, const Board *board, int count, const OracleAnswer *answer);

#endif
