/* Decides which of the model's rows and cuts the relaxation holds. The others wait in the pool
 * until a point violates them. Every row holds for every beam, so leaving one out can only weaken a
 * bound. */
#ifndef SOLVERS_ILP_POOL_H
#define SOLVERS_ILP_POOL_H

#include "solvers/ilp/lp.h"

typedef struct CutPool CutPool;

/* The relaxation starts with the model's known cores, and its equations that are not late (see
 * Model). With `keeps_cuts` no cut is ever freed, as a proof may name it. */
CutPool *pool_new(Arena *arena, Model *model, Lp *lp, bool keeps_cuts);
/* Gives the relaxation rows that the point violates, from the pool or newly separated, and returns
 * how many. It returns 0 only if it has found none. */
int pool_add_cuts(CutPool *pool, const double *point);
/* Gives the relaxation the rows that others have appended to the model since the last call to the
 * pool, violated or not. Those that it holds already are removed from the model. */
void pool_add_new_rows(CutPool *pool);

#endif
