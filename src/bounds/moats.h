/* States the matching's bound as rows that a backend can use and a certificate can name.
 *
 * A beam enters a set of junctions as often as it leaves. So it crosses the set's border an even
 * number of times, if an entry or a last wire within the set counts as a crossing. A moat is a set
 * for which that forces a choice, and the choice is its parity row:
 *
 *     Inner wires across   Holds the source   Every beam leaves one of them unused, or else
 *     an odd number        no                 has exactly one end inside
 *     an even number       yes                has its entry outside or its last wire inside
 *
 * Each moat has a width, which is the multiplier of its row. Suppose that no wire crosses moats of
 * more total width than its own weight. Then a beam loses at least the width of every moat whose
 * row it meets by leaving a wire unused. docs/encodings.md has an example. */
#ifndef BOUNDS_MOATS_H
#define BOUNDS_MOATS_H

#include "bounds/t_join.h"

typedef struct {
    int first, count; /* a range of `nodes`, which may hold the source */
    int width;
} Moat;

typedef struct {
    VECTOR(Moat) all;
    int *nodes; /* the junctions and the source */
    /* By wire: whether it is ruled out or has a negative weight. Such a wire is not counted among
     * those across a moat, and a beam that uses it meets the moat's row by that. */
    bool *idle;
} Moats;

/* Takes the weights and the potentials of a TJoin. Leaves out the moats below `least_width`. */
Moats moats_draw(Arena *arena, const Graph *graph, const int *weight, const int *potential,
                 int least_width);

#endif
