#include "solvers/ilp/node.h"

#include "solvers/ilp/branch.h"
#include "solvers/ilp/pool.h"
#include "solvers/ilp/primal.h"

#include <float.h>
#include <math.h>

/* Cutting has *stalled* while the relaxation's value has fallen neither by LEAST_DROP nor by
 * LEAST_FRACTION of its distance from the cutoff. A fractional point gets no more cuts after so
 * many such rounds in a row. */
static const double LEAST_DROP = 0.1, LEAST_FRACTION = 0.1;
enum { STALLS_AT_ROOT = 8, STALLS_BELOW_ROOT = 1 };
/* The simplex may stop early once its value is this far below the next useful strength. */
static const double CUTOFF_MARGIN = 0.01;
/* A dual ray is tried at RAY_LENGTHS lengths, which are the powers of RAY_GROWTH. */
enum { RAY_GROWTH = 32, RAY_LENGTHS = 4 };
/* The search gives up once the simplex has failed on more nodes in a row than this. */
enum { MOST_FAILED_NODES = 32 };
/* A unit of effort is the work on so many variables: in reading a solution and bounding by it, in
 * a separation, and in a rematch. */
enum { BOUNDED_PER_EFFORT = 30, SEPARATED_PER_EFFORT = 8, REMATCHED_PER_EFFORT = 1 };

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
    /* A node that was paused goes on with these, if it is the next to be solved. */
    int paused_node, stalls;
    double value_at_last_drop;
};

NodeSolver *node_solver_new(Arena *arena, const BackendInput *input, Tree *tree) {
    Model *const model = input->model;
    NodeSolver *const solver = NEW(arena, NodeSolver, 1);
    Lp *const lp = lp_new(arena, model, tree->root_domain, input->search);
    *solver =
        (NodeSolver){.arena = arena,
                     .input = *input,
                     .tree = tree,
                     .paused_node = -1,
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
    meter_count(meter, EM_COUNTER_LP_SOLVES, 1);
    meter->effort += 1 + solver->input.model->variable_count / BOUNDED_PER_EFFORT;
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
    if (outcome == LP_PAUSED || outcome == LP_FAILED)
        return outcome == LP_PAUSED ? NODE_PAUSED : NODE_FAILED;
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

/* Returns whether there is a new even point. */
static bool rematch(NodeSolver *solver) {
    Model *const model = solver->input.model;
    const Search *const search = solver->input.search;
    const RelaxedOptimum optimum = {solver->tree->domain, solver->point, &solver->duals,
                                    search->stopped, search->context};
    if (!model->rematch)
        return false;
    search->meter->effort += model->variable_count / REMATCHED_PER_EFFORT;
    return model->rematch(model, &optimum, solver->even);
}

/* Gives the relaxation the rows of any rematch, and searches for cuts unless the point violates
 * some of those. Returns how many new rows it violates. */
static int add_cuts(NodeSolver *solver) {
    Meter *const meter = solver->input.search->meter;
    int cuts = pool_add_new_rows(solver->pool);
    if (cuts == 0) {
        meter->effort += solver->input.model->variable_count / SEPARATED_PER_EFFORT;
        cuts = pool_add_cuts(solver->pool, solver->point);
    }
    meter_count(meter, EM_COUNTER_CUTS, cuts);
    return cuts;
}

static bool point_is_whole(const NodeSolver *solver) {
    for (int v = 0; v < solver->input.model->variable_count; v++)
        if (fabs(solver->point[v] - (solver->point[v] > 0.5)) >= WHOLE)
            return false;
    return true;
}

/* Runs rounds of solving, cutting and looking for beams, until they stall or a round adds no cut. A
 * whole point is cut even after a stall, because it has no fractional variable to split on. */
static NodeOutcome run_cutting_rounds(NodeSolver *solver, int node) {
    const int most_stalls = node == ROOT_NODE ? STALLS_AT_ROOT : STALLS_BELOW_ROOT;
    if (node != solver->paused_node)
        solver->value_at_last_drop = DBL_MAX;
    for (;;) {
        const NodeOutcome outcome = solve_and_bound(solver, node);
        if (outcome != NODE_UNDECIDED)
            return outcome;
        const double value = tree_node(solver->tree, node)->value;
        const double least = fmax(LEAST_DROP, LEAST_FRACTION * (value - tree_cutoff(solver->tree)));
        solver->stalls = value < solver->value_at_last_drop - least ? 0 : solver->stalls + 1;
        if (solver->stalls == 0)
            solver->value_at_last_drop = value;
        const bool whole = point_is_whole(solver);
        if (!whole && solver->stalls >= most_stalls)
            return NODE_UNDECIDED;
        const bool has_even = rematch(solver);
        const int cuts = add_cuts(solver);
        const bool is_beam = whole && cuts == 0;
        if (find_beam_and_close(solver, node, has_even && !is_beam ? solver->even : solver->point,
                                is_beam))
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
        solver->paused_node = outcome == NODE_PAUSED ? node : -1;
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
