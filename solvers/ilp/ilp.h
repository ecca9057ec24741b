/* The `ilp` backend: branch and cut. */
#ifndef SOLVERS_ILP_H
#define SOLVERS_ILP_H

#include "solvers/proof.h"
#include "solvers/search.h"

/* Runs until the bound meets the floor or the search is stopped. With a `proof` (its arena set, all
 * else zero) it keeps there the tree that shows the bound. */
void ilp_solve(Arena *arena, Model *model, const Search *search, Proof *proof);

#endif
