/* The exact solve of a wire graph by SAT or the ILP, be it the whole board, a window or a room.
 *
 * The matching counts every component, though a beam visits only those on one path, and no cut
 * mends that cheaply. So while the matching counts a heavy component that its own beam does not
 * pass, the problem is split in three: the entry lies in or behind that component; only the last
 * wire does; or neither does. A beam has one entry and one last wire, so it falls in exactly one
 * case, and the greatest of the cases' bounds holds for all beams. Each case that is left goes to
 * a backend, the best bound first. docs/encodings.md works through an example. */
#ifndef SEARCH_CASES_H
#define SEARCH_CASES_H

#include "base/heap.h"
#include "search/problem.h"
#include "solvers/backend.h"
#include "solvers/case.h"

typedef struct {
    const Graph *graph;
    const Search *search;
    const Problem *problem; /* NULL for a window or a room, whose encoding must be `trail` */
    em_encoding encoding;
    bool bare;             /* one case, with no relaxation and no heuristic */
    bool keeps_proof;      /* the ILP's trees are kept for cases_prove */
    bool rough_beam_first; /* a beam is made before the matching, in case the time runs out */
    int walk_steps;        /* for the walk that a case's first beam gets before any backend */
    BestBeam best_beam;    /* optional, but needed by the next two */
    bool crosses_beams;    /* the best beam takes over the better parts of a backend's beams */
    /* Optional: tries to improve the best beam near a point of the ILP's relaxation. */
    void (*explore)(Arena *arena, const Graph *graph, const double *point, bool *best,
                    const Search *search);
} CaseSetup;

enum { BACKEND_COUNT = EM_BACKEND_SWEEP + 1 };

typedef struct {
    Arena *arena;
    CaseSetup setup;
    Model *model;       /* made when the first backend needs it */
    VECTOR(Case *) all; /* the whole problem first */
    Heap open;          /* the cases that are waiting, the best bound first */
    int done_bound;     /* the greatest bound of the cases that the backends have left */
    bool is_proving;    /* cases_prove has begun */
    /* Optional: where the ILPs of several threads share their trees. */
    SharedTrees *shared_trees;

    /* The one case that backends are working on, or NULL, and what they see of the search. */
    Case *active;
    Arena *active_arena;
    void *states[BACKEND_COUNT];
    Proof proof;
    Search view;
} Cases;

/* The presolve: bounds and splits cases by the matching, until the best one needs a backend. That
 * gives the search a first beam and a first bound. */
Cases *cases_open(Arena *arena, const CaseSetup *setup);
/* Runs the backend until the bound meets the cutoff, or it can do no more, and then returns true.
 * Returns false when paused; another call, with any backend, goes on from there. */
bool cases_solve(Cases *cases, em_backend backend);
/* The same, but pauses after about so much more effort, or at the meter's own limit. */
bool cases_solve_for(Cases *cases, em_backend backend, int64_t share);
/* Called last, and only with `keeps_proof`. Has the ILP prove whatever so far rests on the matching
 * or on another search. The cases' trees then show that no beam is stronger than the larger of the
 * result and the cutoff. */
int cases_prove(Cases *cases);

#endif
