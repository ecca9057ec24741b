/* The objective as the SAT loop sees it: a bound, less the weight of each soft literal that is
 * false. A core lowers the bound and is replaced by a count of its members (OLL). */
#ifndef SOLVERS_SAT_SOFTS_H
#define SOLVERS_SAT_SOFTS_H

#include "encoders/cnf/totalizer.h"
#include "solvers/bound.h"

typedef struct {
    int literal;
    int weight;
    Totalizer *sum; /* if set, the literal says that it is below `count` */
    int count, step;
    int successor; /* the soft for count + step, or -1 */
} Soft;

typedef struct {
    Clauses *clauses;
    VECTOR(Soft) all;
    int bound;
} Softs;

/* Starts from the model's known cores, of which `dual` is the dual bound. */
Softs softs_new(Clauses *clauses, const Model *model, const Domain *domain, const DualBound *dual);
/* Charges `weight` when `count` of the sum's literals are true, and again at each further step. */
void softs_add_sum(Softs *softs, Totalizer *sum, int count, int step, int weight);
/* Moves weight from a soft in a core to the next count of its sum, if it has one. */
void softs_spend(Softs *softs, int soft, int weight);

#endif
