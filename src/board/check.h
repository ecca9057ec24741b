/* Judges an answer by the rules. */
#ifndef BOARD_CHECK_H
#define BOARD_CHECK_H

#include "board/board.h"
#include "exactmirrors.h"

/* Returns whether the answer is valid. The verdict names its first fault: in the cells, row by
 * row, then in the entry, then on the beam's path. */
bool answer_check(const Board *board, const Answer *answer, em_verdict *verdict);

#endif
