/* The sweep's completion bounds against every beam that the oracle knows, and its two kinds of
 * kernel against each other. The oracle tests of whole solves cover its search. */
#include "solvers/sweep/completions.h"
#include "support/puzzle.h"
#include "support/questions.h"

#include <string.h>

enum { BOARDS = 600, LARGE_BOARDS = 150 };

static Completions *filled(const Puzzle *puzzle, const Frontier *frontier, const Kernels *kernels) {
    Completions *const bounds = completions_new(puzzle->arena, frontier, NO_MIRROR_LIMIT, kernels);
    EXPECT(puzzle, completions_fill(bounds, &probe_new(puzzle, 0)->search));
    return bounds;
}

/* Walks a beam through the steps, and holds what is left of it to the bounds. Returns false for a
 * beam whose reverse is the one that the sweep meets. */
static bool is_bounded(const Puzzle *puzzle, const Completions *bounds, const Beam *beam) {
    const Frontier *const frontier = bounds->frontier;
    const Graph *const graph = puzzle->graph;
    unsigned subset = 0, ends = 0;
    int left = beam->strength, faults = 0;
    for (int i = 0; i < frontier->step_count && left > 0; i++) {
        const Step *const step = &frontier->steps[i];
        const int most =
            subset ? completion_bound(bounds, i, subset, ends, 0) : bounds->layers[i].start;
        const int before = left;
        unsigned opened = 0;
        for (int k = 0; k < step->opened_count; k++)
            opened |= (unsigned)beam->wires[step->opened[k]] << k;
        left -= step_gain(frontier, step, opened);
        for (int w = 0; w < graph->wire_count; w++) {
            const Wire *const wire = &graph->wires[w];
            if (!beam->wires[w] || wire->from != step->junction ||
                (wire->kind == WIRE_INNER && wire->to != wire->from))
                continue;
            if (wire->kind == WIRE_EXIT && !(ends & HAS_ENTRY))
                return false;
            left -= wire->length;
            ends |= wire->kind == WIRE_ENTRY ? HAS_ENTRY : wire_is_last(wire) ? HAS_LAST : 0;
        }
        faults += (subset || left < before) && most < before && (subset || opened || ends);
        subset = step_subset(step, subset, opened);
    }
    EXPECT(puzzle, faults == 0 && left == 0);
    return true;
}

static void check_beams(Puzzle *puzzle, void *context) {
    const Completions *const bounds =
        filled(puzzle, frontier_plan(puzzle->arena, puzzle->graph, NULL), kernels_best());
    int best = 0;
    for (int i = 0; i < puzzle->beams.count; i++)
        if (is_bounded(puzzle, bounds, &puzzle->beams.at[i])) {
            best = larger(best, puzzle->beams.at[i].strength);
            ++*(int *)context;
        }
    EXPECT(puzzle, best == puzzle->optimum);
}

TEST(the_completions_bound_what_is_left_of_every_beam) {
    int beams = 0;
    each_puzzle(BOARDS, check_beams, &beams);
    assert_true(beams > BOARDS);
}

static void check_kernels(Puzzle *puzzle, void *widest) {
    const Frontier *const frontier = frontier_plan(puzzle->arena, puzzle->graph, NULL);
    const Completions *const portable = filled(puzzle, frontier, &PORTABLE_KERNELS);
    const Completions *const quick[] = {filled(puzzle, frontier, kernels_best()),
                                        filled(puzzle, frontier, &VECTOR_KERNELS)};
    for (int i = 0; i < 2 * frontier->step_count; i++)
        EXPECT(puzzle, memcmp(quick[i % 2]->layers[i / 2].losses, portable->layers[i / 2].losses,
                              2 * sizeof(Word) << frontier->steps[i / 2].width) == 0);
    *(int *)widest = larger(*(int *)widest, frontier->width);
}

TEST(all_kernels_fill_the_same_bounds) {
    int widest = 0;
    each_large_puzzle(LARGE_BOARDS, check_kernels, &widest);
    assert_true(widest >= 8);
}

TEST(every_split_sorts_by_its_bit) {
    enum { BITS = 8, SIZE = 1 << BITS };
    const Kernels *const kernels[] = {kernels_best(), &VECTOR_KERNELS, &PORTABLE_KERNELS};
    Word from[SIZE], to[SIZE];
    for (int i = 0; i < SIZE; i++)
        from[i] = (Word)i;
    for (int round = 0; round < 3 * BITS; round++) {
        const int bit = round / 3;
        kernels[round % 3]->split(to, from, SIZE, bit);
        for (int i = 0, next[2] = {0, SIZE / 2}; i < SIZE; i++)
            assert_int_equal(to[next[i >> bit & 1]++], i);
    }
}

TEST(a_wide_board_is_refused_with_its_width) {
    em_board *board = NULL;
    em_result *result = NULL;
    em_error error;
    em_options *const options = to_options((Request){.backend = EM_BACKEND_SWEEP});
    assert_int_equal(em_board_generate("open", 30, 40, 1, &board, NULL), EM_OK);
    assert_int_equal(em_solve(board, options, &result, &error), EM_ERROR_ARGUMENT);
    assert_non_null(strstr(error.message, "its width is 31 wires"));
    assert_null(result);
    em_options_free(options);
    em_board_free(board);
}

TEST(the_sweep_and_sat_agree_on_long_boards) {
    for (int seed = 1; seed <= 3; seed++) {
        em_board *board = NULL;
        int optimum[2];
        assert_int_equal(
            em_board_generate("dense", seed % 2 ? 5 : 200, seed % 2 ? 200 : 5, seed, &board, NULL),
            EM_OK);
        for (int sweep = 0; sweep < 2; sweep++) {
            em_result *result = NULL;
            em_options *const options =
                to_options((Request){.backend = sweep ? EM_BACKEND_SWEEP : EM_BACKEND_SAT});
            assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
            assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
            assert_int_equal(em_result_counter(result, EM_COUNTER_STATES) > 0, sweep);
            optimum[sweep] = em_result_strength(result);
            em_result_free(result);
            em_options_free(options);
        }
        assert_int_equal(optimum[0], optimum[1]);
        em_board_free(board);
    }
}

/* The board's fixed mirrors make wires so long that a loss does not fit in 16 bits. */
TEST(the_sweep_and_sat_agree_where_losses_are_wide) {
    em_board *const board = board_from_set("slow/long-tails.txt");
    em_result *const swept =
        answer_question(board, (Request){.backend = EM_BACKEND_SWEEP}, (Question){0});
    em_result *const by_sat =
        answer_question(board, (Request){.backend = EM_BACKEND_SAT}, (Question){0});
    assert_int_equal(em_result_status(swept), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_strength(swept), em_result_strength(by_sat));
    assert_true(em_result_strength(swept) > UINT16_MAX);
    em_result_free(swept);
    em_result_free(by_sat);
    em_board_free(board);
}
