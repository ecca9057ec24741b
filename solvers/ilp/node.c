#include "solvers/ilp/node.h"

#include "solvers/ilp/branch.h"
#include "solvers/ilp/pool.h"
#include "solvers/ilp/primal.h"

#include <float.h>
#include <math.h>

/* Cutting has *stalled* while the relaxation's value has not fallen by `least_drop`. A fractional
 * point gets no more cuts after `most_stalls` such rounds in a row. */
typedef struct {
    double least_drop;
    int most_stalls;
} StallLimit;

static const StallLimit AT_ROOT = {0.1, 8}, BELOW_ROOT = {0.2, 2};
/* On a small model a round is cheap, and more rounds halve the tree. */
static const StallLimit BELOW_SMALL_ROOT = {0.05, 4};
/* A model that is large enough for the input to have an `explore` is allowed this many more stalls,
 * because a split costs the most there. */
enum { LARGE_MODEL_STALLS = 3 };
/* Below the root a repair seldom finds a better beam, so only one node in this many tries it. */
enum { NODES_PER_REPAIR = 4 };
/* The model's rematch runs in one stalled round out of this many. */
enum { STALLS_PER_REMATCH = 2 };
/* The simplex may stop early once its value is this far below the next useful strength. */
static const double CUTOFF_MARGIN = 0.01;
/* A dual ray is tried at RAY_LENGTHS lengths, which are the powers of RAY_GROWTH. */
enum { RAY_GROWTH = 32, RAY_LENGTHS = 4 };
/* The search gives up once the simplex has failed on more nodes in a row than this. */
enum { MOST_FAILED_NODES = 32 };
/* A round of bounding, separating and repairing costs a unit of effort for this many variables,
 * and so does a rematch. */
enum { VARIABLES_PER_EFFORT = 3 };

struct NodeSolver {
    Arena *arena;
    BackendInput input;
    Tree *tree;
    Lp *lp;
    CutPool *pool;
    Brancher *brancher;
    Primal *primal;
    double *point;     /* by variable: the relaxation's last optimum */
    double *even;      /* by variable: the point of the model's last rematch */
    Combination duals; /* the multipliers that the simplex last suggested */
    bool *guide;       /* by variable: the best beam; NULL if the input cannot give it */
    int guide_cutoff;  /* the cutoff when the guide was copied */
    int failed_nodes;  /* in a row */
};

NodeSolver *node_solver_new(Arena *arena, const BackendInput *input, Tree *tree) {
    Model *const model = input->model;
    NodeSolver *const solver = NEW(arena, NodeSolver, 1);
    Lp *const lp = lp_new(arena, model, tree->root_domain, input->search);
    *solver =
        (NodeSolver){.arena = arena,
                     .input = *input,
                     .tree = tree,
                     .lp = lp,
                     .pool = pool_new(arena, model, lp, tree->keeps_steps),
                     .brancher = brancher_new(arena, model),
                     .primal = primal_new(arena, input),
                     .point = NEW(arena, double, model->variable_count),
                     .even = NEW(arena, double, model->variable_count),
                     .guide = input->best_beam ? NEW(arena, bool, model->variable_count) : NULL};
    return solver;
}

/* The relaxation breaks ties towards the best beam. That beam is whole and connected, so cuts and
 * splits are then needed only where the point gains by differing from it. */
static void update_guide(NodeSolver *solver) {
    const Search *const search = solver->input.search;
    if (!solver->guide || solver->guide_cutoff == search_cutoff(search))
        return;
    solver->guide_cutoff = search_cutoff(search);
    if (solver->input.best_beam(search->context, solver->guide))
        lp_guide(solver->lp, solver->guide);
}

static bool bound_or_close_by_duals(NodeSolver *solver, int node) {
    tree_node(solver->tree, node)->value = lp_value(solver->lp);
    lp_duals(solver->lp, solver->arena, &solver->duals);
    return tree_bound_or_close(solver->tree, node, &solver->duals);
}

/* The simplex is not believed when it says "infeasible". By Farkas' lemma there is then a ray along
 * which the duals lower the bound without end, so points on that ray are tried, in both directions,
 * until the exact bound of one closes the node. */
static bool close_by_ray(NodeSolver *solver, int node) {
    tree_node(solver->tree, node)->value = tree_cutoff(solver->tree);
    for (int power = 1; power <= RAY_LENGTHS; power++)
        for (int sign = 1; sign >= -1; sign -= 2) {
            lp_ray(solver->lp, sign * pow(RAY_GROWTH, power), solver->arena, &solver->duals);
            if (tree_bound_or_close(solver->tree, node, &solver->duals))
                return true;
        }
    return false;
}

static void count_solve(const NodeSolver *solver) {
    Meter *const meter = solver->input.search->meter;
    solver->tree->lp_solves++;
    meter_count(meter, EM_COUNTER_LP_SOLVES, 1);
    meter->effort += 1 + solver->input.model->variable_count / VARIABLES_PER_EFFORT;
}

/* Solves the relaxation and bounds the node by its duals. If the node stays undecided, `point` and
 * `duals` are those of the relaxation's optimum. */
static NodeOutcome solve_and_bound(NodeSolver *solver, int node) {
    const Tree *const tree = solver->tree;
    if (search_paused(tree->search))
        return NODE_PAUSED;
    update_guide(solver);
    count_solve(solver);
    const int needed = least_strength_needed(tree->model, tree->domain, tree_cutoff(tree));
    LpOutcome outcome = lp_solve(solver->lp, tree->domain, needed - CUTOFF_MARGIN);
    if (outcome == LP_CUT_OFF) {
        if (bound_or_close_by_duals(solver, node))
            return NODE_CLOSED;
        /* The exact bound does not confirm the early stop, so the simplex runs to its end. */
        outcome = lp_solve(solver->lp, tree->domain, -DBL_MAX);
    }
    if (outcome == LP_STOPPED || outcome == LP_FAILED)
        return outcome == LP_STOPPED ? NODE_PAUSED : NODE_FAILED;
    if (outcome == LP_INFEASIBLE)
        return close_by_ray(solver, node) ? NODE_CLOSED : NODE_FAILED;
    lp_point(solver->lp, tree->domain, solver->point);
    return bound_or_close_by_duals(solver, node) ? NODE_CLOSED : NODE_UNDECIDED;
}

/* Offers the point if it is a beam, and else looks for a beam near it. If the cutoff rises, the
 * node is bounded again. Returns whether that has closed it. */
static bool find_beam_and_close(NodeSolver *solver, int node, const double *point, bool is_beam) {
    const int cutoff = tree_cutoff(solver->tree);
    if (is_beam)
        primal_offer_beam(solver->primal, point);
    else
        primal_repair_and_explore(solver->primal, point);
    return tree_cutoff(solver->tree) > cutoff &&
           tree_bound_or_close(solver->tree, node, &solver->duals);
}

/* Gives the relaxation the rows of the model's rematch, and the cuts against the stray loops of its
 * even point. Then looks for a beam near that point. Returns whether that has closed the node. */
static bool rematch_and_close(NodeSolver *solver, int node) {
    Model *const model = solver->input.model;
    const Search *const search = solver->input.search;
    const RelaxedOptimum optimum = {solver->tree->domain, solver->point, &solver->duals,
                                    search->stopped, search->context};
    search->meter->effort += model->variable_count / VARIABLES_PER_EFFORT;
    if (!model->rematch || !model->rematch(model, &optimum, solver->even))
        return false;
    model->separate(model, solver->even);
    pool_add_new_rows(solver->pool);
    return find_beam_and_close(solver, node, solver->even, false);
}

static bool point_is_whole(const NodeSolver *solver) {
    for (int v = 0; v < solver->input.model->variable_count; v++)
        if (fabs(solver->point[v] - (solver->point[v] > 0.5)) >= WHOLE)
            return false;
    return true;
}

static StallLimit stall_limit(const NodeSolver *solver, int node) {
    const StallLimit below = model_is_small(solver->input.model) ? BELOW_SMALL_ROOT : BELOW_ROOT;
    StallLimit limit = node == ROOT_NODE ? AT_ROOT : below;
    limit.most_stalls += solver->input.explore ? LARGE_MODEL_STALLS : 0;
    return limit;
}

/* Below the root every whole point is repaired. A fractional one is repaired only in a node's last
 * round, and only at some nodes. On a large model the relaxation's point is far from any beam, so
 * only the even points are repaired. */
static bool repair_is_due(const NodeSolver *solver, int node, bool whole, bool last_round) {
    return node != ROOT_NODE && !solver->input.explore &&
           (whole || (last_round && node % NODES_PER_REPAIR == 0));
}

/* Runs rounds of solving, cutting and looking for beams, until a round adds no cut. A whole point
 * is cut even after a stall, because it has no fractional variable to split on. */
static NodeOutcome run_cutting_rounds(NodeSolver *solver, int node) {
    const StallLimit limit = stall_limit(solver, node);
    double value_at_last_drop = DBL_MAX;
    for (int stalls = 0;;) {
        const NodeOutcome outcome = solve_and_bound(solver, node);
        if (outcome != NODE_UNDECIDED)
            return outcome;
        const double value = tree_node(solver->tree, node)->value;
        stalls = value < value_at_last_drop - limit.least_drop ? 0 : stalls + 1;
        if (stalls == 0)
            value_at_last_drop = value;
        /* The root looks for a beam before it cuts, as one that closes it saves the cutting. */
        if (node == ROOT_NODE && !solver->input.explore &&
            find_beam_and_close(solver, node, solver->point, false))
            return NODE_CLOSED;
        if (stalls % STALLS_PER_REMATCH == 1 && rematch_and_close(solver, node))
            return NODE_CLOSED;
        const bool whole = point_is_whole(solver);
        const int cuts =
            whole || stalls < limit.most_stalls ? pool_add_cuts(solver->pool, solver->point) : 0;
        meter_count(solver->input.search->meter, EM_COUNTER_CUTS, cuts);
        const bool is_beam = whole && cuts == 0;
        if ((is_beam || repair_is_due(solver, node, whole, cuts == 0)) &&
            find_beam_and_close(solver, node, solver->point, is_beam))
            return NODE_CLOSED;
        if (cuts == 0)
            return NODE_UNDECIDED;
    }
}

/* Returns false if the node's domain has only one point left, and so cannot be split. */
static bool split_at_point(NodeSolver *solver, int node) {
    Tree *const tree = solver->tree;
    Split split;
    if (!brancher_choose(solver->brancher, tree->domain, solver->point, tree_cutoff(tree), &split))
        return false;
    tree_split(tree, node, split, split_fraction(tree->model, split, solver->point));
    return true;
}

/* A node on which the simplex has failed is split at the centre of its domain. Its children keep
 * its bound, which is still true, and the simplex may succeed on them. */
static NodeOutcome split_or_give_up(NodeSolver *solver, int node) {
    const Domain *const domain = solver->tree->domain;
    for (int v = 0; v < solver->input.model->variable_count; v++)
        solver->point[v] = domain[v] == FREE ? 0.5 : domain[v];
    if (++solver->failed_nodes <= MOST_FAILED_NODES && split_at_point(solver, node))
        return NODE_UNDECIDED;
    return NODE_FAILED;
}

static void update_pseudocosts(const NodeSolver *solver, int node) {
    const Node *const child = tree_node(solver->tree, node);
    if (child->parent < 0)
        return;
    const Node *const parent = tree_node(solver->tree, child->parent);
    brancher_learn(solver->brancher, parent->split, child->side, child->distance,
                   parent->value - child->value);
}

NodeOutcome node_solve(NodeSolver *solver, int node) {
    if (!tree_enter(solver->tree, node))
        return NODE_CLOSED;
    meter_count(solver->input.search->meter, EM_COUNTER_NODES, 1);
    /* If the fixings leave only one point, there is no split, and another solve settles it. */
    do {
        const NodeOutcome outcome = run_cutting_rounds(solver, node);
        if (outcome == NODE_PAUSED)
            return outcome;
        if (outcome == NODE_FAILED)
            return split_or_give_up(solver, node);
        solver->failed_nodes = 0;
        update_pseudocosts(solver, node);
        if (outcome == NODE_CLOSED)
            return outcome;
        tree_tighten(solver->tree, node, &solver->duals);
    } while (!split_at_point(solver, node));
    return NODE_UNDECIDED;
}
