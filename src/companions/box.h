/* The mirror box: a board of `/` and `.` with a hole on every side of its border. */
#ifndef COMPANIONS_BOX_H
#define COMPANIONS_BOX_H

#include "exactmirrors.h"

/* Reads `N M` and N rows of M numbers, each 0 or 1. On failure the board is NULL. */
em_code box_read(const char *text, size_t size, em_board **board, em_error *error);
/* For each hole anticlockwise from the top of the left side, the number from 1 of the one that
 * its beam leaves by. */
void box_pair_holes(const em_board *board, int *exits);

#endif
