/* Connectivity as clauses, by vertex elimination.
 *
 * Take the nodes away one at a time, the root never. Two nodes are *joined* when links in use
 * connect them through nodes that have already gone. If a node in use is connected to the root,
 * then at its turn it is joined to a node that is left: the first such node on its way to the root.
 * The clauses say this, and define "joined" exactly, so every beam obeys them. A stray loop does
 * not, at its last node's turn.
 *
 * Taking away a node with d neighbours costs about d * d clauses, so those with the fewest go
 * first, and the rest stay once all have many. Loops through those are left to be cut as they
 * appear. */
#ifndef SOLVERS_SAT_ELIMINATION_H
#define SOLVERS_SAT_ELIMINATION_H

#include "encoders/cnf/clauses.h"
#include "solvers/bound.h"

void eliminate_nodes(Clauses *clauses, const Model *model, const Domain *domain);

#endif
