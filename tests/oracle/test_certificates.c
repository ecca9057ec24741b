/* Every result comes with a certificate that the checker accepts, and that claims the truth. */
#include "support/certifying.h"
#include "support/optima.h"
#include "support/pairs.h"

#include <limits.h>

static em_claim verified_claim(const OracleBoard *board, Request request, int polls) {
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
    em_result_free(result);
    return claim;
}

static void expect_certified(const OracleBoard *board, Request request, int optimum) {
    const em_claim claim = verified_claim(board, request, NEVER_CANCEL);
    if (request.target)
        assert_int_equal(claim.kind,
                         request.target > optimum ? EM_CLAIM_UNREACHABLE : EM_CLAIM_REACHABLE);
    else
        assert_int_equal(claim.kind, optimum ? EM_CLAIM_OPTIMUM : EM_CLAIM_NO_BEAM);
    assert_int_equal(claim.number, request.target ? request.target : optimum);
}

static void small_boards(void **state) {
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

static void recorded_optima(void **state) {
    const Request request = request_of(state);
    each_known_board("edge/", 15, certify_known, &request);
    each_known_board("standins/", 12, certify_known, &request);
    each_known_board("contest/", 30, certify_known, &request);
    each_known_board("hard/", 8, certify_known, &request);
}

static void several_threads(void **state) {
    (void)state;
    each_known_board("hard/", 8, certify_known, &(Request){.threads = 3});
}

/* Rooms behind doors are what splits a board into cases and leaves sets dead. */
static void rooms(void **state) {
    for (int seed = 0; seed < 60; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 8 + seed % 5, 14, "????./\\");
        const em_claim claim = verified_claim(&board, request_of(state), NEVER_CANCEL);
        assert_int_equal(claim.strength, claim.bound);
    }
}

static void stop_early(const KnownBoard *known, const void *context) {
    int bounds = 0;
    for (int polls = 0; polls < 100; polls += 1 + polls) {
        Request request = *(const Request *)context;
        request.target = polls % 3 ? 0 : known->optimum + polls % 2;
        const em_claim claim = verified_claim(&known->board, request, polls);
        assert_true(claim.bound >= known->optimum || claim.kind == EM_CLAIM_REACHABLE);
        bounds += claim.kind == EM_CLAIM_BOUND;
    }
    assert_true(bounds > 0);
}

static void stopped_runs(void **state) {
    const Request request = request_of(state);
    each_known_board("hard/", 8, stop_early, &request);
    each_known_board("contest/rooms", 3, stop_early, &request);
}

static void stop_within_gap(const KnownBoard *known, const void *context) {
    const Request request = *(const Request *)context;
    const em_claim claim = verified_claim(&known->board, request, NEVER_CANCEL);
    assert_in_range(known->optimum, claim.strength, claim.bound);
    assert_true(claim.bound - claim.strength <= request.gap * claim.bound);
}

static void runs_with_a_gap(void **state) {
    Request request = request_of(state);
    request.gap = 0.3;
    each_known_board("statement/", 1, stop_within_gap, &request);
    each_known_board("standins/04", 1, stop_within_gap, &request);
    request.gap = 0.05;
    if (!request.bare)
        each_known_board("hard/", 8, stop_within_gap, &request);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_PAIRS(small_boards), BOTH_BACKENDS(recorded_optima), cmocka_unit_test(several_threads),
        BOTH_BACKENDS(rooms),    BOTH_BACKENDS(stopped_runs),    ALL_PAIRS(runs_with_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
