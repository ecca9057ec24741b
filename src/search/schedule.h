/* Which searches run, in which order, and on which thread. */
#ifndef SEARCH_SCHEDULE_H
#define SEARCH_SCHEDULE_H

#include "search/worker.h"

/* Searches until the incumbent says to stop, on the calling thread and as many more as the options
 * ask for; those have ended when it returns. Gives the calling thread's cases, or NULL if it needed
 * none. */
Cases *schedule_run(Worker *worker);

#endif
