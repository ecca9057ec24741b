/* Gives a solve's result its certificate. The bound that the certificate proves replaces the
 * search's, so that no bound is reported beside a certificate that does not show it. The cases must
 * keep their proofs, and no other thread may be searching. */
#ifndef SEARCH_CERTIFY_H
#define SEARCH_CERTIFY_H

#include "search/cases.h"
#include "search/search_thread.h"

/* Has the ILP prove what the cases' trees do not yet show, and writes those trees. */
void certify_by_cases(SearchThread *thread, Cases *cases);
/* Writes the tree of rooms. The checker works out its optimum, and so confirms any true bound. */
void certify_by_rooms(SearchThread *thread, const Cases *cases, int bound);
/* Runs the checker on the certificate, if there is one, until the solve's limits end it. Fails
 * unless it is accepted and its claim is the result's. */
void verify_result(SearchThread *thread);

#endif
