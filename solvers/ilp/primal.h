/* The primal heuristics, which turn a relaxation's point into beams and offer them to the search.
 * No bound rests on them. */
#ifndef SOLVERS_ILP_PRIMAL_H
#define SOLVERS_ILP_PRIMAL_H

#include "solvers/backend.h"

typedef struct Primal Primal;

Primal *primal_new(Arena *arena, const BackendInput *input);
/* Offers a whole point that violates no row and no cut, and so is a beam as it stands. */
void primal_offer_beam(Primal *primal, const double *point);
/* Repairs any other point into a beam, and then calls the input's `explore` if it has one, and
 * that is due. */
void primal_repair_and_explore(Primal *primal, const double *point);

#endif
