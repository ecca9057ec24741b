/* The work at one node of the tree: solve its relaxation, add cuts and look for beams, until the
 * node is closed or the cuts stop helping and it is split. */
#ifndef SOLVERS_ILP_NODE_H
#define SOLVERS_ILP_NODE_H

#include "solvers/ilp/tree.h"

typedef struct NodeSolver NodeSolver;

typedef enum {
    NODE_CLOSED,    /* it has no beam above the cutoff */
    NODE_UNDECIDED, /* it may have one; node_solve has then given it two children */
    NODE_PAUSED,    /* the search has paused; the node is still open */
    NODE_FAILED     /* the simplex keeps failing; the node is still open */
} NodeOutcome;

/* One relaxation, with its cuts, serves all the nodes of the tree. */
NodeSolver *node_solver_new(Arena *arena, const BackendInput *input, Tree *tree);
NodeOutcome node_solve(NodeSolver *solver, int node);

#endif
