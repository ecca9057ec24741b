/* Chooses the part of a relaxation that GLPK is to solve next.
 *
 * GLPK takes time in proportion to its whole problem for each pivot, though a pivot on a large
 * board changes only a few values and duals. So it is given only some unsettled rows, the owners of
 * their basic variables, the owners of theirs, and so on (see basis.h). Such a *part* has as many
 * tight rows as basic variables, and so has a basis of its own to start from.
 *
 * The other rows keep their duals, which stay taken off the gains. No pivot in the part could
 * change those duals, so each is a pivot that the dual simplex might have made on the whole
 * relaxation. The part's new point may unsettle other rows, which then go into a later part. */
#ifndef SOLVERS_ILP_PART_H
#define SOLVERS_ILP_PART_H

#include "solvers/ilp/basis.h"

typedef struct {
    uint32_t pattern; /* a hash of its coefficients in the part's rows */
    int column;       /* from 1; 0 if no row of the part mentions it, and -1 if it is left out */
} PartVariable;

typedef struct {
    Basis *basis;
    Ints rows;
    Ints variables;   /* those in the rows that are free or basic */
    Ints columns;     /* those of them that GLPK is given */
    PartVariable *of; /* by variable */
    int64_t terms;    /* of all its rows */
} LpPart;

LpPart part_new(Basis *basis);
/* Makes the next part, or returns false if no row is unsettled.
 *
 * A large part leaves out variables that are unlikely to move. That can make it infeasible though
 * the relaxation is not, and can make the parts go round in a circle. A `careful` part leaves out
 * none, and also keeps the rows of the last one. So a series of those must end. */
bool part_choose(LpPart *part, bool careful);

#endif
