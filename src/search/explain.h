/* The stages that give a result the account of its bound. */
#ifndef SEARCH_EXPLAIN_H
#define SEARCH_EXPLAIN_H

#include "search/search_thread.h"

/* Comes before the search, and takes at most this part of the time limit. If it is stopped, the
 * account is still true, but ends at a weaker bound. */
void explain_bound(SearchThread *thread, double share);
/* Comes after the search. If the best beam reaches the account's bound, it is as good a choice as
 * the account's own and has no loop cut off, so the account is written again for it. */
void explain_best_beam(SearchThread *thread);

#endif
