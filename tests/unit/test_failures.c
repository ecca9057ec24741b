/* Failures of GLPK, of allocations and of the solver's own checks. The linker sends the solver's
 * calls of glp_simplex and of arena_own through the wrappers here. */
#include "encoders/trail/trail.h"
#include "search/incumbent.h"
#include "solvers/ilp/lp.h"
#include "support/optima.h"
#include "support/questions.h"
#include "support/unit.h"

#include <glpk.h>
#include <sched.h>

int __real_glp_simplex(glp_prob *problem, const glp_smcp *options);
int __wrap_glp_simplex(glp_prob *problem, const glp_smcp *options);
void *__real_arena_own(Arena *arena, size_t size, void (*cleanup)(void *));
void *__wrap_arena_own(Arena *arena, size_t size, void (*cleanup)(void *));

typedef struct {
    int calls;
    int period, length; /* the first `length` calls of each period fail; a period of 0 never does */
    bool aborts;        /* as a failed assertion within GLPK does */
} SimplexFaults;

static SimplexFaults simplex;
static int allocations_left = -1;

/* While this is set, `new` fails on every thread but the test's, whose simplex waits for that. */
static bool fails_other_threads;
static _Thread_local bool is_test_thread;
static atomic_int failures_elsewhere;

static _Thread_local struct { int size, iteration_limit; } last_call;

int __wrap_glp_simplex(glp_prob *problem, const glp_smcp *options) {
    last_call.size = glp_get_num_rows(problem) + glp_get_num_cols(problem);
    last_call.iteration_limit = options->it_lim;
    while (fails_other_threads && failures_elsewhere == 0)
        sched_yield();
    if (!simplex.period || simplex.calls++ % simplex.period >= simplex.length)
        return __real_glp_simplex(problem, options);
    if (simplex.aborts)
        glp_assert(!simplex.aborts);
    return GLP_EFAIL;
}

void *__wrap_arena_own(Arena *arena, size_t size, void (*cleanup)(void *)) {
    if ((fails_other_threads && !is_test_thread && ++failures_elsewhere) ||
        (allocations_left >= 0 && allocations_left-- == 0))
        arena_fail(arena, OUT_OF_MEMORY);
    return __real_arena_own(arena, size, cleanup);
}

static const Request ILP = {.backend = EM_BACKEND_ILP};

static em_code solve_by_ilp(const em_board *board, em_result **result) {
    em_options *const options = to_options(ILP);
    const em_code code = em_solve(board, options, result, NULL);
    em_options_free(options);
    return code;
}

static void expect_true_result(const KnownBoard *known, const em_result *result) {
    assert_non_null(result);
    assert_int_equal(traced_strength(&known->board, result), em_result_strength(result));
    assert_true(em_result_bound(result) >= known->optimum);
}

TEST(a_node_on_which_glpk_fails_is_branched) {
    for (int aborts = 0; aborts < 2; aborts++) {
        simplex = (SimplexFaults){.period = 20, .length = 3, .aborts = aborts};
        expect_known_optima("standins/", 12, ILP);
        expect_known_optima("contest/rooms", 3, ILP);
        assert_true(simplex.calls > simplex.period);
    }
    simplex = (SimplexFaults){0};
}

TEST(the_answer_is_kept_when_glpk_always_fails) {
    const KnownBoard known = known_board("hard/1");
    em_board *const board = to_board(&known.board);
    em_result *result = NULL;
    simplex = (SimplexFaults){.period = 1, .length = 1, .aborts = true};
    assert_int_equal(solve_by_ilp(board, &result), EM_ERROR_INTERNAL);
    simplex = (SimplexFaults){0};
    expect_true_result(&known, result);
    assert_int_equal(em_result_status(result), EM_STATUS_FEASIBLE);
    em_result_free(result);
    em_board_free(board);
}

static bool after_many_failures(void *unused) {
    (void)unused;
    return simplex.calls > 500;
}

/* A board of this size is polished first. One search gives up after about a hundred failed calls,
 * so five hundred take several windows. */
TEST(a_window_on_which_glpk_fails_is_skipped) {
    em_board *board = NULL;
    em_result *result = NULL;
    em_options *const options = to_options(ILP);
    assert_int_equal(em_board_generate("dense", 450, 450, 1, &board, NULL), EM_OK);
    assert_int_equal(em_options_set_cancel(options, after_many_failures, NULL), EM_OK);
    simplex = (SimplexFaults){.period = 1, .length = 1, .aborts = true};
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    simplex = (SimplexFaults){0};
    assert_int_equal(em_result_stopped_by(result), EM_STOP_CANCEL);
    assert_true(em_check(board, em_result_answer(result), NULL));
    em_result_free(result);
    em_options_free(options);
    em_board_free(board);
}

/* `flow` keeps the sweep out of it. */
TEST(auto_goes_on_when_the_ilp_gives_up) {
    simplex = (SimplexFaults){.period = 1, .length = 1};
    const KnownBoard known = known_board("hard/1");
    em_board *const board = to_board(&known.board);
    em_result *const result =
        answer_question(board, (Request){.encoding = EM_ENCODING_FLOW}, (Question){0});
    assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
    assert_int_equal(traced_strength(&known.board, result), known.optimum);
    assert_true(simplex.calls > 0 && backend_ran(result, EM_BACKEND_SAT));
    em_result_free(result);
    em_board_free(board);
    simplex = (SimplexFaults){0};
}

TEST(sat_runs_on_a_large_graph_only_if_the_ilp_gives_up) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate("dense", 40, 40, 1, &board, NULL), EM_OK);
    for (int fails = 0; fails < 2; fails++) {
        simplex = (SimplexFaults){.period = fails, .length = 1};
        em_result *const result = answer_question(board, (Request){0}, (Question){0});
        simplex = (SimplexFaults){0};
        assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
        assert_int_equal(backend_ran(result, EM_BACKEND_SAT), fails);
        em_result_free(result);
    }
    em_board_free(board);
}

TEST(a_search_outlives_a_thread_that_runs_out_of_memory) {
    fails_other_threads = is_test_thread = true;
    expect_known_optima("hard/1", 1, (Request){.backend = EM_BACKEND_ILP, .threads = 2});
    fails_other_threads = false;
    assert_true(failures_elsewhere > 0);
}

static bool simplex_was_called(void *unused) {
    (void)unused;
    return last_call.size > 0;
}

static void stop_a_large_relaxation(Arena *arena, void *board) {
    const Model *const model = trail_encode(arena, graph_contract(arena, board, false));
    Meter meter = {.limit = NO_EFFORT_LIMIT};
    const Search search = {.stopped = simplex_was_called, .meter = &meter};
    const Domain *const domain = domain_new(arena, model);
    Lp *const lp = lp_new(arena, model, domain, &search);
    for (int row = 0; row < model->own_rows; row++)
        lp_add_row(lp, row);
    last_call.size = 0;
    assert_int_equal(lp_solve(lp, domain, 0), LP_PAUSED);
    assert_true(last_call.size < model->variable_count / 10);
}

/* GLPK acts on a stall after 200 degenerate pivots in one call. */
TEST(a_large_relaxation_goes_to_glpk_in_parts_and_stops_between_them) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate("dense", 100, 100, 1, &board, NULL), EM_OK);
    assert_null(arena_run(stop_a_large_relaxation, board));
    assert_true(last_call.iteration_limit > 2 * 200);
    em_board_free(board);
}

static int count_output(void *count, const char *text) {
    (void)text;
    ++*(int *)count;
    return 1;
}

TEST(the_hosts_glpk_is_untouched) {
    int lines = 0;
    glp_term_hook(count_output, &lines);
    glp_prob *const problem = glp_create_prob();
    glp_add_rows(problem, 7);
    simplex = (SimplexFaults){.period = 20, .length = 1, .aborts = true};
    expect_known_optima("hard/1", 1, ILP);
    assert_true(simplex.calls > 0);
    simplex = (SimplexFaults){0};
    assert_int_equal(lines, 0);
    glp_printf("the host's own line\n");
    assert_int_equal(lines, 1);
    assert_int_equal(glp_get_num_rows(problem), 7);
    glp_delete_prob(problem);
    glp_free_env();
}

TEST(every_allocation_of_a_search_may_fail) {
    const KnownBoard known = known_board("standins/07");
    em_board *const board = to_board(&known.board);
    int failures = 0;
    for (em_code code = EM_ERROR_MEMORY; code != EM_OK; failures++) {
        em_result *result = NULL;
        allocations_left = failures;
        code = solve_by_ilp(board, &result);
        assert_true(code == EM_OK || code == EM_ERROR_MEMORY);
        expect_true_result(&known, result);
        em_result_free(result);
    }
    allocations_left = -1;
    assert_true(failures > 10);
    em_board_free(board);
}

typedef struct {
    Incumbent incumbent;
    const Answer *answer;
    int strength;
    bool bound_first;
} Contradiction;

static void contradict(Arena *arena, void *context) {
    Contradiction *const test = context;
    if (test->bound_first)
        incumbent_bound(&test->incumbent, arena, test->strength - 1, EM_PHASE_PRESOLVE);
    incumbent_offer(&test->incumbent, arena, test->answer, test->strength, EM_PHASE_PRESOLVE);
    incumbent_bound(&test->incumbent, arena, test->strength - 1, EM_PHASE_PRESOLVE);
}

TEST(a_bound_below_a_traced_beam_is_an_error) {
    const KnownBoard known = known_board("statement/");
    OracleAnswer best;
    const int optimum = oracle_optimum(&known.board, &best);
    em_board *const board = to_board(&known.board);
    em_answer *const answer = to_answer(&known.board, board, &best);
    const em_options options = options_default();
    for (int bound_first = 0; bound_first < 2; bound_first++) {
        Contradiction test = {.answer = answer, .strength = optimum, .bound_first = bound_first};
        assert_true(incumbent_open(&test.incumbent, &(Problem){.board = board}, &options));
        assert_null(arena_run(contradict, &test));
        incumbent_close(&test.incumbent);
        assert_non_null(test.incumbent.failure);
        assert_int_equal(em_result_status(&test.incumbent.result), EM_STATUS_FEASIBLE);
        expect_true_result(&known, &test.incumbent.result);
        incumbent_release(&test.incumbent);
    }
    em_answer_free(answer);
    em_board_free(board);
}
