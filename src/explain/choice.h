/* Finds the ends and the dark wires that leave the most length lit.
 *
 * A choice has two ends, an even number of lit wires at every other free cell, and nothing lit in a
 * dead end. Every beam is a choice, so the longest choice bounds them all. It is a beam itself
 * unless it has a loop that is cut off from its ends. */
#ifndef EXPLAIN_CHOICE_H
#define EXPLAIN_CHOICE_H

#include "graph/graph.h"

typedef struct {
    const bool *lit; /* by wire; all false for a beam that meets no free cell */
    Point entry;
} Choice;

/* No beam is longer than the result. On a large board, or when stopped, the result may have loops
 * in dead ends, or three wires at its flat mirror. `lit` is NULL if there is no beam, or if the
 * search was stopped before it had any choice. */
Choice choice_find(Arena *arena, const Board *board, const Graph *graph, bool (*stopped)(void *),
                   void *context);

#endif
