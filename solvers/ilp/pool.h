/* Decides which of the model's rows and cuts the relaxation holds. A row that the point obeys costs
 * the relaxation little, so it holds nearly all of them. Every row holds for every beam, so leaving
 * one out can only weaken a bound. */
#ifndef SOLVERS_ILP_POOL_H
#define SOLVERS_ILP_POOL_H

#include "solvers/ilp/lp.h"

typedef struct CutPool CutPool;

/* The relaxation starts with the model's own rows that are not late (see Model), its known cores
 * and the cuts that earlier cases have left. With `keeps_cuts` no cut is ever freed, as a proof may
 * name it. */
CutPool *pool_new(Arena *arena, Model *model, Lp *lp, bool keeps_cuts);
/* Gives the relaxation the rows that have been appended to the model since the last call, and
 * returns how many of them its point violates. Those that it holds already are removed from the
 * model. */
int pool_add_new_rows(CutPool *pool);
/* Gives the relaxation rows that its point violates, and returns how many. It returns 0 only if it
 * has found none. */
int pool_add_cuts(CutPool *pool, const double *point);

#endif
