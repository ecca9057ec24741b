/* The linear relaxation, solved by GLPK's dual simplex. It holds only the rows that it is given,
 * and only the variables that those mention. Its *point* is its optimal solution, and its *value*
 * is that point's gain. Nothing that it returns is trusted: every bound is computed again from its
 * duals, in integers (see solvers/bound.h). */
#ifndef SOLVERS_ILP_LP_H
#define SOLVERS_ILP_LP_H

#include "solvers/bound.h"
#include "solvers/search.h"

typedef struct Lp Lp;

typedef enum {
    LP_OPTIMAL,
    LP_CUT_OFF, /* the value fell below the cutoff before the optimum was reached */
    LP_INFEASIBLE,
    LP_STOPPED, /* the search has stopped */
    LP_FAILED   /* the simplex failed on every attempt */
} LpOutcome;

/* A variable that `root_domain` fixes is left out of the rows, so it must have the same value in
 * every domain that is solved. */
Lp *lp_new(Arena *arena, const Model *model, const Domain *root_domain, const Search *search);
/* Makes the relaxation break ties towards the *guide*, which gives each variable a value. The array
 * is not copied. Call this again when it changes. */
void lp_guide(Lp *lp, const bool *guide);
void lp_add_row(Lp *lp, int row);
/* The rows that it holds, by an index from 0. Returns -1 after the last. */
int lp_held_row(const Lp *lp, int index);
/* Removes the rows that have been slack for `patience` solves, and appends them to `removed`. */
void lp_remove_slack_rows(Lp *lp, int patience, Arena *arena, Ints *removed);

/* Ends early once the value falls below `cutoff`. The functions that follow read its solution, and
 * need an outcome other than LP_STOPPED and LP_FAILED. */
LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff);
double lp_value(const Lp *lp);
void lp_point(const Lp *lp, const Domain *domain, double *point);
/* Rounds the duals to a combination of rows. It leaves out any that is too small to count, too
 * large to be safe, or of the wrong sign. */
void lp_duals(const Lp *lp, Arena *arena, Combination *combination);
/* After LP_INFEASIBLE there is a *ray*: a direction in which the duals lower the bound without end.
 * This gives the duals plus `length` times that ray. The caller must try both signs. */
void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination);

#endif
