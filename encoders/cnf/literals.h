/* A model's variables as literals. */
#ifndef ENCODERS_CNF_LITERALS_H
#define ENCODERS_CNF_LITERALS_H

#include "encoders/cnf/clauses.h"
#include "encoders/model.h"

/* Clauses that are written from these need hold only for the beams in the domain. */
typedef struct {
    const Model *model;
    Domain *domain;
    int *of; /* by variable. One that is ZERO in the domain may have 0, which is no literal. */
    Slices slices; /* all zero if the model has none */
} Literals;

/* Gives the model's variable v the literal v + 1, which the clauses must have kept for it. Says
 * that the variables in the model's `out` are false. */
Literals literals_of_model(Clauses *clauses, const Model *model);
/* Defines a literal for each variable of the model's shape, which is true exactly when a variable
 * of its sum is. A model that has no shape stands for its own. */
Literals literals_of_shape(Clauses *clauses, const Literals *literals);

#endif
