/* Solves on several threads. Each test also asserts that the threads took part (see sharing.h), as
 * the presolve or the sweep settles most boards before a second thread is started. CI runs this
 * suite under ThreadSanitizer too. */
#include "search/threads.h"
#include "support/optima.h"
#include "support/solving.h"
#include "support/unit.h"
#include "unit/sharing.h"

#include <sched.h>
#include <stdlib.h>
#include <string.h>

/* Of the boards of the last expect_optima, how many had two threads in the ILP, two in SAT, one in
 * each, and a node that went from one thread to another. */
static struct { int two_in_ilp, two_in_sat, one_in_each, shared_a_node; } boards;

static void solve_and_count(const KnownBoard *known, const void *request) {
    sharing_begin();
    expect_optimum(&known->board, *(const Request *)request, known->optimum);
    const Sharing seen = sharing_end();
    boards.two_in_ilp += seen.ilp_threads >= 2;
    boards.two_in_sat += seen.sat_threads >= 2;
    boards.one_in_each += seen.ilp_threads >= 1 && seen.sat_threads >= 1;
    boards.shared_a_node += seen.shared_nodes > 0;
}

static void expect_optima(const char *prefix, int count, Request request) {
    boards.two_in_ilp = boards.two_in_sat = boards.one_in_each = boards.shared_a_node = 0;
    each_known_board(prefix, count, solve_and_count, &request);
}

/* Without presolve, nothing but the backend can settle a board. */
TEST(ilp_threads_share_the_nodes_of_one_tree) {
    expect_optima("hard/", 8, (Request){.threads = 3, .backend = EM_BACKEND_ILP, .bare = true});
    assert_int_equal(boards.two_in_ilp, 8);
    assert_true(boards.shared_a_node > 0);
}

/* The presolve divides a board into cases, and each case has a tree of its own. On this board
 * one thread needs over a hundred nodes, so no lucky beam can close a root first. */
TEST(ilp_threads_share_the_nodes_of_each_case) {
    const Request request = {.threads = 2, .backend = EM_BACKEND_ILP};
    expect_optima("narrow/evolved-1", 1, request);
    assert_int_equal(boards.shared_a_node, 1);
    expect_optima("hard/", 8, request);
    assert_true(boards.two_in_ilp > 0);
}

TEST(sat_threads_prove_the_recorded_optima) {
    expect_optima("hard/", 8, (Request){.threads = 3, .backend = EM_BACKEND_SAT});
    assert_true(boards.two_in_sat > 0);
}

/* `flow` keeps the sweep out of it. */
TEST(auto_runs_each_backend_on_a_thread) {
    expect_optima("hard/", 8, (Request){.threads = 2, .encoding = EM_ENCODING_FLOW});
    assert_true(boards.one_in_each > 0);
}

TEST(threads_settle_the_edge_cases) {
    expect_optima("edge/", 15, (Request){.threads = 4, .encoding = EM_ENCODING_FLOW, .bare = true});
    assert_true(boards.two_in_ilp + boards.two_in_sat + boards.one_in_each > 0);
}

static Sharing expect_large_optimum(const char *path, Request request, int optimum) {
    em_board *const board = board_from_set(path);
    em_result *result = NULL;
    em_options *const options = to_options(request);
    sharing_begin();
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    const Sharing seen = sharing_end();
    assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_strength(result), optimum);
    em_result_free(result);
    em_options_free(options);
    em_board_free(board);
    return seen;
}

/* These boards are so large that the second thread polishes the beam before it opens a backend.
 * The optima are those of optima.tsv. */
TEST(polishing_threads_reach_the_optimum) {
    const Request automatic = {.threads = 2}, by_sat = {.threads = 2, .backend = EM_BACKEND_SAT};
    assert_int_equal(expect_large_optimum("50x50/cross.txt", automatic, 8995).ilp_threads, 2);
    assert_int_equal(expect_large_optimum("50x50/checker.txt", by_sat, 9212).sat_threads, 2);
}

TEST(threads_prove_a_target_unreachable) {
    const KnownBoard known = known_board("hard/1");
    const Request request = {
        .threads = 2, .backend = EM_BACKEND_ILP, .bare = true, .target = known.optimum + 1};
    sharing_begin();
    expect_optimum(&known.board, request, known.optimum);
    assert_int_equal(sharing_end().ilp_threads, 2);
}

typedef struct {
    int given, *seen;
} Handover;

static Incumbent failing;

static void read_once_over(Arena *arena, void *context, int index) {
    (void)arena, (void)index;
    while (!failing.over)
        sched_yield();
    const Handover *const handover = context;
    *handover->seen = handover->given;
}

/* The change stands for whatever overwrites a stack frame that the failure has left. */
static void start_and_fail(Arena *arena, void *context) {
    threads_start(arena, &failing, 1, read_once_over, context, sizeof(Handover));
    ((Handover *)context)->given = 0;
    arena_fail(arena, OUT_OF_MEMORY);
}

TEST(a_thread_keeps_its_context_when_the_first_one_fails) {
    em_board *const board = board_from_set("statement/example.txt");
    const em_options options = options_default();
    const Problem problem = problem_of(board, &options);
    int seen = 0;
    assert_true(incumbent_open(&failing, &problem, &options));
    assert_ptr_equal(arena_run(start_and_fail, &(Handover){7, &seen}), OUT_OF_MEMORY);
    assert_int_equal(seen, 7);
    incumbent_release(&failing);
    em_board_free(board);
}
