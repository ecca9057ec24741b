/* Answers the questions about mirrors, top beams and counts from the sweep's graph of paths. */
#ifndef SEARCH_LISTING_H
#define SEARCH_LISTING_H

#include "search/worker.h"

/* Without a limit on mirrors, the incumbent must have the optimum already. Returns false if the
 * sweep is not to be used, was stopped, or has given up; what it has ranked by then stands. */
bool listing_run(Worker *worker);

#endif
