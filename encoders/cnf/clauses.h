/* Rows as clauses. The model's variable v is the literal v + 1. */
#ifndef ENCODERS_CNF_CLAUSES_H
#define ENCODERS_CNF_CLAUSES_H

#include "encoders/rows.h"

typedef struct {
    Arena *arena;
    int variable_count; /* so far, the model's included */
    void (*add)(void *context, const int *literals, int count);
    void *context;
    Ints clause;      /* the one being written */
    VECTOR(Term) sum; /* scratch: literals and their positive weights */
} Clauses;

static inline int clauses_variable(Clauses *clauses) {
    return ++clauses->variable_count;
}

/* A clause is written literal by literal and then closed. */
void clauses_literal(Clauses *clauses, int literal);
void clauses_close(Clauses *clauses);
/* A whole clause of up to three literals; 0 stands for none. */
void clauses_short(Clauses *clauses, int first, int second, int third);

/* A literal that is true exactly when one of these is; there must be at least one. */
int clauses_any(Clauses *clauses, const int *literals, int count);

/* For a row that is short, or has only coefficients of 1 and -1: any other could need very many
 * clauses. `known` is NULL or gives 0, 1 or another number (undecided) for each variable. */
void clauses_row(Clauses *clauses, const Rows *rows, int row, const unsigned char *known);

#endif
