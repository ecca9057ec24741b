/* Every encoding and backend against exhaustive search. */
#include "support/pairs.h"

enum { BOARDS = 3000, FLOW_BOARDS = 2000, THREADED_BOARDS = 150 };

TEST_CASES(proves_the_optimum, ALL_PAIRS(proves_the_optimum)) {
    Request request = request_of(state);
    const int boards = is_cross_check(request) ? FLOW_BOARDS : boards_for(request, BOARDS);
    int searched = 0;
    for (int seed = 0; seed < boards; seed++) {
        const OracleBoard board = small_board_for(request, seed);
        request.seed = seed % 3;
        OracleAnswer best;
        const int optimum = oracle_optimum(&board, &best);
        request.known = optimum > 0 ? &best : NULL;
        searched += expect_optimum(&board, request, optimum);
    }
    assert_true(searched > boards / 4);
}

TEST(the_defaults_prove_the_optimum) {
    for (int seed = BOARDS; seed < BOARDS + 500; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        const int optimum = oracle_optimum(&board, NULL);
        expect_optimum(&board, (Request){0}, optimum);
        expect_optimum(&board, (Request){.threads = 2 + seed % 3}, optimum);
    }
}

/* The sweep settles these boards before a second thread is started, so each request avoids it. */
TEST_CASES(several_threads_prove_the_optimum, BOTH_BACKENDS(several_threads_prove_the_optimum),
           PAIR_TEST(several_threads_prove_the_optimum, AUTO, FLOW)) {
    Request request = request_of(state);
    int searched = 0;
    for (int seed = BOARDS; seed < BOARDS + THREADED_BOARDS; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        request.threads = 2 + seed % 3;
        searched += expect_optimum(&board, request, oracle_optimum(&board, NULL));
    }
    assert_true(searched > THREADED_BOARDS / 4);
}
