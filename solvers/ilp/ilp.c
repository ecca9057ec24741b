/* glp_intopt neither drops rows nor shows the duals of the nodes that it prunes, so the tree is our
 * own. It takes the node with the best bound, and dives from there while that stays promising. */
#include "solvers/ilp/ilp.h"

#include "base/heap.h"
#include "solvers/ilp/branch.h"
#include "solvers/ilp/pool.h"

#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    Model *model;
    const Search *search;
    Proof *proof;
    bool keeps_steps;
    Lp *lp;
    Pool *pool;
    Brancher *brancher;
    Heap open;
    Ints fixings;
    Domain *lasting, *domain; /* the root's, and the current node's */
    Appraisal appraisal, root_appraisal;
    int root_floor; /* the floor under which `lasting` was last narrowed */
    Combination duals;
    double *point;
    bool *values;
    int solves;
} Tree;

typedef enum { NODE_CLOSED, NODE_UNDECIDED, NODE_STOPPED } NodeState;

static int floor_now(const Tree *tree) {
    return tree->search->floor(tree->search->context);
}

static Node *node_at(const Tree *tree, int node) {
    return &tree->proof->nodes.at[node];
}

static void keep_step(Tree *tree, int node, const Combination *combination) {
    Proof *const proof = tree->proof;
    if (!tree->keeps_steps)
        return;
    Combination step = {NEW(proof->arena, Multiple, combination->count), 0, 0};
    int64_t room = APPRAISAL_ROOM;
    for (int i = 0; i < combination->count; i++)
        if (multiple_counts(tree->model->rows, combination->at[i], &room))
            step.at[step.count++] = combination->at[i];
    PUSH(proof->arena, proof->steps, step);
    node_at(tree, node)->step_count++;
}

/* Fixes what the latest appraisal allows, if that is at least `wanted` variables. */
static void tighten(Tree *tree, int node, const Combination *combination, int wanted) {
    const int first = tree->fixings.count;
    appraisal_fixings(tree->arena, &tree->appraisal, tree->model, tree->domain, floor_now(tree),
                      &tree->fixings);
    if (tree->fixings.count - first < wanted) {
        tree->fixings.count = first;
        return;
    }
    for (int i = first; i < tree->fixings.count; i++)
        domain_fix(tree->domain, tree->fixings.at[i]);
    node_at(tree, node)->fixing_count += tree->fixings.count - first;
    const int bound = appraisal_bound(&tree->appraisal, tree->model, tree->domain);
    keep_step(tree, node, combination);
    if (bound < node_at(tree, node)->bound)
        node_at(tree, node)->bound = bound;
    if (node == 0)
        memcpy(tree->lasting, tree->domain, tree->model->variable_count);
}

/* Whether the combination shows that nothing in the node beats the floor. */
static bool closes(Tree *tree, int node, const Combination *combination) {
    appraise(&tree->appraisal, tree->model, tree->domain, combination);
    const int bound = appraisal_bound(&tree->appraisal, tree->model, tree->domain);
    const bool closed = bound <= floor_now(tree);
    if (node == 0 && bound < node_at(tree, 0)->bound) {
        tighten(tree, 0, combination,
                tree->keeps_steps && !closed && tree->solves % 16 ? INT_MAX : 0);
        tree->search->bounded(tree->search->context, node_at(tree, 0)->bound);
    } else if (closed) {
        keep_step(tree, node, combination);
    }
    if (closed)
        node_at(tree, node)->bound = bound;
    return closed;
}

static bool closes_by_ray(Tree *tree, int node) {
    for (int attempt = 0; attempt < 8; attempt++) {
        lp_ray(tree->lp, (attempt % 2 ? -1 : 1) * pow(32, 1 + (attempt >> 1)), tree->arena,
               &tree->duals);
        if (closes(tree, node, &tree->duals))
            return true;
    }
    return false;
}

static double cutoff(const Tree *tree) {
    const Ends *const lasts = &tree->model->ends[LAST_END];
    const int floor = floor_now(tree);
    for (int i = 0; i < lasts->count; i++)
        if (tree->domain[lasts->at[i].variable] != ZERO &&
            strength_needed(&lasts->at[i], floor) == floor + 1)
            return floor + 0.99;
    return floor + 1.99;
}

/* Solves the relaxation; an undecided node has its point and its appraisal. */
static NodeState relax(Tree *tree, int node) {
    LpOutcome outcome = lp_solve(tree->lp, tree->domain, cutoff(tree));
    if (outcome == LP_CUT_OFF) {
        lp_duals(tree->lp, tree->arena, &tree->duals);
        node_at(tree, node)->value = lp_value(tree->lp);
        if (closes(tree, node, &tree->duals))
            return NODE_CLOSED;
        outcome = lp_solve(tree->lp, tree->domain, -DBL_MAX);
    }
    if (outcome == LP_STOPPED || (++tree->solves > tree->search->effort && tree->search->effort))
        return NODE_STOPPED;
    if (outcome == LP_INFEASIBLE) {
        node_at(tree, node)->value = floor_now(tree);
        if (!closes_by_ray(tree, node))
            arena_fail(tree->arena, "an infeasible relaxation could not be confirmed exactly");
        return NODE_CLOSED;
    }
    node_at(tree, node)->value = lp_value(tree->lp);
    lp_point(tree->lp, tree->domain, tree->point);
    lp_duals(tree->lp, tree->arena, &tree->duals);
    return closes(tree, node, &tree->duals) ? NODE_CLOSED : NODE_UNDECIDED;
}

static bool round_point(const Tree *tree) {
    bool whole = true;
    for (int v = 0; v < tree->model->variable_count; v++) {
        tree->values[v] = tree->point[v] > 0.5;
        whole &= fabs(tree->point[v] - tree->values[v]) < WHOLE;
    }
    return whole;
}

/* Looks for a beam at or near the point; returns whether that closed the node. */
static bool guess(Tree *tree, int node, bool is_beam) {
    Model *const model = tree->model;
    const int floor = floor_now(tree);
    if (is_beam || (model->repair && model->repair(model, tree->point, tree->values)))
        search_offer(tree->search, model, tree->values);
    return floor_now(tree) > floor && closes(tree, node, &tree->duals);
}

/* A round of cuts that lowers the value by less than this stalls; a node stands only so many. */
static const double LEAST_GAIN = 0.1;
enum { ROOT_STALLS = 8, NODE_STALLS = 4 };

/* Cuts while that moves the value. */
static NodeState cut_node(Tree *tree, int node) {
    double mark = DBL_MAX;
    for (int stalls = 0;;) {
        const NodeState state = relax(tree, node);
        if (state != NODE_UNDECIDED)
            return state;
        const double value = node_at(tree, node)->value;
        stalls = value < mark - LEAST_GAIN ? 0 : stalls + 1;
        mark = stalls ? mark : value;
        const bool whole = round_point(tree);
        const int cuts = whole || stalls < (node == 0 ? ROOT_STALLS : NODE_STALLS)
                             ? pool_cut(tree->pool, tree->point)
                             : 0;
        if ((whole || cuts == 0 || node == 0) && guess(tree, node, whole && cuts == 0))
            return NODE_CLOSED;
        if (cuts == 0)
            return NODE_UNDECIDED;
    }
}

/* A floor that has risen lets the root's appraisal fix more. */
static void narrow_root(Tree *tree) {
    const int first = tree->fixings.count;
    if (floor_now(tree) == tree->root_floor)
        return;
    tree->root_floor = floor_now(tree);
    appraisal_fixings(tree->arena, &tree->root_appraisal, tree->model, tree->lasting,
                      tree->root_floor, &tree->fixings);
    while (tree->fixings.count > first)
        domain_fix(tree->lasting, tree->fixings.at[--tree->fixings.count]);
}

/* Rebuilds the node's domain; returns false if it contradicts what has since been fixed
 * for good. */
static bool enter(Tree *tree, int node) {
    const int count = tree->model->variable_count;
    narrow_root(tree);
    memcpy(tree->domain, tree->lasting, count);
    for (const Node *at = node_at(tree, node); at->parent >= 0; at = node_at(tree, at->parent)) {
        split_apply(tree->model, node_at(tree, at->parent)->split, at->side, tree->domain);
        for (int i = 0; i < at->fixing_count; i++)
            domain_fix(tree->domain, tree->fixings.at[at->first_fixing + i]);
    }
    node_at(tree, node)->first_fixing = tree->fixings.count;
    node_at(tree, node)->first_step = node == 0 ? 0 : tree->proof->steps.count;
    for (int v = 0; v < count; v++)
        if (tree->lasting[v] != FREE && tree->lasting[v] != tree->domain[v])
            return false;
    return true;
}

static void postpone(Tree *tree, int node) {
    heap_push(tree->arena, &tree->open, -llround(node_at(tree, node)->value * 1024), node);
}

/* Makes two children and returns the one that holds more of the point. */
static int branch(Tree *tree, int node) {
    double share;
    if (!brancher_choose(tree->brancher, tree->domain, tree->point, &node_at(tree, node)->split,
                         &share))
        return node; /* the fixings left one point, which the next solve settles */
    const int first = node_at(tree, node)->first_child = tree->proof->nodes.count;
    for (int side = 0; side < 2; side++) {
        const Node parent = *node_at(tree, node);
        PUSH(tree->proof->arena, tree->proof->nodes,
             (Node){.parent = node,
                    .side = side,
                    .bound = parent.bound,
                    .value = parent.value,
                    .share = side ? 1 - share : share});
    }
    postpone(tree, first + (share < 0.5));
    return first + (share >= 0.5);
}

static void learn(const Tree *tree, int node) {
    const Node *const child = node_at(tree, node);
    if (child->parent >= 0)
        brancher_learn(tree->brancher, node_at(tree, child->parent)->split, child->side,
                       child->share, node_at(tree, child->parent)->value - child->value);
}

static NodeState process(Tree *tree, int node, int *next) {
    if (node_at(tree, node)->bound <= floor_now(tree))
        return NODE_CLOSED;
    if (!enter(tree, node)) {
        node_at(tree, node)->bound = 0;
        return NODE_CLOSED;
    }
    for (*next = node; *next == node;) {
        const NodeState state = cut_node(tree, node);
        learn(tree, node);
        if (state != NODE_UNDECIDED)
            return state;
        tighten(tree, node, &tree->duals, 0);
        if (node == 0)
            appraise(&tree->root_appraisal, tree->model, tree->lasting, &tree->duals);
        *next = branch(tree, node);
    }
    return NODE_UNDECIDED;
}

static int open_bound(const Tree *tree) {
    int bound = 0;
    for (int i = 0; i < tree->open.count; i++)
        if (node_at(tree, tree->open.at[i].item)->bound > bound)
            bound = node_at(tree, tree->open.at[i].item)->bound;
    return bound;
}

/* A dive goes on while its value is in the better half between the floor and the best open node. */
static bool worth_diving(const Tree *tree, int node) {
    const double best = (double)tree->open.at[0].key / -1024;
    return node_at(tree, node)->value >= best - (best - floor_now(tree)) / 2;
}

static void explore(Tree *tree) {
    postpone(tree, 0);
    for (int dives = 0; tree->open.count > 0; dives++) {
        if (dives % (1 + tree->open.count / 256) == 0)
            tree->search->bounded(tree->search->context, open_bound(tree));
        int node = heap_pop(&tree->open).item;
        NodeState state;
        while ((state = process(tree, node, &node)) == NODE_UNDECIDED && worth_diving(tree, node))
            continue;
        if (state != NODE_CLOSED)
            postpone(tree, node);
        if (state == NODE_STOPPED)
            break;
    }
    tree->search->bounded(tree->search->context, open_bound(tree));
}

void ilp_solve(Arena *arena, Model *model, const Search *search, Proof *proof) {
    Arena *const own = arena_nest(arena);
    Proof unkept = {.arena = own};
    Tree tree = {.arena = own,
                 .model = model,
                 .search = search,
                 .proof = proof ? proof : &unkept,
                 .keeps_steps = proof != NULL,
                 .lasting = domain_new(own, model),
                 .domain = domain_new(own, model),
                 .appraisal = appraisal_new(own, model),
                 .root_appraisal = appraisal_new(own, model),
                 .point = NEW(own, double, model->variable_count),
                 .values = NEW(own, bool, model->variable_count)};
    tree.root_appraisal.empty = true;
    PUSH(tree.proof->arena, tree.proof->nodes, (Node){.parent = -1, .bound = INT_MAX});
    if (!closes(&tree, 0, &model->cores) && !search->stopped(search->context)) {
        tree.lp = lp_new(own, model, tree.lasting, search);
        tree.pool = pool_new(own, model, tree.lp);
        tree.brancher = brancher_new(own, model);
        explore(&tree);
    }
    arena_free(own);
}
