/* The linear relaxation on GLPK's dual simplex. It holds only the rows that it is given, and only
 * the variables that those mention. Nothing that it returns is trusted: see bound.h. */
#ifndef SOLVERS_ILP_LP_H
#define SOLVERS_ILP_LP_H

#include "solvers/bound.h"
#include "solvers/search.h"

typedef struct Lp Lp;

typedef enum { LP_OPTIMAL, LP_CUT_OFF, LP_INFEASIBLE, LP_STOPPED, LP_FAILED } LpOutcome;

/* What `root_domain` fixes must stay fixed in every domain that is solved. */
Lp *lp_new(Arena *arena, const Model *model, const Domain *root_domain, const Search *search);
/* From now on, breaks ties towards these values. Call it again when they change. */
void lp_guide(Lp *lp, const bool *guide);
void lp_add_row(Lp *lp, int row);
/* Removes the rows that have been slack for `patience` solves, and appends them to `removed`. */
void lp_remove_slack_rows(Lp *lp, int patience, Arena *arena, Ints *removed);

/* Ends early once the value falls below `cutoff`. The functions that follow read its solution, and
 * need an outcome other than LP_STOPPED and LP_FAILED. */
LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff);
double lp_value(const Lp *lp);
void lp_point(const Lp *lp, const Domain *domain, double *point);
void lp_duals(const Lp *lp, Arena *arena, Combination *combination);
/* After LP_INFEASIBLE: the duals plus `length` times the direction in which they improve
 * for ever. */
void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination);

#endif
