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
    int64_t *reduced; /* by variable */
    int64_t rest;     /* the constant, and the most that all but the ends can gain in the domain */
    /* The greatest reduced gain among the first ends that are left, by half their residue; or
     * INT64_MIN. */
    int64_t best_first[2];
    int64_t most; /* with the best of both ends */
    bool empty;   /* no first end or no last end is left */
} DualBound;

/* No multiplier may exceed this, so that sums stay far within 64 bits. */
#define LARGEST_MULTIPLIER ((int64_t)1 << 44)

DualBound dual_bound_new(Arena *arena, const Model *model);
void dual_bound_compute(DualBound *dual, const Model *model, const Domain *domain,
                        const Combination *combination);
/* No beam in the domain is stronger than this; its ends decide its residue. */
int dual_bound_strength(const DualBound *dual, const Model *model, const Domain *domain);
/* Appends the fixings that every beam in the domain obeys if it is stronger than the cutoff. */
void dual_bound_fixings(Arena *arena, const DualBound *dual, const Model *model,
                        const Domain *domain, int cutoff, Ints *fixings);

/* The least strength above the cutoff that a beam can have whose ends' residues add up so. */
static inline int strength_needed(const Model *model, int residue, int cutoff) {
    return cutoff + 1 + ((residue - cutoff - 1) & (model->modulus - 1));
}
/* The least of those over the ends in the domain. */
int least_strength_needed(const Model *model, const Domain *domain, int cutoff);
/* The residues of the ends that are left, as bits. */
unsigned residues_left(const Model *model, const Domain *domain, int which);

#endif
