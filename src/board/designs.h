/* The families whose cells follow one design over the whole board. As in generate.h, the order of
 * the draws can never change. */
#ifndef BOARD_DESIGNS_H
#define BOARD_DESIGNS_H

#include "base/random.h"
#include "board/board.h"

/* Each changes the cells of a board that is already filled. */
void design_knight(Random *random, Board *board);
void design_tiling(Random *random, Board *board);
void design_maze(Random *random, Board *board);

#endif
