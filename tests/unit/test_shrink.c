/* The campaign's shrinker, on a made-up fault. */
#include "support/shrink.h"
#include "support/unit.h"

static bool has_a_beam_of_5(const OracleBoard *board, void *context) {
    (void)context;
    return oracle_optimum(board, NULL) >= 5;
}

static void a_fault_survives_on_a_small_board(void **state) {
    (void)state;
    int shrunk = 0;
    for (int seed = 0; seed < 100; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        if (!has_a_beam_of_5(&board, NULL))
            continue;
        const OracleBoard small = shrink(board, has_a_beam_of_5, NULL);
        assert_true(has_a_beam_of_5(&small, NULL));
        /* A beam needs two holes at most, and three cells are enough for this one. */
        assert_true(small.hole_count <= 2 && small.height * small.width <= 12);
        shrunk += small.height * small.width < board.height * board.width;
    }
    assert_true(shrunk > 30);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_fault_survives_on_a_small_board)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
