/* Linear rows over 0/1 variables. A row compares a sum of terms with its limit, and its slack is
 * the limit less that sum. A row can carry tags, from which a certificate names it. */
#ifndef ENCODERS_ROWS_H
#define ENCODERS_ROWS_H

#include "base/arena.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    int variable, coefficient;
} Term;

typedef enum {
    AT_MOST,
    AT_MOST_BY_TWOS, /* as AT_MOST, and every beam leaves an even slack */
    EXACTLY
} Sense;

typedef struct {
    int first, count; /* its terms: distinct variables, no coefficient 0 */
    Sense sense;
    int limit;
    int weight;               /* the sum of the absolute values of its limit and coefficients */
    int origin, origin_count; /* its tags, as a range of Rows.origins */
} Row;

typedef struct {
    Arena *arena;
    VECTOR(Row) rows;
    VECTOR(Term) terms;
    Ints origins;
    int open_terms, open_origin; /* where the row being written begins */
    int *slot;                   /* by variable: its term in the row being written, or -1 */
    const bool *known;           /* see rows_watch */
} Rows;

Rows *rows_new(Arena *arena, int variable_count);
/* A row is written term by term, in any order and with repeats, and then closed. */
void rows_term(Rows *rows, int variable, int coefficient);
void rows_tag(Rows *rows, int number);
void rows_close(Rows *rows, Sense sense, int limit);
/* Removes the last row. */
void rows_retract(Rows *rows);
/* Removes each row from `first` on for which dropped[row - first] is true. The others move up. */
void rows_drop_newest(Rows *rows, int first, const bool *dropped);
/* Turns the listed rows into 0 <= 0, with no tags, and reuses their memory. Every row keeps its
 * number. */
void rows_empty(Rows *rows, const Ints *emptied);

static inline const Term *row_terms(const Rows *rows, const Row *row) {
    return rows->terms.at + row->first;
}

/* Whether the values meet the row, with an even slack if its sense promises one. */
bool row_holds(const Rows *rows, int row, const bool *values);
/* Fails the arena if any row, written or still to come, does not hold for these values. */
void rows_watch(Rows *rows, const bool *known);
/* Returns the row's sum at the point less its limit, which is positive if the sum is too great. */
double row_excess(const Rows *rows, int row, const double *point);
/* Removes the last row unless the point violates it by more than VIOLATED. That tolerance only
 * steers the search; no bound depends on it. */
#define VIOLATED 1e-3
void rows_keep_if_violated(Rows *rows, const double *point);

/* Multipliers are integers in units of 1 / SCALE, so that a bound is computed exactly. */
enum { SCALE = 1 << 20 };

typedef struct {
    int row;
    int64_t times; /* negative only for an EXACTLY row */
} Multiple;

typedef VECTOR(Multiple) Combination;

/* A combination is a sum of multiples of rows. It skips any multiple that has the wrong sign, or
 * that could make the sums overflow. The other multiples still give a true bound.
 *
 * Returns whether the multiple is used. *room starts at COMBINATION_ROOM, and each multiple that is
 * used takes from it the most that it can add to any sum. */
#define COMBINATION_ROOM (INT64_MAX / 16)
bool multiple_counts(const Rows *rows, Multiple multiple, int64_t *room);
/* Subtracts the combination's coefficients from `reduced`, which is by variable, and returns the
 * same combination of the rows' limits. */
int64_t rows_subtract(const Rows *rows, const Combination *combination, int64_t *reduced);

#endif
