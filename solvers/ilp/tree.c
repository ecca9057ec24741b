#include "solvers/ilp/tree.h"

#include "solvers/ilp/split.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

Tree *tree_new(Arena *arena, const BackendInput *input) {
    const Model *const model = input->model;
    Tree *const tree = NEW(arena, Tree, 1);
    *tree = (Tree){.arena = arena,
                   .model = model,
                   .search = input->search,
                   .proof = input->proof ? input->proof : NEW(arena, Proof, 1),
                   .keeps_steps = input->proof != NULL,
                   .root_domain = domain_new(arena, model),
                   .domain = domain_new(arena, model),
                   .dual = dual_bound_new(arena, model),
                   .root_dual = dual_bound_new(arena, model)};
    if (!input->proof)
        tree->proof->arena = arena;
    tree->root_dual.empty = true; /* so that it fixes nothing before it has been computed */
    PUSH(tree->proof->arena, tree->proof->nodes, (Node){.parent = -1, .bound = INT_MAX});
    return tree;
}

/* If the cutoff has risen, the root's dual bound fixes more variables. A proof needs no new step
 * for them, because the checker applies the root's steps under the final cutoff. */
static void update_root_domain(Tree *tree) {
    const int first = tree->fixings.count;
    if (tree_cutoff(tree) == tree->root_cutoff)
        return;
    tree->root_cutoff = tree_cutoff(tree);
    dual_bound_fixings(tree->arena, &tree->root_dual, tree->model, tree->root_domain,
                       tree->root_cutoff, &tree->fixings);
    while (tree->fixings.count > first)
        domain_fix(tree->root_domain, tree->fixings.at[--tree->fixings.count]);
}

/* A node's fixings and steps must each form one range, and other nodes may have added theirs since
 * a visit to it was paused. So that visit's are dropped, with the bound that rests on them. */
static void reset_node(const Tree *tree, Node *node) {
    node->bound = tree_node(tree, node->parent)->bound;
    node->first_fixing = tree->fixings.count;
    node->first_step = tree->proof->steps.count;
    node->fixing_count = node->step_count = 0;
}

/* Applies the splits and fixings on the path to the node. Returns false if one of them has
 * overwritten a value that the root has fixed. */
static bool build_domain(Tree *tree, int node) {
    const int count = tree->model->variable_count;
    memcpy(tree->domain, tree->root_domain, count);
    for (const Node *at = tree_node(tree, node); at->parent >= 0;
         at = tree_node(tree, at->parent)) {
        split_apply(tree->model, tree_node(tree, at->parent)->split, at->side, tree->domain);
        for (int i = 0; i < at->fixing_count; i++)
            domain_fix(tree->domain, tree->fixings.at[at->first_fixing + i]);
    }
    for (int v = 0; v < count; v++)
        if (tree->root_domain[v] != FREE && tree->root_domain[v] != tree->domain[v])
            return false;
    return true;
}

bool tree_enter(Tree *tree, int node) {
    if (tree_node(tree, node)->bound <= tree_cutoff(tree))
        return false;
    update_root_domain(tree);
    if (node != ROOT_NODE)
        reset_node(tree, tree_node(tree, node));
    if (build_domain(tree, node))
        return true;
    tree_node(tree, node)->bound = 0;
    return false;
}

/* Adds the combination to the node's steps, less any multiple that its bound has left out. */
static void record_step(Tree *tree, int node, const Combination *combination) {
    Proof *const proof = tree->proof;
    if (!tree->keeps_steps)
        return;
    Combination step = {NEW(proof->arena, Multiple, combination->count), 0, 0};
    int64_t headroom = COMBINATION_ROOM;
    for (int i = 0; i < combination->count; i++)
        if (multiple_counts(tree->model->rows, combination->at[i], &headroom))
            step.at[step.count++] = combination->at[i];
    PUSH(proof->arena, proof->steps, step);
    tree_node(tree, node)->step_count++;
}

/* The bound is read after the fixing, because an end that is ruled out may lower it. */
static void fix_and_lower_bound(Tree *tree, int node, const Combination *combination) {
    Node *const at = tree_node(tree, node);
    const int first = tree->fixings.count;
    dual_bound_fixings(tree->arena, &tree->dual, tree->model, tree->domain, tree_cutoff(tree),
                       &tree->fixings);
    for (int i = first; i < tree->fixings.count; i++)
        domain_fix(tree->domain, tree->fixings.at[i]);
    at->fixing_count += tree->fixings.count - first;
    const int bound = dual_bound_strength(&tree->dual, tree->model, tree->domain);
    record_step(tree, node, combination);
    at->bound = smaller(at->bound, bound);
    if (node == ROOT_NODE)
        memcpy(tree->root_domain, tree->domain, tree->model->variable_count);
}

bool tree_bound_or_close(Tree *tree, int node, const Combination *combination) {
    dual_bound_compute(&tree->dual, tree->model, tree->domain, combination);
    const int bound = dual_bound_strength(&tree->dual, tree->model, tree->domain);
    const bool closed = bound <= tree_cutoff(tree);
    if (node == ROOT_NODE && bound < tree_node(tree, node)->bound) {
        fix_and_lower_bound(tree, node, combination);
        search_bound_above_cutoff(tree->search, tree_node(tree, node)->bound);
    } else if (closed) {
        record_step(tree, node, combination);
    }
    if (closed)
        tree_node(tree, node)->bound = bound;
    return closed;
}

void tree_tighten(Tree *tree, int node, const Combination *combination) {
    fix_and_lower_bound(tree, node, combination);
    if (node == ROOT_NODE)
        dual_bound_compute(&tree->root_dual, tree->model, tree->root_domain, combination);
}

void tree_split(Tree *tree, int node, Split split, double fraction) {
    Proof *const proof = tree->proof;
    assert(!tree_node(tree, node)->first_child);
    tree_node(tree, node)->split = split;
    tree_node(tree, node)->first_child = proof->nodes.count;
    const Node parent = *tree_node(tree, node);
    for (int side = 0; side < 2; side++)
        PUSH(proof->arena, proof->nodes,
             (Node){.parent = node,
                    .side = side,
                    .bound = parent.bound,
                    .value = parent.value,
                    .distance = side ? 1 - fraction : fraction});
}
