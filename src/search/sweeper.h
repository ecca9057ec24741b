/* The one driver of the sweep. It orders the junctions, checks the limits, fills the completion
 * bounds, and then runs a job that uses them. It can pause anywhere, and go on in the next call. */
#ifndef SEARCH_SWEEPER_H
#define SEARCH_SWEEPER_H

#include "solvers/sweep/sweep.h"

typedef struct {
    const Graph *graph;
    const Search *search;
    bool prunes;      /* first rules out the components that no beam can visit */
    int most_mirrors; /* or NO_MIRROR_LIMIT */
    /* It gives up if the frontier is too wide, if the completion bounds or a job's paths would take
     * more memory than this, or once it has spent more effort than this. */
    double most_bytes;
    int64_t most_effort;
    /* Nothing else can answer the question. Otherwise the sweep waits for a share of effort that
     * can fill its completion bounds, and a lack of memory only makes it give up. */
    bool required;
} SweepSetup;

typedef struct {
    SweepSetup setup;
    Arena *arena;             /* NULL once it has given up or been ended */
    Frontier *frontier;       /* NULL before the first call */
    Completions *completions; /* NULL until it has begun to fill them */
    double spare_bytes;       /* what they leave of `most_bytes` */
    Sweep *best_first;        /* the state of sweeper_find_best */
    int64_t spent;
} Sweeper;

/* Is called with the completion bounds filled. Returns true when done, and false when paused. */
typedef bool (*SweepJob)(Arena *arena, Sweeper *sweeper, void *context);

/* The frontier that the sweep would use. */
Frontier *sweeper_plan(Arena *arena, const Graph *graph, bool prunes);
Sweeper sweeper_new(Arena *arena, SweepSetup setup);
/* Spends about so much more effort. Returns whether the job is done. */
bool sweeper_run(Sweeper *sweeper, int64_t share, SweepJob job, void *context);
/* The same, with the search for one strongest beam as the job. */
bool sweeper_find_best(Sweeper *sweeper, int64_t share);
/* Frees its memory. Any later run does nothing. */
void sweeper_end(Sweeper *sweeper);

static inline bool sweeper_has_ended(const Sweeper *sweeper) {
    return sweeper->arena == NULL;
}

static inline bool sweeper_has_begun(const Sweeper *sweeper) {
    return sweeper->completions != NULL;
}

#endif
