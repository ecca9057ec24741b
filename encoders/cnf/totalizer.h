/* Counts true literals in unary, with clauses only for the counts that are asked for. */
#ifndef ENCODERS_CNF_TOTALIZER_H
#define ENCODERS_CNF_TOTALIZER_H

#include "encoders/cnf/clauses.h"

typedef struct Totalizer Totalizer;

/* At least one literal. */
Totalizer *totalizer_new(Clauses *clauses, const int *literals, int count);
/* A literal that is true if at least `count` >= 1 are; 0 if there are not that many. */
int totalizer_at_least(Clauses *clauses, Totalizer *totalizer, int count);

#endif
