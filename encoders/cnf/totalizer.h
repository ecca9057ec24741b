/* A totalizer counts true literals in unary, in a binary tree whose nodes each add their two
 * children's counts. Clauses are written only for the counts that are asked for. */
#ifndef ENCODERS_CNF_TOTALIZER_H
#define ENCODERS_CNF_TOTALIZER_H

#include "encoders/cnf/clauses.h"

typedef struct Totalizer Totalizer;

/* `count` must be at least 1. */
Totalizer *totalizer_new(Clauses *clauses, const int *literals, int count);
/* Makes a leaf that holds a number from 0 to `size`. at_least[k] must be true if the number is more
 * than k, and the array must outlive the leaf. A literal that counts three times, for example, is
 * given three times. */
Totalizer *totalizer_leaf(Clauses *clauses, int *at_least, int size);
/* Makes a node that adds the counts of two others. */
Totalizer *totalizer_join(Clauses *clauses, Totalizer *left, Totalizer *right);
/* Defines the outputs up to `count`, or all of them if there are fewer. */
void totalizer_extend(Clauses *clauses, Totalizer *node, int count);
/* Returns a literal that must be true when at least `count` of the inputs are, though it may also
 * be true when fewer are. `count` must be at least 1. Returns 0 if there are not that many
 * inputs. */
int totalizer_at_least(Clauses *clauses, Totalizer *totalizer, int count);

#endif
