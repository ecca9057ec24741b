/* Connectivity as clauses, by vertex elimination.
 *
 * The model's nodes, except its root, are eliminated one at a time. Two nodes are *joined* when
 * links in use connect them, directly or through nodes that have already been eliminated. If a node
 * in use is connected to the root, then when it is eliminated it is joined to a node that is left:
 * the first such node on its path to the root. The clauses say this, and define "joined" exactly,
 * so every beam obeys them. A stray loop breaks them when its last node is eliminated.
 *
 * Eliminating a node with d neighbours costs about d * d clauses. So the nodes with the fewest go
 * first. The links' directions are ignored. */
#ifndef ENCODERS_CNF_CONNECTIVITY_H
#define ENCODERS_CNF_CONNECTIVITY_H

#include "encoders/cnf/literals.h"

/* The elimination ends once every node that is left has more than `most_neighbours`. A stray loop
 * through those nodes is then still allowed. */
void write_connectivity(Clauses *clauses, const Literals *literals, int most_neighbours);

#endif
