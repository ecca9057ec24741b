/* One thread's branch-and-bound tree: its nodes, their domains and their bounds.
 *
 * Only this file bounds a node or fixes a variable, and it does so in integers (solvers/bound.h).
 * The simplex only suggests the multipliers. Bounds and fixings hold for the beams above the
 * cutoff, and stay true because the cutoff never falls. */
#ifndef SOLVERS_ILP_TREE_H
#define SOLVERS_ILP_TREE_H

#include "solvers/backend.h"
#include "solvers/bound.h"

enum { ROOT_NODE = 0 };

typedef struct {
    Arena *arena;
    const Model *model;
    const Search *search;
    Proof *proof;        /* holds the nodes, even if no proof was asked for */
    bool keeps_steps;    /* a proof was asked for, so it gets the combinations too */
    Ints fixings;        /* of all the nodes, each of which names its own range */
    Domain *root_domain; /* what is fixed here is fixed in every node */
    Domain *domain;      /* of the current node, which is the last that was entered */
    DualBound dual;      /* of the last combination given to tree_bound_or_close */
    DualBound root_dual; /* the root's last, which fixes more whenever the cutoff rises */
    int root_cutoff;     /* the cutoff under which `root_dual` last fixed variables */
} Tree;

/* A tree of one node, the root, which is current and has no bound yet. */
Tree *tree_new(Arena *arena, const BackendInput *input);

/* The pointer is valid until a node is added. */
static inline Node *tree_node(const Tree *tree, int node) {
    return &tree->proof->nodes.at[node];
}

static inline int tree_cutoff(const Tree *tree) {
    return search_cutoff(tree->search);
}

/* Makes the node current and builds its domain. Returns false instead if the node's bound, or what
 * the root has fixed since the node was made, shows that it has no beam above the cutoff. */
bool tree_enter(Tree *tree, int node);

/* The functions that follow need the current node. */

/* Computes the combination's bound for the node. If that is at most the cutoff, closes the node and
 * returns true. At the root, a better bound also fixes variables and is reported to the search. */
bool tree_bound_or_close(Tree *tree, int node, const Combination *combination);
/* Gives the node the bound and the fixings of the last combination, which is passed again. */
void tree_tighten(Tree *tree, int node, const Combination *combination);
/* Gives the node two children, which inherit its bound and its value. `fraction` is how much of
 * the relaxation's point lies on side 1. */
void tree_split(Tree *tree, int node, Split split, double fraction);

#endif
