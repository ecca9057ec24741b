/* What the two backends that work on a model, SAT and the ILP, are given and offer. */
#ifndef SOLVERS_BACKEND_H
#define SOLVERS_BACKEND_H

#include "solvers/proof.h"
#include "solvers/search.h"

typedef struct SharedTrees SharedTrees;

/* Everything here outlives the backend. */
typedef struct {
    Model *model;
    const Search *search;
    /* NULL, or where the ILP keeps the tree that shows its bound. It starts with its arena set and
     * all else zero. */
    Proof *proof;
    /* Optional: given the search's context, writes the values of the best beam, if there is one. */
    bool (*best_beam)(void *context, bool *values);
    /* Optional: given the same context, looks for a better beam near a point of the relaxation. It
     * is costly. */
    void (*explore)(void *context, const double *point);
    bool only_proves;          /* another search has ended, so no heuristic could gain */
    SharedTrees *shared_trees; /* optional, and never with a proof: see ilp/shared.h */
} BackendInput;

typedef struct {
    em_phase phase;
    /* Reads the model's case and known cores, and reports their bound. It leaves all costly work
     * to `run`. The state that it returns lives in the arena. */
    void *(*open)(Arena *arena, const BackendInput *input);
    /* Searches until the bound meets the cutoff, or it can do no more, and then returns true.
     * Returns false when paused; another call goes on from there. */
    bool (*run)(void *state);
} Backend;

#endif
