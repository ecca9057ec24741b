/* Shows why no other pairs of odd cells are cheaper, by the matching's moats (bounds/moats.h).
 *
 * Once the ends are fixed, each moat around neither or only the first of them holds an odd number
 * of odd cells, so some dark path must leave it. No wire crosses moats of more total width than its
 * length. So any pairs cost at least the sum of the widths, and the cheapest cost just that. */
#ifndef EXPLAIN_REGIONS_H
#define EXPLAIN_REGIONS_H

#include "explain/account.h"

/* Adds the moats to the open step as its regions, if their widths add up to its paths' length.
 * `out` marks all but the two ends and the inner wires that the earlier steps have left. */
void regions_add(Draft *draft, const Graph *graph, const bool *out, int last_junction);

#endif
