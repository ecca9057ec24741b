/* The exact solve of a wire graph, whole or a window.
 *
 * The matching counts every block, though a beam visits only those on one path, and no cut mends
 * that cheaply. So while the matching leaves a heavy block aside, the problem is split into cases
 * by whether an end lies behind that block. Each case left goes to a backend, the best
 * bound first. */
#ifndef SEARCH_CASES_H
#define SEARCH_CASES_H

#include "base/heap.h"
#include "bounds/relaxation.h"
#include "exactmirrors.h"
#include "solvers/proof.h"
#include "solvers/search.h"

typedef struct Case Case;

struct Case {
    int index; /* in `all` */
    bool *out; /* by wire: ruled out */
    Ints dead; /* junctions that the splits above have just cut off */
    int bound;
    Relaxation *relaxation;
    /* If it is split: by whether this end lies outside the junctions marked, or inside. */
    int end;
    const bool *marked;
    Case *children[2];
    Proof proof; /* if asked for */
};

typedef struct {
    Arena *arena;
    const Graph *graph;
    const Search *search;
    bool keeps_proof; /* the ILP's trees are kept for cases_prove */
    Model *model;
    VECTOR(Case *) all; /* the whole problem first */
    Heap open;
} Cases;

/* Gives the search a first beam and a first bound. */
Cases *cases_open(Arena *arena, const Graph *graph, const Search *search, bool keeps_proof);
/* Runs until the bound meets the floor or the search is stopped. */
void cases_solve(Cases *cases, em_backend backend);
/* Last, with `keeps_proof`: has the ILP show what so far rests on the matching or on another
 * search. The trees then prove that no beam is stronger than both the result and the floor. */
int cases_prove(Cases *cases);

#endif
