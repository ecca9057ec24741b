/* The sweep as one stage of a schedule. It works on the whole graph, apart from the cases. */
#ifndef SEARCH_SWEEPER_H
#define SEARCH_SWEEPER_H

#include "search/worker.h"

typedef struct {
    Worker *worker;
    Arena *arena; /* NULL if the sweep is not to run, or has been given up */
    Frontier *frontier;
    void *state;
    int64_t spent;
} Sweeper;

/* The frontier that the sweep would use. */
Frontier *sweeper_plan(Arena *arena, const Graph *graph, const em_options *options);
Sweeper sweeper_new(Worker *worker);
/* Gives it about so much more effort. Under `auto` it waits for a share that can fill its table,
 * and is given up if it runs out of memory. */
void sweeper_run(Sweeper *sweeper, int64_t share);

#endif
