/* Runs GLPK's dual simplex on a part of a relaxation, and takes the result back into the basis. */
#ifndef SOLVERS_ILP_SIMPLEX_H
#define SOLVERS_ILP_SIMPLEX_H

#include "solvers/ilp/glpk_session.h"
#include "solvers/ilp/part.h"

typedef enum {
    LP_OPTIMAL,
    LP_CUT_OFF, /* the value fell below the cutoff before the optimum was reached */
    LP_INFEASIBLE,
    LP_PAUSED, /* it is not finished yet */
    LP_FAILED
} LpOutcome;

/* Runs one slice of the simplex. After LP_FAILED, the part's rows are all loose. That is also the
 * outcome if the search stops within the slice. */
LpOutcome simplex_solve(GlpkSession *glpk, const LpPart *part, double cutoff);
/* After LP_INFEASIBLE: returns `length` times the ray (see lp_ray), by the part's rows from 1. */
double *simplex_ray(const GlpkSession *glpk, const LpPart *part, double length);

#endif
