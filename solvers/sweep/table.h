/* The most that the rest of a beam can add, for each step, subset of the frontier and set of ends
 * placed.
 *
 * It is the exact optimum of a looser puzzle: every junction obeys its rule, and there is one end
 * of each kind, but the wires need not be connected. It keeps only this much of connectivity, that
 * the frontier is empty nowhere between the beam's first junction and its last. Every beam obeys
 * that puzzle, so the table never says less than a beam can add. Losses that are too large to store
 * are stored as smaller, which errs the same way.
 *
 * A subset is odd exactly when one end has been placed. So whether the last wire has been placed is
 * one more bit of the index, and the entry needs none.
 *
 * With a limit on mirrors, a layer has a plane for each number placed so far. A stop or
 * a turn takes one. Four sides in use are counted as none, which again errs the same way. */
#ifndef SOLVERS_SWEEP_TABLE_H
#define SOLVERS_SWEEP_TABLE_H

#include "solvers/search.h"
#include "solvers/sweep/frontier.h"
#include "solvers/sweep/kernels.h"

typedef struct {
    Loss *losses;
    int most;  /* an entry stands for this less its loss */
    int start; /* the most for a beam whose first junction is this one */
} Layer;

typedef struct {
    const Frontier *frontier;
    const Kernels *kernels;
    int most_mirrors; /* -1 for no limit */
    int planes;
    int best;      /* the greatest `start` */
    Layer *layers; /* by step: before it */
    int first_filled;
    Loss *scratch[2];
    Loss *odd; /* by index: MOST_LOSS if it has an odd number of bits, else 0 */
} Table;

/* About the effort that filling it takes. */
int64_t table_effort(const Frontier *frontier);
Table *table_new(Arena *arena, const Frontier *frontier, int most_mirrors, const Kernels *kernels);
/* Fills it from the last step back; false if paused first. */
bool table_fill(Table *table, const Search *search);

/* `mirrors` have been placed so far; 0 if there is no limit. */
static inline int table_most(const Table *table, int step, unsigned subset, unsigned ends,
                             int mirrors) {
    const Layer *const layer = &table->layers[step];
    const size_t top = 2 * (size_t)mirrors + ends / HAS_LAST;
    return layer->most - layer->losses[top << table->frontier->steps[step].width | subset];
}

#endif
