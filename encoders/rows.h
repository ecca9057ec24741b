/* Linear rows over 0/1 variables, each tagged with where it came from. */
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
    int origin, origin_count; /* numbers from which the encoder can name the row */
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
/* Takes back the last row. */
void rows_retract(Rows *rows);
/* Turns these rows into 0 <= 0, with no tags, and reuses their room. Every row keeps its number. */
void rows_empty(Rows *rows, const Ints *emptied);

static inline const Term *row_terms(const Rows *rows, const Row *row) {
    return rows->terms.at + row->first;
}

/* Whether the values meet the row, with an even slack if its sense promises one. */
bool row_holds(const Rows *rows, int row, const bool *values);
/* Fails the arena if any row, written or still to come, does not hold for these values. */
void rows_watch(Rows *rows, const bool *known);
/* By how much the point exceeds the row's limit. */
double row_excess(const Rows *rows, int row, const double *point);

/* Multipliers are integers in units of 1 / SCALE, so that a bound is computed exactly. */
enum { SCALE = 1 << 20 };

typedef struct {
    int row;
    int64_t times; /* negative only for an EXACTLY row */
} Multiple;

typedef VECTOR(Multiple) Combination;

/* A combination leaves out a multiple that has the wrong sign, or could overflow what is left of
 * this room. That only weakens its bound. */
#define COMBINATION_ROOM (INT64_MAX / 16)
bool multiple_counts(const Rows *rows, Multiple multiple, int64_t *room);
/* Takes the combination's terms from `reduced`, which is by variable, and returns its limit. */
int64_t rows_subtract(const Rows *rows, const Combination *combination, int64_t *reduced);

#endif
