/* A lower limit on the strength, as a unary count of what a beam loses.
 *
 * A beam that used every inner wire and the best of each end would have the strength `most`. A real
 * one loses the length of each inner wire that it leaves unused, and the difference between each of
 * its ends and the best. So it reaches a strength exactly if its losses are at most `most` less
 * that strength, and they need to be counted no further.
 *
 * The wires are the leaves of a totalizer, in their order along the board. Each node of it thus
 * counts the losses in one stretch of the board, and a solver can learn that a stretch loses at
 * least so many, whatever the rest of the beam does. In another order, or in binary, it has no
 * literal with which to say that. */
#ifndef ENCODERS_CNF_LOSSES_H
#define ENCODERS_CNF_LOSSES_H

#include "encoders/cnf/literals.h"
#include "encoders/cnf/totalizer.h"

typedef struct {
    int most;
    Totalizer *inner; /* counts in twos, since the length of an inner wire is even */
    Totalizer *ends;  /* counts in ones */
} Losses;

/* Whether the count is small enough to write. Its clauses grow as the square of the total length.
 * Here and below, the model must be a trail model. */
bool losses_are_few(const Model *model);
Losses losses_new(Clauses *clauses, const Literals *literals);
/* Says that the beam has at least this strength. A later call may ask for more. The lower the
 * strength, the more variables this needs. */
void losses_require(Clauses *clauses, const Losses *losses, int strength);

#endif
