/* The order of the nodes. The search takes the open node whose relaxation has the best value, and
 * dives from it: it goes on with one child of each split and leaves the other open.
 *
 * A split divides a node's beams between its two children, and a node is closed only by an exact
 * bound (tree.h). So every beam above the cutoff lies in an open node, and the greatest bound of
 * the open nodes is true, whatever the simplex does.
 *
 * GLPK's own tree search, glp_intopt, is not used, because it neither drops rows nor shows the
 * duals of the nodes that it prunes. */
#include "solvers/ilp/ilp.h"

#include "base/heap.h"
#include "solvers/ilp/node.h"
#include "solvers/ilp/shared.h"

#include <math.h>
#include <time.h>

/* The heap's keys are integers, so a node's value is multiplied by this and rounded. */
enum { KEYS_PER_UNIT = 1024 };
/* Reporting the bound reads every open node, so one more dive passes between two reports for each
 * this many open nodes. */
enum { NODES_PER_REPORT = 256 };
/* A thread that finds every shared node taken looks again after this many microseconds. */
enum { IDLE_MICROSECONDS = 500 };

typedef struct {
    Arena *arena;
    BackendInput input;
    const Search *search;
    Tree *tree;
    NodeSolver *solver; /* NULL until there is something to search */
    Heap open;          /* the open nodes, the best value first; with a sharer, only the root */
    Sharer *sharer; /* NULL unless the open nodes below the root are shared with other threads */
    int dives;
} IlpSearch;

/* Every thread solves the root for itself, and turns to the shared nodes once it has split it. */
static bool uses_shared_nodes(const IlpSearch *ilp) {
    return ilp->sharer && tree_node(ilp->tree, ROOT_NODE)->first_child;
}

static void add_open_node(IlpSearch *ilp, int node) {
    const double value = tree_node(ilp->tree, node)->value;
    if (uses_shared_nodes(ilp))
        sharer_add(ilp->sharer, ilp->tree->proof, node);
    else
        heap_push(ilp->arena, &ilp->open, -llround(value * KEYS_PER_UNIT), node);
}

static bool has_open_nodes(const IlpSearch *ilp) {
    return uses_shared_nodes(ilp) ? sharer_bound(ilp->sharer) > search_cutoff(ilp->search)
                                  : ilp->open.count > 0;
}

/* This is called only between dives: during one, the node in hand is missing from the heap. */
static void report_bound(const IlpSearch *ilp) {
    int bound = uses_shared_nodes(ilp) ? sharer_bound(ilp->sharer) : 0;
    for (int i = 0; i < ilp->open.count; i++)
        bound = larger(bound, tree_node(ilp->tree, ilp->open.at[i].item)->bound);
    search_bound_above_cutoff(ilp->search, bound);
}

/* A dive goes on while its node's value is nearer to the best open value than to the cutoff. */
static bool worth_diving(const IlpSearch *ilp, int node) {
    const double best = uses_shared_nodes(ilp) ? sharer_best_value(ilp->sharer)
                                               : (double)ilp->open.at[0].key / -KEYS_PER_UNIT;
    return tree_node(ilp->tree, node)->value >= best - (best - search_cutoff(ilp->search)) / 2;
}

/* Solves the node, then the child that lies nearer to its relaxation's point, and so on. Every node
 * that is neither closed nor split is left open. Returns the outcome of the last node solved. */
static NodeOutcome dive(IlpSearch *ilp, int node) {
    NodeOutcome outcome;
    while ((outcome = node_solve(ilp->solver, node)) == NODE_UNDECIDED) {
        if (ilp->sharer && node == ROOT_NODE) {
            sharer_start(ilp->sharer, ilp->tree->proof);
            return outcome;
        }
        const int first_child = tree_node(ilp->tree, node)->first_child;
        const int nearer_side = tree_node(ilp->tree, first_child)->distance >= 0.5;
        add_open_node(ilp, first_child + !nearer_side);
        node = first_child + nearer_side;
        if (!worth_diving(ilp, node))
            break;
    }
    if (outcome != NODE_CLOSED)
        add_open_node(ilp, node);
    return outcome;
}

/* Waiting counts as effort, so that the backend pauses and the thread can do other work. */
static NodeOutcome wait_for_shared_node(const IlpSearch *ilp) {
    nanosleep(&(struct timespec){.tv_nsec = IDLE_MICROSECONDS * 1000L}, NULL);
    ilp->search->meter->effort += IDLE_MICROSECONDS;
    return search_paused(ilp->search) ? NODE_PAUSED : NODE_UNDECIDED;
}

static NodeOutcome dive_from_best_node(IlpSearch *ilp) {
    if (!uses_shared_nodes(ilp))
        return dive(ilp, heap_pop(&ilp->open).item);
    const int node = sharer_take(ilp->sharer, ilp->tree->proof);
    if (node < 0)
        return wait_for_shared_node(ilp);
    const NodeOutcome outcome = dive(ilp, node);
    sharer_remove_taken(ilp->sharer);
    return outcome;
}

static void open_root(IlpSearch *ilp) {
    ilp->solver = node_solver_new(ilp->arena, &ilp->input, ilp->tree);
    if (ilp->input.shared_trees)
        ilp->sharer = sharer_new(ilp->arena, ilp->input.shared_trees, ilp->input.model);
    add_open_node(ilp, ROOT_NODE);
}

bool ilp_run(void *state) {
    IlpSearch *const ilp = state;
    if (!ilp->solver && tree_node(ilp->tree, ROOT_NODE)->bound > search_cutoff(ilp->search))
        open_root(ilp);
    NodeOutcome last = NODE_CLOSED;
    while (has_open_nodes(ilp) && last != NODE_PAUSED && last != NODE_FAILED) {
        if (ilp->dives++ % (1 + ilp->open.count / NODES_PER_REPORT) == 0)
            report_bound(ilp);
        last = dive_from_best_node(ilp);
    }
    report_bound(ilp);
    return last != NODE_PAUSED;
}

void *ilp_open(Arena *arena, const BackendInput *input) {
    IlpSearch *const ilp = NEW(arena, IlpSearch, 1);
    *ilp = (IlpSearch){
        .arena = arena, .input = *input, .search = input->search, .tree = tree_new(arena, input)};
    /* The model's known cores give the root its first bound, and may close it without a solve. */
    tree_bound_or_close(ilp->tree, ROOT_NODE, &input->model->cores);
    return ilp;
}
