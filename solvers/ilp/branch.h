/* Chooses how to split a node, learning from how earlier splits moved the bound. */
#ifndef SOLVERS_ILP_BRANCH_H
#define SOLVERS_ILP_BRANCH_H

#include "solvers/bound.h"
#include "solvers/proof.h"

typedef struct Brancher Brancher;

/* Up to about twice the contest's size. */
static inline bool model_is_small(const Model *model) {
    enum { SMALL_MODEL_NODES = 400 };
    return model->node_count <= SMALL_MODEL_NODES;
}

Brancher *brancher_new(Arena *arena, const Model *model);
/* *share is how much of the point lies on side 1. Returns false when nothing is left to split. */
bool brancher_choose(Brancher *brancher, const Domain *domain, const double *point, int cutoff,
                     Split *split, double *share);
/* Going to that side moved `share` of the point, and lowered the value by `drop`. */
void brancher_learn(Brancher *brancher, Split split, int side, double share, double drop);

void split_apply(const Model *model, Split split, int side, Domain *domain);

#endif
