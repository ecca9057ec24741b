/* Whatever a heuristic hands back is a beam, by the oracle's tracer, of the length that
 * it claims. */
#include "heuristics/crossover.h"
#include "heuristics/repair.h"
#include "heuristics/splice.h"
#include "heuristics/walk.h"
#include "heuristics/window.h"
#include "search/cases.h"
#include "search/polish.h"
#include "support/puzzle.h"

#include <limits.h>
#include <string.h>

enum { BOARDS = 600, LARGE_BOARDS = 300, POLISHED_BOARDS = 60, ROUNDS = 6, WALK_STEPS = 2000 };

typedef struct {
    int kinds[WIRE_READY + 1], refused;
    int spliced, dropped;
    int missed, changed, turned;
    int gained[2];
} Seen;

static bool *new_wires(const Puzzle *puzzle, const bool *from) {
    bool *const wires = NEW(puzzle->arena, bool, puzzle->graph->wire_count);
    return from ? memcpy(wires, from, puzzle->graph->wire_count) : wires;
}

/* Repairs a random point, on the whole graph or on a window's. */
static bool repair_at_random(Puzzle *puzzle, const Graph *graph, bool *wires) {
    double *const point = NEW(puzzle->arena, double, graph->wire_count);
    const double lean = 0.6 + 2 * random_unit(&puzzle->random);
    for (int w = 0; w < graph->wire_count; w++) {
        point[w] = random_unit(&puzzle->random) * (graph->wires[w].kind == WIRE_INNER ? lean : 1);
        point[w] = point[w] < 1 ? point[w] : 1;
    }
    return beam_repair(puzzle->arena, graph, point, wires, &(int64_t){0});
}

static void check_repair(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    bool *const wires = new_wires(puzzle, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        if (!repair_at_random(puzzle, puzzle->graph, wires)) {
            seen->refused++;
            continue;
        }
        expect_beam(puzzle, wires);
        for (int w = 0; w < puzzle->graph->wire_count; w++)
            seen->kinds[puzzle->graph->wires[w].kind] += wires[w];
    }
}

TEST(repair_gives_a_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_repair, &seen);
    each_large_puzzle(LARGE_BOARDS, check_repair, &seen);
    assert_true(seen.kinds[WIRE_EXIT] > 0 && seen.kinds[WIRE_FLAT] > 0 &&
                seen.kinds[WIRE_STOP] > 0);
    assert_true(seen.refused > 0);
}

/* Walks at random over junctions that nothing uses; adds the loop if it comes back to its start. */
static bool add_stray_loop(Puzzle *puzzle, bool *wires) {
    const Graph *const graph = puzzle->graph;
    bool *const used = NEW(puzzle->arena, bool, graph->sink + 1), *const walk =
                                                                      new_wires(puzzle, wires);
    for (int w = 0; w < graph->wire_count; w++)
        if (wires[w])
            used[graph->wires[w].from] = used[graph->wires[w].to] = true;
    const int start = random_below(&puzzle->random, graph->junction_count);
    for (int step = 0, at = start; step < 24 && !used[start]; step++) {
        const int wire = graph_inner(graph, at, random_below(&puzzle->random, 4));
        if (wire < 0 || walk[wire] || used[wire_far_end(&graph->wires[wire], at)])
            continue;
        walk[wire] = true;
        at = wire_far_end(&graph->wires[wire], at);
        if (at == start) {
            memcpy(wires, walk, graph->wire_count);
            return true;
        }
    }
    return false;
}

static void check_splice(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    bool *const wires = new_wires(puzzle, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        if (!repair_at_random(puzzle, puzzle->graph, wires))
            continue;
        const int before = beam_length(puzzle->graph, wires);
        int loops = 0;
        for (int attempt = 0; attempt < 40; attempt++)
            loops += add_stray_loop(puzzle, wires);
        splice_loops(puzzle->arena, puzzle->graph, wires, &(int64_t){0});
        const int after = expect_beam(puzzle, wires);
        EXPECT(puzzle, loops ? after >= before : after == before);
        seen->spliced += after > before;
        seen->dropped += loops > 0 && after == before;
    }
}

TEST(splicing_leaves_a_beam_that_is_no_shorter) {
    Seen seen = {0};
    each_large_puzzle(LARGE_BOARDS, check_splice, &seen);
    assert_true(seen.spliced > 0 && seen.dropped > 0);
}

static void check_walk(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    bool *const wires = new_wires(puzzle, NULL);
    if (!repair_at_random(puzzle, puzzle->graph, wires))
        return;
    const int before = beam_length(puzzle->graph, wires);
    const uint64_t seed = random_next(&puzzle->random);
    EXPECT(puzzle, !beam_walk(puzzle->arena, puzzle->graph, wires, before, WALK_STEPS, seed));
    const bool gained = beam_walk(puzzle->arena, puzzle->graph, wires, INT_MAX, WALK_STEPS, seed);
    const int after = expect_beam(puzzle, wires);
    EXPECT(puzzle, gained ? after > before : after == before);
    seen->changed += gained;
    seen->missed += after < puzzle->optimum;
}

TEST(a_walk_leaves_a_beam_and_mostly_finds_the_best) {
    Seen small = {0}, large = {0};
    each_puzzle(BOARDS, check_walk, &small);
    assert_true(small.changed > 4 * small.missed);
    each_large_puzzle(LARGE_BOARDS, check_walk, &large);
    assert_true(large.changed > 0);
}

static Ints random_box(Puzzle *puzzle) {
    const int left = random_below(&puzzle->random, 2 * puzzle->board->width) - 3;
    const int top = random_below(&puzzle->random, 2 * puzzle->board->height) - 3;
    const int right = left + 2 + random_below(&puzzle->random, 12);
    const int bottom = top + 2 + random_below(&puzzle->random, 12);
    Ints members = {0};
    for (int j = 0; j < puzzle->graph->junction_count; j++) {
        const Point at = puzzle->graph->junctions[j].centre;
        if (at.x >= left && at.x < right && at.y >= top && at.y < bottom)
            PUSH(puzzle->arena, members, j);
    }
    return members;
}

static void expect_in_order(Puzzle *puzzle, const OrderedBeam *ordered) {
    int node = puzzle->graph->source;
    for (int i = 0; i < ordered->wires.count; i++) {
        const Wire *const wire = &puzzle->graph->wires[ordered->wires.at[i]];
        EXPECT(puzzle, wire->from == node || wire->to == node);
        node = wire_far_end(wire, node);
    }
    EXPECT(puzzle, node == puzzle->graph->sink);
    EXPECT(puzzle, ordered_beam_length(ordered) == expect_beam(puzzle, ordered->beam));
}

/* The window gets a random beam if `changes`, and else keeps its own. */
static void check_window(Puzzle *puzzle, OrderedBeam *ordered, bool changes, Seen *seen) {
    const Graph *const graph = puzzle->graph;
    const bool *const before = new_wires(puzzle, ordered->beam);
    Window window;
    if (!window_cut(puzzle->arena, ordered, random_box(puzzle), &window)) {
        seen->missed++;
        return;
    }
    EXPECT(puzzle, beam_length(window.graph, window.beam) == beam_length(graph, before));
    if (changes && !repair_at_random(puzzle, window.graph, window.beam))
        return;
    window_paste(&window);
    expect_in_order(puzzle, ordered);
    EXPECT(puzzle, ordered_beam_length(ordered) == beam_length(window.graph, window.beam));
    const bool differs = memcmp(ordered->beam, before, graph->wire_count) != 0;
    EXPECT(puzzle, changes || !differs);
    seen->changed += differs;
    for (int w = 0; w < graph->wire_count; w++)
        seen->turned += graph->wires[w].kind == WIRE_ENTRY && before[w] && ordered->beam[w + 1];
}

static void check_windows(Puzzle *puzzle, void *context) {
    bool *const wires = new_wires(puzzle, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        if (!repair_at_random(puzzle, puzzle->graph, wires))
            continue;
        OrderedBeam ordered = ordered_beam_new(puzzle->arena, puzzle->graph, wires);
        for (int i = 0; i <= ROUNDS; i++)
            check_window(puzzle, &ordered, i > 0, context);
    }
}

TEST(a_beam_in_a_window_is_a_beam_in_the_whole) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_windows, &seen);
    each_large_puzzle(LARGE_BOARDS, check_windows, &seen);
    assert_true(seen.missed > 0 && seen.changed > 0 && seen.turned > 0);
}

static void solve_window(Arena *arena, const Polish *polish, const Graph *window,
                         const Search *search, BestBeam best_beam) {
    const CaseSetup setup = {.graph = window, .search = search, .best_beam = best_beam};
    cases_solve(cases_open(arena, &setup), polish->backend);
}

/* Bars ends at random, but not the beam's own. */
static void check_barred_ends(Puzzle *puzzle, void *context) {
    Graph *const graph = puzzle->graph;
    bool *const wires = new_wires(puzzle, NULL), *const barred = new_wires(puzzle, NULL);
    if (!repair_at_random(puzzle, graph, wires))
        return;
    for (int w = 0; w < graph->wire_count; w++)
        barred[w] =
            graph->wires[w].kind != WIRE_INNER && !wires[w] && random_below(&puzzle->random, 3) > 0;
    graph->barred = barred;
    graph->one_way = true;
    Probe *const probe = probe_new(puzzle, beam_length(graph, wires));
    Polish polish = {solve_window, EM_BACKEND_ILP, 2 + random_below(&puzzle->random, 24), {1}};
    *(int *)context += polish_pass(puzzle->arena, &polish, graph, wires, &probe->search) > 0;
    EXPECT(puzzle, beam_avoids(puzzle, &(Beam){.wires = wires}, barred));
    beam_walk(puzzle->arena, graph, wires, INT_MAX, WALK_STEPS, random_next(&puzzle->random));
    EXPECT(puzzle, beam_avoids(puzzle, &(Beam){.wires = wires}, barred));
    if (repair_at_random(puzzle, graph, wires))
        EXPECT(puzzle, beam_avoids(puzzle, &(Beam){.wires = wires}, barred));
}

TEST(repair_polish_and_walk_avoid_barred_ends) {
    int gains = 0;
    each_large_puzzle(POLISHED_BOARDS, check_barred_ends, &gains);
    assert_true(gains > 0);
}

static void check_polish(Puzzle *puzzle, void *context) {
    bool *const start = new_wires(puzzle, NULL);
    if (!repair_at_random(puzzle, puzzle->graph, start))
        return;
    for (int sat = 0; sat < 2; sat++) {
        bool *const wires = new_wires(puzzle, start);
        const int before = beam_length(puzzle->graph, wires);
        Probe *const probe = probe_new(puzzle, before);
        Polish polish = {.solve_window = solve_window,
                         .backend = sat ? EM_BACKEND_SAT : EM_BACKEND_ILP,
                         .junctions = 2 + random_below(&puzzle->random, 24),
                         .random = {random_next(&puzzle->random)}};
        const int gain = polish_pass(puzzle->arena, &polish, puzzle->graph, wires, &probe->search);
        EXPECT(puzzle, gain >= 0 && expect_beam(puzzle, wires) == before + gain);
        EXPECT(puzzle, probe->cutoff == before + gain);
        /* A window's bound says nothing of the whole. */
        EXPECT(puzzle, probe->bound >= puzzle->optimum);
        ((Seen *)context)->gained[sat] += gain > 0;
    }
}

TEST(polishing_never_shortens_a_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS / 2, check_polish, &seen);
    each_large_puzzle(POLISHED_BOARDS, check_polish, &seen);
    assert_true(seen.gained[0] > 0 && seen.gained[1] > 0);
}

static void check_crossover(Puzzle *puzzle, void *context) {
    const Graph *const graph = puzzle->graph;
    bool *const wires = new_wires(puzzle, NULL), *const other = new_wires(puzzle, NULL);
    for (int round = 0; round < ROUNDS; round++) {
        if (!repair_at_random(puzzle, graph, wires) || !repair_at_random(puzzle, graph, other))
            continue;
        const int before = beam_length(graph, wires);
        const bool gained = beam_crossover(puzzle->arena, graph, wires, other, &(int64_t){0});
        const int after = expect_beam(puzzle, wires);
        EXPECT(puzzle, gained ? after > before : after == before);
        ((Seen *)context)->changed += gained && after > beam_length(graph, other);
    }
}

TEST(crossing_two_beams_gives_a_beam_that_may_beat_both) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_crossover, &seen);
    each_large_puzzle(LARGE_BOARDS, check_crossover, &seen);
    assert_true(seen.changed > 0);
}

/* A point that is an optimal beam leads to its strength, unless the window misses part of it. */
static void check_polish_towards(Puzzle *puzzle, void *context) {
    const Beam *const start = random_beam(puzzle), *best = start;
    for (int i = 0; i < puzzle->beams.count; i++)
        best = puzzle->beams.at[i].strength > best->strength ? &puzzle->beams.at[i] : best;
    double *const point = NEW(puzzle->arena, double, puzzle->graph->wire_count);
    for (int w = 0; w < puzzle->graph->wire_count; w++)
        point[w] = best->wires[w];
    bool *const wires = new_wires(puzzle, start->wires);
    Probe *const probe = probe_new(puzzle, start->strength);
    Polish polish = {.solve_window = solve_window, .backend = EM_BACKEND_ILP, .junctions = 1000};
    polish_towards(puzzle->arena, &polish, puzzle->graph, point, wires, &probe->search);
    const int strength = expect_beam(puzzle, wires);
    EXPECT(puzzle, strength >= start->strength && probe->cutoff == strength);
    ((Seen *)context)->gained[strength == puzzle->optimum] += start != best;
}

TEST(polishing_towards_a_point_takes_its_gains) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_polish_towards, &seen);
    assert_true(seen.gained[1] > 4 * seen.gained[0]);
}
