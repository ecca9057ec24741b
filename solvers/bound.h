/* Lagrangian bounds, in integer arithmetic.
 *
 * A row's *slack* is its limit less its value, and a beam leaves each row a slack of at least 0. So
 * a beam's strength is at most its *Lagrangian*: the strength plus any positive multiple of each
 * slack. The Lagrangian is a constant plus a *reduced gain* for each variable in use, and so its
 * greatest value is easy to find: take every variable whose reduced gain is positive, and the best
 * candidate for each of the two ends. No beam is stronger than that value.
 *
 * If giving a variable its other value would bring the Lagrangian down to the cutoff, every beam
 * above the cutoff has the better value, and the variable is *fixed* to it.
 *
 * This holds for any multipliers. Those that a floating-point solver suggests are rounded, and an
 * error in them can only weaken the bound. */
#ifndef SOLVERS_BOUND_H
#define SOLVERS_BOUND_H

#include "encoders/model.h"

/* A fixing is written as one number, 2 * variable + value. */
static inline void domain_fix(Domain *domain, int fixing) {
    domain[fixing / 2] = (Domain)(fixing % 2);
}

/* The Lagrangian of one combination of rows, in units of 1 / SCALE. */
typedef struct {
    int64_t *reduced; /* by variable */
    int64_t rest;     /* the constant, plus the most that the variables other than ends can add */
    /* A first end's residue is 0 or 2. These are the greatest reduced gains among the first ends in
     * the domain that have each residue, or INT64_MIN where there is none. */
    int64_t best_first[2];
    int64_t most; /* the greatest value: `rest` plus the best first and last ends */
    bool empty;   /* the domain has no first end or no last end, and so no beam */
} DualBound;

/* No multiplier may exceed this, so that sums stay far within 64 bits. */
#define LARGEST_MULTIPLIER ((int64_t)1 << 44)

DualBound dual_bound_new(Arena *arena, const Model *model);
void dual_bound_compute(DualBound *dual, const Model *model, const Domain *domain,
                        const Combination *combination);
/* No beam in the domain is stronger than this. A beam's ends decide its strength modulo the model's
 * `modulus`, so the bound for each pair of ends is rounded down to a strength that they allow. */
int dual_bound_strength(const DualBound *dual, const Model *model, const Domain *domain);
/* Appends the fixings that every beam in the domain obeys if it is stronger than the cutoff. */
void dual_bound_fixings(Arena *arena, const DualBound *dual, const Model *model,
                        const Domain *domain, int cutoff, Ints *fixings);

/* Returns the least strength above the cutoff for a beam whose ends' residues add up to `residue`.
 * For example, with a modulus of 4, a residue of 3 and a cutoff of 20, it is 23. */
static inline int strength_needed(const Model *model, int residue, int cutoff) {
    return cutoff + 1 + ((residue - cutoff - 1) & (model->modulus - 1));
}
/* Returns the least strength_needed over all pairs of ends in the domain. */
int least_strength_needed(const Model *model, const Domain *domain, int cutoff);
/* Returns a set in which bit r says that the domain has a candidate with residue r for the end
 * `which`, which is FIRST_END or LAST_END. */
unsigned residues_left(const Model *model, const Domain *domain, int which);

#endif
