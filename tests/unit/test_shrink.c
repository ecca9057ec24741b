/* em_board_shrink, on made-up faults that the oracle judges. */
#include "support/solving.h"
#include "support/unit.h"

#include <string.h>

typedef struct {
    int trials, most_trials;
    uint64_t last_failing;
} Trials;

static em_trial has_a_beam_of_5(const em_board *board, void *user) {
    Trials *trials = user;
    assert_true(trials->trials <= trials->most_trials && em_board_hole_count(board) > 0);
    if (trials->trials++ == trials->most_trials)
        return EM_TRIAL_STOP;
    const OracleBoard copy = from_board(board);
    if (oracle_optimum(&copy, NULL) < 5)
        return EM_TRIAL_PASSES;
    trials->last_failing = em_board_fingerprint(board);
    return EM_TRIAL_FAILS;
}

/* Returns the area of the shrunk board, or 0 if the seed's board has no such beam. */
static int shrunk_area(int seed, int most_trials) {
    const OracleBoard first = oracle_small_board(seed);
    if (oracle_optimum(&first, NULL) < 5)
        return 0;
    em_board *board = to_board(&first), *small = NULL;
    Trials trials = {0, most_trials, em_board_fingerprint(board)};
    assert_int_equal(em_board_shrink(board, has_a_beam_of_5, &trials, &small, NULL), EM_OK);
    assert_true(em_board_fingerprint(small) == trials.last_failing);
    const int area = em_board_height(small) * em_board_width(small);
    if (trials.trials < most_trials) {
        /* A beam needs two holes at most, and no free cell once its mirrors are placed. */
        assert_in_range(em_board_hole_count(small), 1, 2);
        assert_null(memchr(em_board_cells(small), '?', area));
    }
    em_board_free(small);
    em_board_free(board);
    return area;
}

/* No two cells hold such a beam. Three in a line do, and so does a square from which no line can
 * go. */
TEST(a_fault_survives_on_a_small_board) {
    int shrunk = 0;
    for (int seed = 0; seed < 100; seed++) {
        const int area = shrunk_area(seed, 2000);
        assert_true(area == 0 || area == 3 || area == 4);
        shrunk += area > 0;
    }
    assert_true(shrunk > 30);
}

TEST(a_stop_keeps_the_last_failing_board) {
    int stopped = 0;
    for (int seed = 0; seed < 100; seed++)
        stopped += shrunk_area(seed, seed % 7) > 4;
    assert_true(stopped > 10);
}

TEST(a_missing_argument_is_refused) {
    em_board *small = NULL;
    assert_int_equal(em_board_shrink(NULL, has_a_beam_of_5, NULL, &small, NULL), EM_ERROR_ARGUMENT);
}
