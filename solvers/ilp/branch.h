/* Chooses how to split a node. Every split is sound, so the choice affects only the size of the
 * tree. It prefers a split on the strength's residue, then one on where an end lies, and then one
 * on a variable, which it chooses by pseudocosts. Where the gap is wide, an end's place comes
 * first. */
#ifndef SOLVERS_ILP_BRANCH_H
#define SOLVERS_ILP_BRANCH_H

#include "solvers/ilp/split.h"

typedef struct Brancher Brancher;

Brancher *brancher_new(Arena *arena, const Model *model);
/* Returns false if the domain has only one point, so that nothing is left to split. */
bool brancher_choose(Brancher *brancher, const Domain *domain, const double *point, int cutoff,
                     Split *split);
/* Records that going to this side of a split moved the relaxation's point by `distance`, and
 * lowered its value by `drop`. */
void brancher_learn(Brancher *brancher, Split split, int side, double distance, double drop);

#endif
