/* The mirror box: a board of `/` and `.` with a hole on every side of its border. */
#ifndef COMPANIONS_BOX_H
#define COMPANIONS_BOX_H

#include "board/board.h"
#include "exactmirrors.h"

/* Reads `N M` and N rows of M numbers, each 0 or 1. On failure the board is NULL. */
em_code box_read(const char *text, size_t size, Board **board, em_error *error);
/* For each hole in the order of board_border_index, the number from 1 of the one that its beam
 * leaves by. */
void box_pair_holes(const Board *board, int *exits);

#endif
