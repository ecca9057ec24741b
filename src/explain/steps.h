/* Puts a choice into the puzzle's words. Each step takes away some of the wires that the choice
 * leaves dark, and says why they are. No step gives any back, so every figure on the way is at
 * least the choice's length, and is therefore a bound. */
#ifndef EXPLAIN_STEPS_H
#define EXPLAIN_STEPS_H

#include "explain/account.h"
#include "explain/choice.h"

Account *steps_write(Arena *arena, const Board *board, const Graph *graph, Choice choice);

#endif
