/* The objective as the SAT backend sees it. A *soft* is a literal with a weight, and a beam's
 * strength is a bound less the weight of each soft that it makes false.
 *
 * The softs start from the Lagrangian of the model's known cores (see solvers/bound.h). Its
 * greatest value is the bound, and a beam falls short of that in three ways, each of which gets
 * softs:
 *
 *   a variable has its worse value    by the size of its reduced gain
 *   an end is not the best candidate  by the difference of their reduced gains
 *   a known core's row has slack      by the slack times the row's multiplier */
#ifndef SOLVERS_SAT_SOFTS_H
#define SOLVERS_SAT_SOFTS_H

#include "encoders/cnf/literals.h"
#include "encoders/cnf/totalizer.h"
#include "solvers/bound.h"

typedef struct {
    int literal;
    int weight;
    int slice; /* roughly where on the board it lies (see SliceSpan) */
    /* If `sum` is not NULL, the literal says that fewer than `count` of the sum's literals are
     * true. The soft for count + step is made only when this one has been in a core. */
    Totalizer *sum;
    int count, step;
    int successor; /* the index of the soft for count + step, or -1 */
} Soft;

typedef struct {
    Clauses *clauses;
    VECTOR(Soft) all;
    int bound;
} Softs;

/* `dual` must be the dual bound of the model's known cores in the literals' domain. */
Softs softs_new(Clauses *clauses, const Literals *literals, const DualBound *dual);
/* Makes a beam lose `weight` if at least `count` of the sum's literals are true, and the same again
 * at count + step, count + 2 * step and so on. Every beam reaches a count of 0 or less, so the
 * weight for such a count comes off the bound at once. */
void softs_add_sum(Softs *softs, Totalizer *sum, int count, int step, int weight, int slice);
/* Takes weight off a soft that is in a core. If the soft limits a sum, the soft for the sum's next
 * count gains that weight, because this one no longer keeps the sum from reaching it. */
void softs_take_weight(Softs *softs, int soft, int weight);

#endif
