/* Every result comes with a certificate that the checker accepts, and that claims the truth. */
#include "support/certifying.h"
#include "support/optima.h"
#include "support/pairs.h"

#include <limits.h>

typedef struct {
    em_claim claim; /* what the checker found the certificate to prove */
    em_phase settled_by;
    bool backend_ran;
} Run;

static Run verified_run(const OracleBoard *board, Request request, int polls) {
    em_result *result = certified_result(board, request, polls);
    em_claim claim;
    const char *cause = rejection_of(board, em_result_certificate(result), &claim);
    if (cause)
        fail_msg("%s, with target %d and %d polls, on\n%s", cause, request.target, polls,
                 oracle_board_text(board).text);
    if (!request.target) {
        assert_int_equal(claim.strength, em_result_strength(result));
        assert_int_equal(claim.bound, em_result_bound(result));
    }
    assert_int_equal(claim.kind == EM_CLAIM_BOUND, em_result_stopped_by(result) != EM_STOP_NONE);
    const Run run = {claim, em_result_settled_by(result), backend_ran(result, request.backend)};
    em_result_free(result);
    return run;
}

/* Returns what settled the solve. */
static em_phase expect_certified(const OracleBoard *board, Request request, int optimum) {
    const Run run = verified_run(board, request, NEVER_CANCEL);
    const em_claim claim = run.claim;
    if (request.target)
        assert_int_equal(claim.kind,
                         request.target > optimum ? EM_CLAIM_UNREACHABLE : EM_CLAIM_REACHABLE);
    else
        assert_int_equal(claim.kind, optimum ? EM_CLAIM_OPTIMUM : EM_CLAIM_NO_BEAM);
    assert_int_equal(claim.number, request.target ? request.target : optimum);
    return run.settled_by;
}

TEST_CASES(small_boards, ALL_PAIRS(small_boards)) {
    Request request = request_of(state);
    for (int seed = 0; seed < (request.bare || request.encoding == EM_ENCODING_FLOW ? 150 : 1000);
         seed++) {
        const OracleBoard board = small_board_for(request, seed);
        const int optimum = oracle_optimum(&board, NULL);
        const int targets[] = {0, optimum + 1, 0, optimum, 0, optimum + 4, 0, INT_MAX};
        request.target = targets[seed % 8];
        expect_certified(&board, request, optimum);
    }
}

static void certify_known(const KnownBoard *known, const void *context) {
    Request request = *(const Request *)context;
    expect_certified(&known->board, request, known->optimum);
    request.target = known->optimum + 1;
    expect_certified(&known->board, request, known->optimum);
}

TEST_CASES(recorded_optima, BOTH_BACKENDS(recorded_optima)) {
    const Request request = request_of(state);
    each_known_board("edge/", 15, certify_known, &request);
    each_known_board("standins/", 12, certify_known, &request);
    each_known_board("contest/", 30, certify_known, &request);
    each_known_board("hard/", 8, certify_known, &request);
}

/* The sweep would settle the 9x20 boards before a second thread is started, so `auto` gets one that
 * is too wide for it. Writing a proof also solves LPs, so the counters cannot show a search. */
TEST_CASES(several_threads, BOTH_BACKENDS(several_threads),
           PAIR_TEST(several_threads, AUTO, TRAIL)) {
    Request request = request_of(state);
    request.threads = 3;
    each_known_board("hard/", 8, certify_known, &request);
    const KnownBoard known =
        known_board(request.backend == EM_BACKEND_AUTO ? "20x20/pillars" : "hard/2");
    const em_phase settled_by = expect_certified(&known.board, request, known.optimum);
    assert_true(settled_by == EM_PHASE_SAT || settled_by == EM_PHASE_ILP);
}

/* Rooms behind doors are what splits a board into cases and leaves sets dead. */
TEST_CASES(rooms, BOTH_BACKENDS(rooms)) {
    for (int seed = 0; seed < 60; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 8 + seed % 5, 14, "????./\\");
        const em_claim claim = verified_run(&board, request_of(state), NEVER_CANCEL).claim;
        assert_int_equal(claim.strength, claim.bound);
    }
}

typedef struct {
    Request request;
    int *stopped_in_backend; /* the runs so far that were stopped after the backend had begun */
} Stopping;

static em_claim claim_of_stopping(const KnownBoard *known, Stopping stopping, int polls) {
    const Run run = verified_run(&known->board, stopping.request, polls);
    *stopping.stopped_in_backend += run.claim.kind == EM_CLAIM_BOUND && run.backend_ran;
    return run.claim;
}

static void stop_early(const KnownBoard *known, const void *context) {
    Stopping stopping = *(const Stopping *)context;
    int bounds = 0;
    for (int polls = 0; polls < 100; polls += 1 + polls) {
        stopping.request.target = polls % 3 ? 0 : known->optimum + polls % 2;
        const em_claim claim = claim_of_stopping(known, stopping, polls);
        assert_true(claim.bound >= known->optimum || claim.kind == EM_CLAIM_REACHABLE);
        bounds += claim.kind == EM_CLAIM_BOUND;
    }
    assert_true(bounds > 0);
}

TEST_CASES(stopped_runs, BOTH_BACKENDS(stopped_runs), PAIR_TEST(stopped_runs, SWEEP, TRAIL)) {
    int stopped_in_backend = 0;
    const Stopping stopping = {request_of(state), &stopped_in_backend};
    each_known_board("hard/", 8, stop_early, &stopping);
    each_known_board("contest/rooms", 3, stop_early, &stopping);
    assert_true(stopped_in_backend > 0);
}

static void stop_within_gap(const KnownBoard *known, const void *context) {
    const Stopping stopping = *(const Stopping *)context;
    const em_claim claim = claim_of_stopping(known, stopping, NEVER_CANCEL);
    assert_in_range(known->optimum, claim.strength, claim.bound);
    assert_true(claim.bound - claim.strength <= stopping.request.gap * claim.bound);
}

TEST_CASES(runs_with_a_gap, ALL_PAIRS(runs_with_a_gap)) {
    const Request request = request_of(state);
    int stopped_in_backend = 0;
    Stopping stopping = {request, &stopped_in_backend};
    stopping.request.gap = 0.3;
    each_known_board("statement/", 1, stop_within_gap, &stopping);
    each_known_board("standins/04", 1, stop_within_gap, &stopping);
    /* On small boards, the first beam that the ILP finds in a bare model is often proved optimal.
     */
    const char *const larger[] = {"narrow/knight-2.", "standins/07", "standins/08", "standins/09"};
    for (size_t i = 0; i < sizeof larger / sizeof *larger; i++)
        if (request.backend == EM_BACKEND_ILP && stopped_in_backend == 0)
            each_known_board(larger[i], 1, stop_within_gap, &stopping);
    stopping.request.gap = 0.05;
    if (!request.bare)
        each_known_board("hard/", 8, stop_within_gap, &stopping);
    /* The sweep has no beam until it has the best, so a gap need not stop it. */
    assert_true(stopped_in_backend > 0 || request.backend == EM_BACKEND_SWEEP);
}
