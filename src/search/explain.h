/* The stage that gives a result the account of a bound which needs no search. */
#ifndef SEARCH_EXPLAIN_H
#define SEARCH_EXPLAIN_H

#include "search/search_thread.h"

/* It takes at most this part of the time limit. If it is stopped, the account is still true, but
 * ends at a weaker bound. */
void explain_bound(SearchThread *thread, double share);

#endif
