/* Answers the questions about mirrors, top beams and counts from the sweep's graph of paths. */
#ifndef SEARCH_LISTING_H
#define SEARCH_LISTING_H

#include "search/search_thread.h"
#include "search/sweeper.h"

/* Finds the optimum under any limit on mirrors, and ranks or counts the beams as the options ask.
 * If the sweep gives up, what it has ranked by then stands. If it was required, giving up means
 * that it has met its cap on memory, and the solve is stopped for that reason. */
void listing_run(SearchThread *thread, SweepSetup setup);
/* Ignores the limit on mirrors, finds the beam with the fewest among those that reach the bound,
 * and offers it if it obeys the limit. This is far quicker than listing_run, whose states must also
 * tell apart the numbers of mirrors so far. */
void listing_try_fewest_mirrors(SearchThread *thread, SweepSetup setup);

#endif
