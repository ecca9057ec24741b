/* The linear relaxation, solved by GLPK's dual simplex. It holds only the rows that it is given.
 * Its *point* is its optimal solution, and its *value* is that point's gain. Nothing that it
 * returns is trusted: every bound is computed again from its duals, in integers (see
 * solvers/bound.h). */
#ifndef SOLVERS_ILP_LP_H
#define SOLVERS_ILP_LP_H

#include "solvers/bound.h"
#include "solvers/ilp/simplex.h"

typedef struct Lp Lp;

/* A variable that `root_domain` fixes, now or later, must have that value in every later solve. */
Lp *lp_new(Arena *arena, const Model *model, const Domain *root_domain, const Search *search);
/* Makes the relaxation break ties towards the *guide*, which gives each variable a value. */
void lp_guide(Lp *lp, const bool *guide);
/* Returns whether the last point violates the row. */
bool lp_add_row(Lp *lp, int row);
/* Whether a row that it holds has played no part for more than so many solves. */
bool lp_is_idle(const Lp *lp, int row, int solves);
/* The rows must be idle. */
void lp_remove_rows(Lp *lp, const Ints *rows);

/* Ends early once the value falls below `cutoff`, and pauses when the search does. The functions
 * that follow read its solution, and need an outcome other than LP_PAUSED and LP_FAILED. */
LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff);
double lp_value(const Lp *lp);
void lp_point(const Lp *lp, const Domain *domain, double *point);
/* Rounds the duals to a combination of rows. It leaves out any that is too small to count, too
 * large to be safe, or of the wrong sign. */
void lp_duals(const Lp *lp, Arena *arena, Combination *combination);
/* After LP_INFEASIBLE there is a *ray*: a direction in which the duals lower the bound without end.
 * This gives the duals plus `length` times that ray. The caller must try both signs, and before
 * the next solve, since the ray is read from the part that GLPK still holds. */
void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination);

#endif
