/* ILP searches that share a tree. They first take turns on one thread, which makes every run the
 * same and lets one be abandoned at a known moment. Then each runs on a thread of its own. */
#include "encoders/trail/trail.h"
#include "solvers/ilp/ilp.h"
#include "solvers/ilp/shared.h"
#include "support/puzzle.h"
#include "unit/sharing.h"

#include <limits.h>
#include <pthread.h>
#include <string.h>

enum { BOARDS = 300, LARGE_BOARDS = 300, SEARCHES = 3, TURNS_PER_EFFORT = 8 };

/* A check that searches which share a tree prove the optimum, and on how many boards they did
 * share. */
typedef struct {
    bool (*prove)(Puzzle *puzzle, int optimum);
    int boards_shared;
} Trial;

/* With no cores and no repair, so that the trees grow. */
static void *open_bare(Arena *arena, const Puzzle *puzzle, const Search *search,
                       SharedTrees *shared_trees) {
    Model *const model = trail_encode(arena, puzzle->graph);
    model->repair = NULL;
    return ilp_open(
        arena, &(BackendInput){.model = model, .search = search, .shared_trees = shared_trees});
}

/* The first search is abandoned once the tree has been started. Returns whether it was started. */
static bool prove_in_turns(Puzzle *puzzle, int optimum) {
    SharedTrees *const shared_trees = shared_trees_new(puzzle->arena);
    Probe *const probe = probe_new(puzzle, 0);
    Arena *arenas[SEARCHES];
    void *trees[SEARCHES];
    for (int i = 0; i < SEARCHES; i++) {
        arenas[i] = arena_nest(puzzle->arena);
        trees[i] = open_bare(arenas[i], puzzle, &probe->search, shared_trees);
    }
    Sharer *const watcher =
        sharer_new(puzzle->arena, shared_trees, trail_encode(puzzle->arena, puzzle->graph));
    bool started = false;
    for (int turn = 0, finished = false; !finished; turn++) {
        const int i = turn % SEARCHES;
        meter_allow(&probe->meter, 1 + turn / TURNS_PER_EFFORT);
        finished = trees[i] && ilp_run(trees[i]);
        EXPECT(puzzle, probe->bound >= optimum);
        started |= sharer_bound(watcher) > 0;
        if (started && i == 0 && trees[0]) {
            arena_free(arenas[0]);
            trees[0] = NULL;
        }
    }
    EXPECT(puzzle, probe->cutoff == optimum && probe->bound == optimum);
    return started;
}

/* What the threads of one search have in common. */
typedef struct {
    const Puzzle *puzzle;
    SharedTrees *shared_trees;
    pthread_mutex_t lock; /* guards `best` and `bound`, and changes to `cutoff` */
    bool *best;
    int bound;
    atomic_int cutoff;
    atomic_bool finished, failed;
} Team;

static bool team_stopped(void *context) {
    return ((const Team *)context)->finished;
}

static int team_cutoff(void *context) {
    return ((const Team *)context)->cutoff;
}

static void team_found(void *context, const Model *model, const bool *values) {
    Team *const team = context;
    pthread_mutex_lock(&team->lock);
    if (model_gain(model, values) > team->cutoff) {
        memcpy(team->best, values, team->puzzle->graph->wire_count);
        team->cutoff = model_gain(model, values);
    }
    pthread_mutex_unlock(&team->lock);
}

static void team_bounded(void *context, int bound) {
    Team *const team = context;
    pthread_mutex_lock(&team->lock);
    team->bound = smaller(team->bound, bound);
    pthread_mutex_unlock(&team->lock);
}

static void search_to_the_end(Arena *arena, void *context) {
    Team *const team = context;
    Meter meter = {.limit = NO_EFFORT_LIMIT};
    const Search search = {team, team_stopped, team_cutoff, team_found, team_bounded, 0, &meter};
    ilp_run(open_bare(arena, team->puzzle, &search, team->shared_trees));
}

static void *run_member(void *context) {
    Team *const team = context;
    if (arena_run(search_to_the_end, team))
        team->failed = true;
    team->finished = true;
    return NULL;
}

/* Returns whether a node went from one thread to another. The least bound that any thread reported
 * must be the optimum, so none was too low. */
static bool prove_on_threads(Puzzle *puzzle, int optimum) {
    Team team = {.puzzle = puzzle,
                 .shared_trees = shared_trees_new(puzzle->arena),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .best = NEW(puzzle->arena, bool, puzzle->graph->wire_count),
                 .bound = INT_MAX};
    pthread_t threads[SEARCHES];
    sharing_begin();
    for (int i = 0; i < SEARCHES; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_member, &team), 0);
    for (int i = 0; i < SEARCHES; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    const Sharing seen = sharing_end();
    EXPECT(puzzle, !team.failed && team.cutoff == optimum && team.bound == optimum);
    EXPECT(puzzle, optimum == 0 || expect_beam(puzzle, team.best) == optimum);
    return seen.shared_nodes > 0;
}

static void check_against_oracle(Puzzle *puzzle, void *context) {
    Trial *const trial = context;
    trial->boards_shared += trial->prove(puzzle, puzzle->optimum);
}

static void check_against_one_search(Puzzle *puzzle, void *context) {
    Trial *const trial = context;
    Probe *const probe = probe_new(puzzle, 0);
    EXPECT(puzzle, ilp_run(open_bare(puzzle->arena, puzzle, &probe->search, NULL)));
    trial->boards_shared += trial->prove(puzzle, probe->cutoff);
}

static void run_trial(Trial trial) {
    each_puzzle(BOARDS, check_against_oracle, &trial);
    each_large_puzzle(LARGE_BOARDS, check_against_one_search, &trial);
    assert_true(trial.boards_shared > 0);
}

TEST(searches_that_take_turns_prove_the_optimum) {
    run_trial((Trial){.prove = prove_in_turns});
}

TEST(searches_on_threads_prove_the_optimum) {
    run_trial((Trial){.prove = prove_on_threads});
}

static void check_abandoned_node(Puzzle *puzzle, void *context) {
    (void)context;
    SharedTrees *const shared_trees = shared_trees_new(puzzle->arena);
    const Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    Arena *const failing = arena_nest(puzzle->arena);
    Sharer *const first = sharer_new(failing, shared_trees, model);
    Sharer *const second = sharer_new(puzzle->arena, shared_trees, model);
    Proof own = {.arena = puzzle->arena}, other = own;
    PUSH(own.arena, own.nodes,
         (Node){.parent = -1, .first_child = 1, .split = {SPLIT_X, LAST_END, 7}});
    PUSH(own.arena, own.nodes, (Node){.side = 0, .bound = 10, .value = 10});
    PUSH(own.arena, own.nodes, (Node){.side = 1, .bound = 20, .value = 20});
    sharer_start(first, &own);
    assert_int_equal(sharer_take(first, &own), 2);
    assert_int_equal(sharer_bound(second), 20);
    assert_true(sharer_best_value(second) == 10);
    arena_free(failing);
    const int taken = sharer_take(second, &other);
    const Node node = other.nodes.at[taken];
    assert_true(node.side == 1 && node.bound == 20 && other.nodes.at[node.parent].split.at == 7);
    sharer_remove_taken(second);
    assert_int_equal(sharer_bound(second), 10);
}

TEST(the_node_of_a_failed_search_is_open_again) {
    each_puzzle(1, check_abandoned_node, NULL);
}
