/* Lists every wire of a board once. The wire graph has only those that some hole can reach. */
#ifndef EXPLAIN_WIRING_H
#define EXPLAIN_WIRING_H

#include "graph/graph.h"

typedef struct {
    Point from; /* a free cell's centre or, if neither end is one, a hole */
    Direction heading;
    Point end;
    bool is_inner; /* both of its ends are free cells */
    bool is_lit;   /* by the choice that is being explained */
    bool is_dark;  /* a step has taken it away */
} BoardWire;

typedef struct {
    const Board *board;
    VECTOR(BoardWire) all;
    int *at_side; /* by a cell's side: the wire that begins or ends by crossing it, or -1 */
} Wiring;

Wiring wiring_find(Arena *arena, const Board *board);
/* The wire that leaves a free cell's centre or a hole with this heading, or NULL. */
BoardWire *wiring_from(const Wiring *wiring, Point from, Direction heading);

#endif
