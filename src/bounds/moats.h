/* Nested odd sets of junctions, each with a width, such that no wire is crossed by more width than
 * its weight. A beam leaves a wire unused across each set unless it ends inside, so the widths add
 * up to a bound. Drawn as the level sets of the relaxation's losses, they meet its bound (Sebo's
 * theorem); any other losses still give valid moats. */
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
