/* Writes a linear row as clauses. */
#ifndef ENCODERS_CNF_ROW_CLAUSES_H
#define ENCODERS_CNF_ROW_CLAUSES_H

#include "encoders/cnf/literals.h"

/* Adds clauses that are equivalent to the row. It must be short, or have only coefficients of 1 and
 * -1, since any other row could need very many clauses. */
void clauses_row(Clauses *clauses, const Literals *literals, int row);

#endif
