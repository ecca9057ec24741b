/* Bounds in integer arithmetic. Any multipliers give a true bound, so the ones that a
 * floating-point solver suggests are rounded and then never trusted. */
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
} Appraisal;

/* No multiplier may exceed this, so that sums stay far within 64 bits. */
#define LARGEST_MULTIPLIER ((int64_t)1 << 44)

/* An appraisal leaves out a multiple that has the wrong sign, or could overflow what is left of
 * this room. That only weakens the bound. */
#define APPRAISAL_ROOM (INT64_MAX / 16)
bool multiple_counts(const Rows *rows, Multiple multiple, int64_t *room);

Appraisal appraisal_new(Arena *arena, const Model *model);
void appraise(Appraisal *appraisal, const Model *model, const Domain *domain,
              const Combination *combination);
/* No beam in the domain is stronger than this; the last end decides whether it is odd. */
int appraisal_bound(const Appraisal *appraisal, const Model *model, const Domain *domain);
/* Appends the fixings that every beam in the domain obeys if it is stronger than the floor. */
void appraisal_fixings(Arena *arena, const Appraisal *appraisal, const Model *model,
                       const Domain *domain, int floor, Ints *fixings);

/* The least strength above the floor that a beam with this last end can have. */
static inline int strength_needed(const End *last, int floor) {
    return floor + 1 + ((floor + 1) % 2 != last->odd);
}

#endif
