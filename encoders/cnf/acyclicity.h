/* Clauses that forbid every circle of one-way links, by vertex elimination (Rankooh and Rintanen,
 * AAAI 2022).
 *
 * An *arc* from a to b is a literal that must be true if links in use lead from a to b, directly or
 * through nodes that have been eliminated. Eliminating a node joins each arc into it with each arc
 * out of it. That makes a circle through the node one arc shorter, until it has only two, and a
 * clause forbids those. Links that form no circle obey the clauses, if each arc is true only where
 * it must be.
 *
 * Eliminating a node costs a clause for each such pair of arcs, so the nodes should go in their
 * order along the board. New arcs then join only the nodes near one cross-section. */
#ifndef ENCODERS_CNF_ACYCLICITY_H
#define ENCODERS_CNF_ACYCLICITY_H

#include "encoders/cnf/literals.h"

/* `order` lists all the nodes but the root. No link may be two-way, or lead to the root or from a
 * node to itself. */
void write_acyclicity(Clauses *clauses, const Literals *literals, const int *order);

#endif
