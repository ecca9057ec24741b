/* The matching against LEMON's on large graphs, and whole solves with a faulty matching. */
#include "base/numbers.h"
#include "board/generate.h"
#include "bounds/matching.h"
#include "shim.h"
#include "support/puzzle.h"
#include "support/solving.h"

#include <string.h>

bool __real_matching_solve(Arena *arena, Matching *matching);
bool __wrap_matching_solve(Arena *arena, Matching *matching);

/* What the solver gets when it calls matching_solve. Each test sets it. */
static bool (*stand_in)(Arena *arena, Matching *matching);

bool __wrap_matching_solve(Arena *arena, Matching *matching) {
    return stand_in(arena, matching);
}

/* ---- Against LEMON ---- */

static struct { int matched, unmatchable, most_nodes; } seen;

/* LEMON matches every node, so one more node takes the one left over, and pays its prize. */
static bool heaviest_by_lemon(Arena *arena, const Matching *matching, int64_t *weight) {
    VECTOR(LemonEdge) edges = {0};
    for (int e = 0; e < matching->edge_count; e++) {
        const MatchingEdge edge = matching->edges[e];
        PUSH(arena, edges, (LemonEdge){edge.ends[0], edge.ends[1], edge.weight});
    }
    for (int node = 0; node < matching->node_count; node++)
        if (matching->prize[node] != NO_PRIZE)
            PUSH(arena, edges, (LemonEdge){node, matching->node_count, matching->prize[node]});
    return lemon_heaviest(matching->node_count + 1, edges.at, edges.count, weight);
}

static void expect_matching_of_weight(Arena *arena, const Matching *matching, int64_t expected) {
    int *const covered = NEW(arena, int, matching->node_count);
    int64_t weight = matching->prize[matching->left_over];
    assert_int_not_equal(weight, NO_PRIZE);
    for (int e = 0; e < matching->edge_count; e++)
        if (matching->chosen[e]) {
            weight += matching->edges[e].weight;
            covered[matching->edges[e].ends[0]]++;
            covered[matching->edges[e].ends[1]]++;
        }
    for (int node = 0; node < matching->node_count; node++)
        assert_int_equal(covered[node], node != matching->left_over);
    assert_int_equal(weight, expected);
}

static bool match_and_compare(Arena *arena, Matching *matching) {
    int64_t expected = 0;
    const bool exists = heaviest_by_lemon(arena, matching, &expected);
    assert_int_equal(__real_matching_solve(arena, matching), exists);
    if (exists)
        expect_matching_of_weight(arena, matching, expected);
    seen.matched += exists;
    seen.unmatchable += !exists;
    seen.most_nodes = larger(seen.most_nodes, matching->node_count);
    return exists;
}

static bool never(void *unused) {
    (void)unused;
    return false;
}

/* An edge spans at most `reach` nodes. A short reach makes many small odd cycles, and a small range
 * of weights makes many ties. Most graphs hold a path through all nodes, and so have a matching. */
static void match_random_graph(Arena *arena, void *random) {
    const int count = 2 * (50 + random_below(random, 500)) + 1;
    const int reach = 2 << random_below(random, 6), range = 2 << random_below(random, 16);
    const int path = random_below(random, 4) ? count : 0;
    const int edge_count = path + count * (1 + random_below(random, 3));
    MatchingEdge *const edges = NEW(arena, MatchingEdge, edge_count);
    for (int e = 0; e < edge_count; e++) {
        const int first = e < path ? e : random_below(random, count);
        const int span = e < path ? 1 : 1 + random_below(random, reach);
        edges[e] = (MatchingEdge){{first, (first + span) % count},
                                  range / 4 - random_below(random, range)};
    }
    int *const prize = NEW(arena, int, count);
    for (int node = 0; node < count; node++)
        prize[node] = random_below(random, 3) ? random_below(random, range) : NO_PRIZE;
    match_and_compare(arena, &(Matching){.node_count = count,
                                         .edge_count = edge_count,
                                         .edges = edges,
                                         .prize = prize,
                                         .stopped = never,
                                         .chosen = NEW(arena, bool, edge_count),
                                         .potential = NEW(arena, int64_t, count)});
}

TEST(random_graphs_weigh_what_lemon_says) {
    Random random = {1};
    memset(&seen, 0, sizeof seen);
    for (int trial = 0; trial < 100; trial++)
        assert_null(arena_run(match_random_graph, &random));
    assert_true(seen.matched > 50 && seen.unmatchable > 0);
}

static void match_board(Arena *arena, void *board) {
    const Graph *const graph = graph_contract(arena, board, false);
    Relaxation *const relaxation =
        relaxation_new(arena, graph, graph_barred(arena, graph), &(Ints){0});
    assert_true(relaxation->bound == 0 || relaxation_match(relaxation, never, NULL));
}

TEST(graphs_of_boards_weigh_what_lemon_says) {
    static const int SIDES[] = {20, 35, 50};
    stand_in = match_and_compare;
    memset(&seen, 0, sizeof seen);
    for (int family = 0; family < FAMILY_COUNT; family++)
        for (size_t i = 0; i < sizeof SIDES / sizeof *SIDES; i++) {
            em_board *board = NULL;
            assert_int_equal(
                em_board_generate(FAMILY_NAMES[family], SIDES[i], SIDES[i], i, &board, NULL),
                EM_OK);
            assert_null(arena_run(match_board, board));
            em_board_free(board);
        }
    assert_true(seen.matched > 2 * FAMILY_COUNT && seen.most_nodes > 5000);
}

/* ---- With a fault ---- */

/* Solves a graph with wrong weights. The matching and its duals then agree with each other, as they
 * would after a fault in the reduction, but the matching need not be the heaviest. */
static bool match_with_wrong_weights(Arena *arena, Matching *matching) {
    MatchingEdge *const edges = NEW(arena, MatchingEdge, matching->edge_count);
    for (int e = 0; e < matching->edge_count; e++) {
        edges[e] = matching->edges[e];
        edges[e].weight *= e % 3 ? 1 : -1;
    }
    matching->edges = edges;
    return __real_matching_solve(arena, matching);
}

/* The solve must either find the optimum, or report the fault and keep a true bound. */
static void solve_with_fault(Puzzle *puzzle, void *reported) {
    const int optimum = larger(puzzle->optimum, puzzle->graph->ready_length);
    em_options *const options = to_options((Request){.backend = EM_BACKEND_ILP});
    em_result *result = NULL;
    em_error error;
    const em_code code = em_solve(puzzle->board, options, &result, &error);
    if (code == EM_OK) {
        EXPECT(puzzle, em_result_strength(result) == optimum && em_result_bound(result) == optimum);
    } else {
        EXPECT(puzzle, code == EM_ERROR_INTERNAL && strstr(error.message, "matching's duals"));
        EXPECT(puzzle, em_result_bound(result) >= optimum);
        ++*(int *)reported;
    }
    em_result_free(result);
    em_options_free(options);
}

TEST(a_faulty_matching_is_reported_and_gives_no_bound) {
    enum { BOARDS = 200 };
    int reported = 0;
    stand_in = match_with_wrong_weights;
    each_puzzle(BOARDS, solve_with_fault, &reported);
    assert_true(reported > BOARDS / 4);
}
