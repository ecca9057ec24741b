/* Every encoding and backend against exhaustive search. */
#include "support/pairs.h"

enum { BOARDS = 3000, FLOW_BOARDS = 2000 };

static void proves_the_optimum(void **state) {
    Request request = request_of(state);
    const int boards = is_cross_check(request) ? FLOW_BOARDS : boards_for(request, BOARDS);
    for (int seed = 0; seed < boards; seed++) {
        const OracleBoard board = small_board_for(request, seed);
        request.seed = seed % 3;
        OracleAnswer best;
        const int optimum = oracle_optimum(&board, &best);
        request.known = optimum > 0 ? &best : NULL;
        expect_optimum(&board, request, optimum);
    }
}

static void the_defaults_prove_the_optimum(void **state) {
    (void)state;
    for (int seed = BOARDS; seed < BOARDS + 500; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        const int optimum = oracle_optimum(&board, NULL);
        expect_optimum(&board, (Request){0}, optimum);
        expect_optimum(&board, (Request){.threads = 2 + seed % 3}, optimum);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        ALL_PAIRS(proves_the_optimum),
        cmocka_unit_test(the_defaults_prove_the_optimum),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
