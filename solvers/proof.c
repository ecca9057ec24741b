#include "solvers/proof.h"

#include <limits.h>

int proof_bound(const Proof *proof) {
    const Node *const nodes = proof->nodes.at;
    int bound = proof->nodes.count > 0 ? 0 : INT_MAX;
    for (int i = 0; i < proof->nodes.count; i++)
        if (!nodes[i].first_child && nodes[i].bound > bound)
            bound = nodes[i].bound;
    return bound;
}
