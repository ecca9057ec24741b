/* What the order of a solve promises: a limit on mirrors costs nothing unless it binds, and a solve
 * that is stopped at any stage has a beam and a true bound. */
#include "support/optima.h"
#include "support/pairs.h"
#include "support/questions.h"

#include <string.h>

enum { FIRST_SEED = 700000, BOARDS = 1500 };

/* Frees the options. */
static em_result *solved(const em_board *board, em_options *options) {
    em_result *result = NULL;
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    em_options_free(options);
    return result;
}

TEST_CASES(a_limit_that_the_optimum_obeys_adds_no_work,
           BOTH_BACKENDS(a_limit_that_the_optimum_obeys_adds_no_work),
           PAIR_TEST(a_limit_that_the_optimum_obeys_adds_no_work, AUTO, TRAIL)) {
    em_board *const board = board_from_set("slow/max-mirrors.txt");
    em_result *const plain = answer_question(board, request_of(state), (Question){0});
    const int limits[] = {em_result_mirrors(plain), 89, 180}; /* it has 90 free cells */
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
        em_result *const limited = answer_question(
            board, request_of(state), (Question){.has_limit = true, .mirrors = limits[i]});
        assert_int_equal(em_result_status(limited), EM_STATUS_OPTIMAL);
        assert_int_equal(em_result_strength(limited), em_result_strength(plain));
        for (em_counter counter = EM_COUNTER_SAT_CALLS; em_counter_name(counter); counter++)
            assert_int_equal(em_result_counter(limited, counter),
                             em_result_counter(plain, counter));
        em_result_free(limited);
    }
    em_result_free(plain);
    em_board_free(board);
}

static void note_beam(const em_result *so_far, void *has_beam) {
    *(bool *)has_beam |= em_result_strength(so_far) > 0;
}

static bool is_set(void *flag) {
    return *(bool *)flag;
}

/* A cancel at the first beam ends the solve before any bound has been worked out. */
TEST(a_restricted_question_has_a_beam_before_any_search) {
    int boards_with[2] = {0};
    for (int seed = FIRST_SEED; seed < FIRST_SEED + BOARDS; seed++) {
        const OracleBoard oracle = small_board_for((Request){0}, seed);
        Question question = random_question(&oracle, seed, false);
        question.target = 0;
        question.has_entry |= question.exit == EM_EXIT_ANY;
        const bool exists = expect_answered(&oracle, (Request){0}, question) > 0;
        bool has_beam = false;
        em_board *const board = to_board(&oracle);
        em_options *const options = question_options((Request){0}, question);
        em_options_set_progress(options, note_beam, &has_beam);
        em_options_set_cancel(options, is_set, &has_beam);
        em_result *const result = solved(board, options);
        assert_int_equal(has_beam, exists);
        if (exists)
            assert_int_equal(em_result_counter(result, EM_COUNTER_STATES), 0);
        boards_with[exists]++;
        em_result_free(result);
        em_board_free(board);
    }
    assert_true(boards_with[false] > BOARDS / 50 && boards_with[true] > BOARDS / 2);
}

static bool count_down(void *polls) {
    return --*(int *)polls < 0;
}

/* The optima with a limit are those of the sweep, left to finish. */
TEST_CASES(a_stopped_question_has_a_beam_and_a_true_bound,
           BOTH_BACKENDS(a_stopped_question_has_a_beam_and_a_true_bound),
           PAIR_TEST(a_stopped_question_has_a_beam_and_a_true_bound, AUTO, TRAIL)) {
    const KnownBoard known = known_board("contest/dense-1");
    em_board *const board = to_board(&known.board);
    const Question questions[] = {{.has_limit = true, .mirrors = 12},
                                  {.has_limit = true, .mirrors = 12, .top = 3},
                                  {.exit = EM_EXIT_MIRROR, .fewest = true}};
    for (size_t i = 0; i < sizeof questions / sizeof *questions; i++) {
        em_result *const whole = answer_question(board, (Request){0}, questions[i]);
        for (int polls = 4; polls <= 32; polls *= 2) {
            int left = polls;
            em_options *const options = question_options(request_of(state), questions[i]);
            em_options_set_cancel(options, count_down, &left);
            em_result *const result = solved(board, options);
            assert_in_range(traced_strength(&known.board, result), 1, em_result_strength(whole));
            assert_true(em_result_bound(result) >= em_result_strength(whole));
            assert_true(!questions[i].has_limit || em_result_mirrors(result) <= 12);
            em_result_free(result);
        }
        em_result_free(whole);
    }
    em_board_free(board);
}

TEST(a_count_stops_at_its_cap_with_the_optimum) {
    em_board *const board = board_from_set("slow/open.txt");
    em_options *const options = question_options(
        (Request){0}, (Question){.has_limit = true, .mirrors = 60, .counts = true, .at_least = 1});
    assert_int_equal(em_options_set_listing_memory(options, 0), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_listing_memory(options, 192), EM_OK);
    em_result *const result = solved(board, options);
    assert_int_equal(em_result_stopped_by(result), EM_STOP_MEMORY);
    assert_int_equal(em_result_status(result), EM_STATUS_FEASIBLE);
    assert_int_equal(em_result_strength(result), 609);
    assert_int_equal(em_result_bound(result), 609);
    assert_null(em_result_count(result, 609));
    em_result_free(result);
    em_board_free(board);
}

TEST(auto_ranks_by_solving_past_the_cap) {
    const KnownBoard known = known_board("contest/open-1");
    em_board *const board = to_board(&known.board);
    em_options *const options = question_options((Request){0}, (Question){.top = 2});
    assert_int_equal(em_options_set_listing_memory(options, 1), EM_OK);
    em_result *const result = solved(board, options);
    assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_strength(result), known.optimum);
    assert_non_null(em_result_top(result, 1, NULL));
    assert_true(backend_ran(result, EM_BACKEND_AUTO));
    em_result_free(result);
    em_board_free(board);
}

/* The sweep needs about 400,000 states here, and the ILP would need hours. With shares of the same
 * length in time, the ILP gets about as far as one solve for every 30,000 states. */
TEST(the_ilp_keeps_to_its_share_on_a_strip) {
    em_board *const board = board_from_set("strips/knight-9x200.txt");
    em_result *const result = solved(board, to_options((Request){0}));
    assert_int_equal(em_result_settled_by(result), EM_PHASE_SWEEP);
    assert_in_range(em_result_counter(result, EM_COUNTER_LP_SOLVES), 1,
                    em_result_counter(result, EM_COUNTER_STATES) / 1000);
    em_result_free(result);
    em_board_free(board);
}

/* Its largest room has 439 wires. Such rooms may take long and give no beam before the last, so the
 * search of the whole board, which has a model, runs beside them. */
TEST(large_rooms_share_the_rounds) {
    em_board *const board = board_from_set("strips/braid2-4x1000.txt");
    em_result *const swept = solved(board, to_options((Request){.backend = EM_BACKEND_SWEEP}));
    em_result *const result = solved(board, to_options((Request){.backend = EM_BACKEND_SAT}));
    assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_strength(result), em_result_strength(swept));
    assert_true(em_result_counter(result, EM_COUNTER_VARIABLES) > 0);
    em_result_free(result);
    em_result_free(swept);
    em_board_free(board);
}

/* The best beam enters the middle row at its end, and takes the longer wire of each of 99 pairs. */
TEST(a_certificate_splits_on_the_ends_where_cuts_gain_little) {
    em_board *const board = board_from_set("strips/zigzag-5x100.txt");
    em_options *const options = to_options((Request){0});
    em_options_set_verify(options, true);
    em_result *const result = solved(board, options);
    assert_true(em_result_verified(result));
    assert_int_equal(em_result_bound(result), 1 + 99 * 6);
    assert_in_range(em_result_counter(result, EM_COUNTER_LP_SOLVES), 1, 1000);
    em_result_free(result);
    em_board_free(board);
}

enum { MOST_BOUNDS = 100 };

typedef struct {
    int at[MOST_BOUNDS], count;
} Bounds;

static void note_bound(const em_result *so_far, void *context) {
    Bounds *const bounds = context;
    assert_true(bounds->count < MOST_BOUNDS);
    if (bounds->count == 0 || bounds->at[bounds->count - 1] != em_result_bound(so_far))
        bounds->at[bounds->count++] = em_result_bound(so_far);
}

/* So a run that is stopped at any moment can prove the bound that it has reached. */
TEST(a_certificate_keeps_up_with_every_bound_of_the_ilp) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate("pillars", 40, 40, 1, &board, NULL), EM_OK);
    Bounds bounds[2] = {0};
    for (int verify = 0; verify < 2; verify++) {
        em_options *const options = to_options((Request){.backend = EM_BACKEND_ILP});
        em_options_set_verify(options, verify);
        em_options_set_progress(options, note_bound, &bounds[verify]);
        em_result_free(solved(board, options));
    }
    assert_true(bounds[0].count >= 5);
    assert_memory_equal(&bounds[0], &bounds[1], sizeof *bounds);
    em_board_free(board);
}

/* This seed gives rooms of 4 by 4 cells, which take the checker a while. */
static em_board *maze(void) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate("maze", 71, 71, 5, &board, NULL), EM_OK);
    return board;
}

static bool has_certificate(void *solver) {
    em_result *const so_far = em_solver_snapshot(*(em_solver **)solver);
    const bool has = em_result_certificate(so_far) != NULL;
    em_result_free(so_far);
    return has;
}

TEST(the_check_of_a_certificate_can_be_cancelled) {
    em_board *const board = maze();
    em_solver *solver = NULL;
    em_options *const options = to_options((Request){0});
    em_options_set_verify(options, true);
    em_options_set_cancel(options, has_certificate, (void *)&solver);
    assert_int_equal(em_solver_new(board, options, &solver, NULL), EM_OK);
    assert_int_equal(em_solver_run(solver, NULL), EM_OK);
    const em_result *const result = em_solver_result(solver);
    assert_int_equal(em_result_stopped_by(result), EM_STOP_CANCEL);
    assert_non_null(em_result_certificate(result));
    assert_false(em_result_verified(result));
    em_solver_free(solver);
    em_options_free(options);
    em_board_free(board);
}

TEST(a_certificate_by_rooms_does_not_take_sats_word) {
    em_board *const board = maze();
    em_options *const options = to_options((Request){.backend = EM_BACKEND_SAT});
    em_options_set_verify(options, true);
    em_result *const result = solved(board, options);
    assert_non_null(strstr(em_result_certificate(result), "\ntree {"));
    assert_true(em_result_verified(result));
    assert_true(backend_ran(result, EM_BACKEND_SAT) && backend_ran(result, EM_BACKEND_ILP));
    em_result_free(result);
    em_board_free(board);
}

TEST(a_snapshot_is_concluded_as_a_result_is) {
    const KnownBoard known = known_board("statement/");
    const int trivial = 4 * known.board.height * known.board.width;
    em_board *const board = to_board(&known.board);
    em_solver *solver = NULL;
    assert_int_equal(em_solver_new(board, NULL, &solver, NULL), EM_OK);
    em_result *const before = em_solver_snapshot(solver);
    em_result_conclude(before, EM_STOP_TIME, trivial + 1);
    assert_int_equal(em_result_bound(before), trivial);
    em_result_conclude(before, EM_STOP_CANCEL, known.optimum);
    assert_int_equal(em_result_bound(before), known.optimum);
    assert_int_equal(em_result_stopped_by(before), EM_STOP_TIME);
    assert_int_equal(em_solver_run(solver, NULL), EM_OK);
    em_result *const after = em_solver_snapshot(solver);
    em_result_conclude(after, EM_STOP_TIME, known.optimum - 1); /* which the beam refutes */
    assert_int_equal(em_result_status(after), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_stopped_by(after), EM_STOP_NONE);
    em_result_free(before);
    em_result_free(after);
    em_solver_free(solver);
    em_board_free(board);
}
