/* Lagrangian bounds, in integer arithmetic.
 *
 * A beam leaves each row a slack of at least 0. So adding any positive multiple of each slack to
 * its strength cannot lower it, and the sum is a constant plus a reduced gain for each variable in
 * use. No beam exceeds the greatest value of that sum, which is easy to find: take each variable
 * that gains, and the best of each kind of end. A variable whose other value would bring the sum
 * down to the cutoff is fixed.
 *
 * This holds for any multipliers. Those that a floating-point solver suggests are rounded, and an
 * error in them can only weaken the bound. */
#ifndef SOLVERS_BOUND_H
#define SOLVERS_BOUND_H

#include "encoders/model.h"

/* A domain is one of these per variable. Ends are only ever ruled out, never fixed to 1. */
typedef enum { ZERO, ONE, FREE } Value;
typedef unsigned char Domain;

/* A variable fixed to a value, as 2 * variable + value. */
static inline void domain_fix(Domain *domain, int fixing) {
    domain[fixing / 2] = (Domain)(fixing % 2);
}

Domain *domain_new(Arena *arena, const Model *model);

/* The gain less a combination of rows, in units of 1 / SCALE. */
typedef struct {
    int64_t *reduced;    /* by variable */
    int64_t best_end[2]; /* the greatest reduced gain among the ends that are left */
    int64_t most;        /* its maximum over the domain */
    bool empty;          /* no first end or no last end is left */
} DualBound;

/* No multiplier may exceed this, so that sums stay far within 64 bits. */
#define LARGEST_MULTIPLIER ((int64_t)1 << 44)

DualBound dual_bound_new(Arena *arena, const Model *model);
void dual_bound_compute(DualBound *dual, const Model *model, const Domain *domain,
                        const Combination *combination);
/* No beam in the domain is stronger than this; the last end decides whether it is odd. */
int dual_bound_strength(const DualBound *dual, const Model *model, const Domain *domain);
/* Appends the fixings that every beam in the domain obeys if it is stronger than the cutoff. */
void dual_bound_fixings(Arena *arena, const DualBound *dual, const Model *model,
                        const Domain *domain, int cutoff, Ints *fixings);

/* The least strength above the cutoff that a beam with this last end can have. */
static inline int strength_needed(const End *last, int cutoff) {
    return cutoff + 1 + ((cutoff + 1) % 2 != last->odd);
}

#endif
