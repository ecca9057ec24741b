/* The `ilp` backend: branch and cut. Each file uses only files below it in this list.
 *
 *   ilp           chooses the next node, and reports the bound of the open nodes
 *   shared        lists the open nodes of a tree on which several threads work
 *   node          solves, cuts and splits one node
 *   tree          keeps the nodes with their domains, and their exact bounds
 *   primal        finds beams near a relaxation's point
 *   branch        chooses a node's split
 *   split         says which beams lie on each side of a split
 *   pool          chooses the rows of the relaxation
 *   lp            solves the relaxation, part by part
 *   simplex       solves one part with GLPK's dual simplex
 *   part          chooses the next part
 *   basis         keeps the simplex's state between parts
 *   glpk_session  guards GLPK's environment */
#ifndef SOLVERS_ILP_ILP_H
#define SOLVERS_ILP_ILP_H

#include "solvers/backend.h"

/* These are the `open` and `run` of a Backend. */
void *ilp_open(Arena *arena, const BackendInput *input);
bool ilp_run(void *state);

#endif
