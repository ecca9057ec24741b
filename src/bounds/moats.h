/* Moats: the matching's bound, as rows that a backend can use and a certificate can state.
 *
 * A beam enters a set of junctions as often as it leaves, so it crosses the set's border an even
 * number of times, counting an entry or a last wire within the set as a crossing. If an odd number
 * of inner wires cross the border, then every beam leaves one of them unused, or has exactly one
 * end inside. Such a set is a moat, and that statement is its parity row. It is true of any odd
 * set, however it was chosen. A moat that holds the source has an even number of inner wires across
 * it, and needs one unused unless the entry is outside or the last wire inside.
 *
 * Each moat has a width, which is its row's multiplier. If no wire crosses more width than its
 * weight, a beam loses the width of every moat whose row it meets by leaving a wire unused. */
#ifndef BOUNDS_MOATS_H
#define BOUNDS_MOATS_H

#include "bounds/relaxation.h"

typedef struct {
    int first, count; /* a range of `nodes`, which may hold the source */
    int width;
} Moat;

typedef struct {
    VECTOR(Moat) all;
    int *nodes; /* the junctions and the source */
} Moats;

Moats moats_draw(Arena *arena, const Relaxation *relaxation);

#endif
