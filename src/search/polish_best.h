/* Applies the polish to the best beam of a solve. */
#ifndef SEARCH_POLISH_BEST_H
#define SEARCH_POLISH_BEST_H

#include "search/polish.h"
#include "search/search_thread.h"

/* Makes one pass, and returns whether it has lengthened the beam. With `other_threads`, the best
 * beam may have gained elsewhere meanwhile, and the two gains are then combined. */
bool polish_best(SearchThread *thread, Polish *polish, bool other_threads);

#endif
