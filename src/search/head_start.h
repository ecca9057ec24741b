/* A first beam for a board so large that even its wire graph takes a while to make. */
#ifndef SEARCH_HEAD_START_H
#define SEARCH_HEAD_START_H

#include "search/incumbent.h"

/* Offers a rough beam within one band of rows. Does nothing on a smaller board. */
void head_start(Arena *arena, Incumbent *incumbent);

#endif
