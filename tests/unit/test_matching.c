/* The matching against a table over all subsets of nodes, and on a graph of deep blossoms. */
#include "base/random.h"
#include "bounds/matching.h"
#include "support/unit.h"

#include <limits.h>
#include <pthread.h>

enum { MOST_NODES = 13, TRIALS = 6000, IMPOSSIBLE = INT_MIN };

static bool never(void *unused) {
    (void)unused;
    return false;
}

static Matching new_matching(Arena *arena, int node_count, int edge_count,
                             const MatchingEdge *edges, const int *prize) {
    return (Matching){.node_count = node_count,
                      .edge_count = edge_count,
                      .edges = edges,
                      .prize = prize,
                      .stopped = never,
                      .chosen = NEW(arena, bool, edge_count),
                      .potential = NEW(arena, int64_t, node_count)};
}

/* Also checks that each node but the one left over is covered once. */
static int weight_with_prize(Arena *arena, const Matching *matching) {
    int *const covered = NEW(arena, int, matching->node_count);
    int weight = matching->prize[matching->left_over];
    assert_int_not_equal(weight, NO_PRIZE);
    for (int e = 0; e < matching->edge_count; e++)
        if (matching->chosen[e]) {
            weight += matching->edges[e].weight;
            covered[matching->edges[e].ends[0]]++;
            covered[matching->edges[e].ends[1]]++;
        }
    for (int node = 0; node < matching->node_count; node++)
        assert_int_equal(covered[node], node != matching->left_over);
    return weight;
}

/* By subset of the nodes: the weight of its heaviest perfect matching. */
static int *heaviest_by_subset(Arena *arena, const Matching *matching) {
    int *const best = new_ints(arena, 1 << matching->node_count, IMPOSSIBLE);
    best[0] = 0;
    for (int set = 0; set < 1 << matching->node_count; set++)
        for (int e = 0; best[set] != IMPOSSIBLE && e < matching->edge_count; e++) {
            const MatchingEdge *const edge = &matching->edges[e];
            const int pair = 1 << edge->ends[0] | 1 << edge->ends[1];
            if (!(set & pair) && best[set] + edge->weight > best[set | pair])
                best[set | pair] = best[set] + edge->weight;
        }
    return best;
}

static Matching random_graph(Arena *arena, Random *random) {
    const int count = MOST_NODES - random_below(random, 3) * random_below(random, 6);
    const int edge_count = count + random_below(random, 2 * count);
    const int range = 2 << random_below(random, 6);
    MatchingEdge *const edges = NEW(arena, MatchingEdge, edge_count);
    int *const prize = NEW(arena, int, count);
    for (int e = 0; e < edge_count; e++) {
        const int first = random_below(random, count);
        edges[e] = (MatchingEdge){{first, (first + 1 + random_below(random, count - 1)) % count},
                                  range / 4 - random_below(random, range)};
    }
    for (int node = 0; node < count; node++)
        prize[node] = random_below(random, 3) ? random_below(random, range) : NO_PRIZE;
    return new_matching(arena, count, edge_count, edges, prize);
}

static void try_random_graph(Arena *arena, void *random) {
    Matching matching = random_graph(arena, random);
    const int *const best = heaviest_by_subset(arena, &matching);
    const int all = (1 << matching.node_count) - 1;
    int expected = IMPOSSIBLE;
    for (int node = 0; node < matching.node_count; node++) {
        const int without = best[all ^ 1 << node];
        if (without != IMPOSSIBLE && matching.prize[node] != NO_PRIZE &&
            without + matching.prize[node] > expected)
            expected = without + matching.prize[node];
    }
    assert_int_equal(matching_solve(arena, &matching), expected != IMPOSSIBLE);
    if (expected == IMPOSSIBLE)
        return;
    assert_int_equal(weight_with_prize(arena, &matching), expected);
    for (int node = 0; node < matching.node_count; node++)
        if (best[all ^ 1 << node] != IMPOSSIBLE)
            assert_int_equal(matching.potential[node] - matching.potential[matching.left_over],
                             MATCHING_DUAL_SCALE *
                                 (best[all ^ 1 << matching.left_over] - best[all ^ 1 << node]));
}

TEST(weights_and_potentials_are_exact) {
    Random random = {1};
    for (int trial = 0; trial < TRIALS; trial++)
        assert_null(arena_run(try_random_graph, &random));
}

/* Triangles in a chain, each on a corner of the last, so each blossom holds the one before. To
 * leave the last node over, every triangle must use an edge of weight -1. */
static void match_chain(Arena *arena, void *weight) {
    enum { TRIANGLES = 50000, NODES = 2 * TRIANGLES + 1 };
    MatchingEdge *const edges = NEW(arena, MatchingEdge, 3 * TRIANGLES), *edge = edges;
    for (int corner = 0; corner + 1 < NODES; corner += 2) {
        *edge++ = (MatchingEdge){{corner, corner + 1}, -1};
        *edge++ = (MatchingEdge){{corner, corner + 2}, -1};
        *edge++ = (MatchingEdge){{corner + 1, corner + 2}, 0};
    }
    int *const prize = new_ints(arena, NODES, NO_PRIZE);
    prize[NODES - 1] = TRIANGLES + 7;
    Matching matching = new_matching(arena, NODES, 3 * TRIANGLES, edges, prize);
    if (matching_solve(arena, &matching))
        *(int *)weight = weight_with_prize(arena, &matching);
}

static void *run_chain(void *weight) {
    (void)arena_run(match_chain, weight);
    return NULL;
}

TEST(deep_blossoms_need_no_deep_stack) {
    enum { STACK_BYTES = 256 * 1024 };
    pthread_attr_t attributes;
    pthread_t thread;
    int weight = 0;
    pthread_attr_init(&attributes);
    assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_BYTES), 0);
    assert_int_equal(pthread_create(&thread, &attributes, run_chain, &weight), 0);
    pthread_join(thread, NULL);
    pthread_attr_destroy(&attributes);
    assert_int_equal(weight, 7);
}
