/* What the public header promises of em_solve, its options and its result. */
#include "support/optima.h"
#include "support/pairs.h"

#include <math.h>
#include <pthread.h>
#include <string.h>

/* A board that keeps the request's backend busy for several polls, so that there is progress to
 * report and work to stop. */
static KnownBoard board_for(Request request) {
    if (request.backend == EM_BACKEND_SWEEP)
        return known_board("hard/3");
    return known_board(request.bare ? "standins/04" : "hard/6");
}

/* Frees the options, and the board that the result must outlive. */
static em_result *solve_with(const OracleBoard *board, em_options *options) {
    em_board *parsed = to_board(board);
    em_result *result = NULL;
    assert_int_equal(em_solve(parsed, options, &result, NULL), EM_OK);
    em_options_free(options);
    em_board_free(parsed);
    return result;
}

static OracleText answer_text(const em_result *result) {
    OracleText out;
    assert_non_null(em_result_answer(result));
    em_answer_format(em_result_answer(result), out.text, sizeof out.text);
    return out;
}

static bool is_truthful(const KnownBoard *known, const em_result *result) {
    return traced_strength(&known->board, result) == em_result_strength(result) &&
           em_result_bound(result) >= known->optimum;
}

TEST(the_headers_example) {
    const char text[] = "1 2\n??\n1\n0 1\n";
    em_board *board = NULL;
    em_result *result = NULL;
    em_error error;
    assert_int_equal(em_board_parse(text, sizeof text - 1, &board, &error), EM_OK);
    assert_int_equal(em_solve(board, NULL, &result, &error), EM_OK);
    assert_int_equal(em_result_strength(result), 3);
    assert_string_equal(answer_text(result).text, "0 1\n.|\n");
    em_result_free(result);
    em_board_free(board);

    em_result_free(NULL);
    em_options_free(NULL);
}

TEST(a_refused_setting_changes_nothing) {
    em_options *options =
        to_options((Request){.backend = EM_BACKEND_SAT, .encoding = EM_ENCODING_FLOW});
    assert_int_equal(em_options_set_threads(options, 64), EM_OK);
    assert_int_equal(em_options_set_threads(options, 1), EM_OK);
    assert_int_equal(em_options_set_time_limit(options, 0), EM_OK);
    assert_int_equal(em_options_set_time_limit(options, INFINITY), EM_OK);
    assert_int_equal(em_options_set_seed(options, UINT64_MAX), EM_OK);

    assert_int_equal(em_options_set_backend(options, (em_backend)4), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_backend(options, (em_backend)-1), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_encoding(options, (em_encoding)2), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_threads(options, 0), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_threads(options, 65), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_time_limit(options, -0.001), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_time_limit(options, NAN), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_target(options, -1), EM_ERROR_ARGUMENT);

    const KnownBoard known = known_board("statement/");
    em_result *result = solve_with(&known.board, options);
    assert_int_equal(em_result_status(result), EM_STATUS_OPTIMAL);
    assert_int_equal(em_result_backend(result), EM_BACKEND_SAT);
    assert_int_equal(em_result_encoding(result), EM_ENCODING_FLOW);
    em_result_free(result);
}

TEST(refuses_a_start_that_is_not_valid_here) {
    const OracleBoard source = {1, 2, {"??"}, 1, {{0, 1}}};
    const OracleBoard others[] = {
        {1, 2, {"?@"}, 1, {{0, 1}}},
        {1, 2, {"??"}, 1, {{4, 1}}},
        {2, 3, {"???", "???"}, 1, {{0, 1}}},
    };
    em_result *start = solve_with(&source, NULL);
    em_options *options = em_options_new();
    assert_int_equal(em_options_set_start(options, em_result_answer(start)), EM_OK);
    for (size_t i = 0; i < sizeof others / sizeof *others; i++) {
        em_board *board = to_board(&others[i]);
        em_result *result = NULL;
        em_error error = {0};
        assert_int_equal(em_solve(board, options, &result, &error), EM_ERROR_ARGUMENT);
        assert_null(result);
        assert_int_equal(error.code, EM_ERROR_ARGUMENT);
        assert_true(strlen(error.message) > 0);
        em_board_free(board);
    }
    em_options_free(options);
    em_result_free(start);
}

/* The callback may run on another thread, where cmocka cannot assert. */
typedef struct {
    const KnownBoard *known;
    em_result *last;
    int faults;
} Watch;

static void watch_progress(const em_result *so_far, void *user) {
    Watch *watch = user;
    watch->faults += !is_truthful(watch->known, so_far);
    if (watch->last) {
        const int gained = em_result_strength(so_far) - em_result_strength(watch->last);
        const int tightened = em_result_bound(watch->last) - em_result_bound(so_far);
        watch->faults += gained < 0 || tightened < 0 || gained + tightened == 0;
    }
    em_result_free(watch->last);
    watch->last = em_result_copy(so_far);
}

TEST_CASES(progress_is_true_and_monotone, ALL_PAIRS(progress_is_true_and_monotone)) {
    const KnownBoard known = board_for(request_of(state));
    Watch watch = {.known = &known};
    em_options *options = to_options(request_of(state));
    assert_int_equal(em_options_set_progress(options, watch_progress, &watch), EM_OK);
    em_result *result = solve_with(&known.board, options);
    assert_true(backend_ran(result, request_of(state).backend));
    em_result_free(result);
    assert_int_equal(watch.faults, 0);
    assert_non_null(watch.last);
    assert_int_equal(traced_strength(&known.board, watch.last), known.optimum);
    em_result_free(watch.last);
}

static void expect_stopped(const KnownBoard *known, const em_result *result, em_stop stop) {
    assert_true(is_truthful(known, result));
    assert_int_equal(em_result_stopped_by(result), stop);
    assert_int_equal(em_result_status(result),
                     em_result_answer(result) ? EM_STATUS_FEASIBLE : EM_STATUS_UNKNOWN);
}

static bool polls_ran_out(void *user) {
    _Atomic int *polls_left = user;
    return --*polls_left < 0;
}

/* Cancels ever later, until the solve is over first. */
TEST_CASES(a_cancel_at_any_point_leaves_a_true_result,
           ALL_PAIRS(a_cancel_at_any_point_leaves_a_true_result)) {
    const KnownBoard known = board_for(request_of(state));
    bool finished = false, stopped_in_backend = false;
    for (int polls = 0; !finished; polls += 1 + polls / 2) {
        _Atomic int polls_left = polls;
        em_options *options = to_options(request_of(state));
        assert_int_equal(em_options_set_cancel(options, polls_ran_out, (void *)&polls_left), EM_OK);
        em_result *result = solve_with(&known.board, options);
        finished = em_result_status(result) == EM_STATUS_OPTIMAL;
        if (finished) {
            assert_true(polls > 0);
            assert_int_equal(traced_strength(&known.board, result), known.optimum);
        } else {
            expect_stopped(&known, result, EM_STOP_CANCEL);
            stopped_in_backend |= backend_ran(result, request_of(state).backend);
        }
        em_result_free(result);
    }
    assert_true(stopped_in_backend);
}

TEST_CASES(no_time_leaves_a_true_result, ALL_PAIRS(no_time_leaves_a_true_result)) {
    const KnownBoard known = known_board("hard/1");
    em_options *options = to_options(request_of(state));
    assert_int_equal(em_options_set_time_limit(options, 0), EM_OK);
    em_result *result = solve_with(&known.board, options);
    expect_stopped(&known, result, EM_STOP_TIME);
    em_result_free(result);
}

TEST_CASES(no_time_keeps_the_start_and_leaves_a_target_open,
           ALL_PAIRS(no_time_keeps_the_start_and_leaves_a_target_open)) {
    const KnownBoard known = known_board("hard/1");
    em_result *start = solve_with(&known.board, to_options((Request){.target = 1}));
    em_options *options = to_options(request_of(state));
    assert_int_equal(em_options_set_time_limit(options, 0), EM_OK);
    assert_int_equal(em_options_set_target(options, known.optimum + 1), EM_OK);
    assert_int_equal(em_options_set_start(options, em_result_answer(start)), EM_OK);
    em_result *result = solve_with(&known.board, options);
    assert_true(is_truthful(&known, result));
    assert_true(em_result_strength(result) >= em_result_strength(start));
    assert_int_equal(em_result_status(result), EM_STATUS_UNKNOWN);
    em_result_free(result);
    em_result_free(start);
}

typedef struct {
    const em_board *board;
    const em_options *options;
    em_result *result;
    em_code code;
} Job;

static void *run_job(void *argument) {
    Job *job = argument;
    job->code = em_solve(job->board, job->options, &job->result, NULL);
    return NULL;
}

TEST_CASES(concurrent_solves_give_the_same_answer,
           ALL_PAIRS(concurrent_solves_give_the_same_answer)) {
    enum { JOBS = 3 };
    const KnownBoard known = board_for(request_of(state));
    em_board *board = to_board(&known.board);
    em_options *options = to_options(request_of(state));
    Job jobs[JOBS];
    pthread_t threads[JOBS];
    for (int i = 0; i < JOBS; i++) {
        jobs[i] = (Job){.board = board, .options = options};
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    }
    for (int i = 0; i < JOBS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    em_board_free(board);

    em_result *alone = solve_with(&known.board, options);
    for (int i = 0; i < JOBS; i++) {
        assert_int_equal(jobs[i].code, EM_OK);
        assert_true(backend_ran(jobs[i].result, request_of(state).backend));
        assert_string_equal(answer_text(jobs[i].result).text, answer_text(alone).text);
        em_result_free(jobs[i].result);
    }
    em_result_free(alone);
}
