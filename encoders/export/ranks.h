/* Connectivity as clauses. */
#ifndef ENCODERS_EXPORT_RANKS_H
#define ENCODERS_EXPORT_RANKS_H

#include "encoders/cnf/clauses.h"
#include "encoders/model.h"

/* Says that each link in use is reached from the root, in O(links * log nodes) clauses. */
void ranks_connect(Clauses *clauses, const Model *model);

#endif
