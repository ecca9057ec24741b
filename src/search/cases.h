/* The exact solve of a wire graph, whole or a window.
 *
 * The matching counts every block, though a beam visits only those on one path, and no cut mends
 * that cheaply. So while the matching leaves a heavy block aside, the problem is split into cases
 * by whether an end lies behind that block. Each case left goes to a backend, the best bound first.
 */
#ifndef SEARCH_CASES_H
#define SEARCH_CASES_H

#include "base/heap.h"
#include "exactmirrors.h"
#include "graph/relaxation.h"
#include "solvers/proof.h"
#include "solvers/search.h"

typedef struct Case Case;

struct Case {
    bool *out; /* by wire: ruled out */
    Ints dead; /* junctions that the splits above have just cut off */
    int bound;
    Relaxation *relaxation;
    /* If it is split: by whether this end lies outside the junctions marked, or inside. */
    int end;
    const bool *marked;
    Case *children[2];
    Proof proof; /* otherwise, if asked for */
};

typedef struct {
    Arena *arena;
    const Graph *graph;
    const Search *search;
    bool keeps_proof; /* then a bound counts only once a tree shows it */
    Model *model;
    VECTOR(Case *) all; /* the whole problem first */
    Heap open;
} Cases;

/* Gives the search a first beam and a first bound. */
Cases *cases_open(Arena *arena, const Graph *graph, const Search *search, bool keeps_proof);
/* Runs until the bound meets the floor or the search is stopped. */
void cases_solve(Cases *cases, em_backend backend);

#endif
