/* A fair beam for a board so large that even its wire graph takes a while to make. */
#ifndef SEARCH_DEEP_BEAM_H
#define SEARCH_DEEP_BEAM_H

#include "search/incumbent.h"

/* Offers a long beam, in time linear in the board. The problem must have no restrictions. */
void offer_deep_beam(Arena *arena, Incumbent *incumbent);

#endif
