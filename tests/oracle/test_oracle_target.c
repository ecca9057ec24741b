/* Targets and starts against exhaustive search. */
#include "support/pairs.h"

#include <limits.h>

enum { FIRST_SEED = 100000, BOARDS = 500 };

TEST_CASES(settles_targets_around_the_optimum, ALL_PAIRS(settles_targets_around_the_optimum)) {
    Request request = request_of(state);
    int searched = 0;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + boards_for(request, BOARDS); seed++) {
        const OracleBoard board = small_board_for(request, seed);
        const int optimum = oracle_optimum(&board, NULL);
        /* One less has the other parity, which no beam on the board may have. */
        const int others[] = {optimum - 1, optimum + 2, 1, INT_MAX};
        const int targets[] = {optimum, optimum + 1, others[seed % 4]};
        for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
            request.target = targets[i];
            if (request.target > 0)
                searched += expect_optimum(&board, request, optimum);
        }
    }
    assert_true(searched > boards_for(request, BOARDS) / 2);
}

typedef struct {
    int below;
    int strength;
    OracleAnswer answer;
} Pick;

static void keep_strongest_below(const OracleAnswer *answer, int strength, void *context) {
    Pick *pick = context;
    if (strength < pick->below && strength > pick->strength) {
        pick->strength = strength;
        pick->answer = *answer;
    }
}

/* The runner-up is the start that an over-eager bound would take for optimal. */
TEST_CASES(improves_on_a_start, ALL_PAIRS(improves_on_a_start)) {
    Request request = request_of(state);
    int starts = 0, searched = 0;
    for (int seed = 2 * FIRST_SEED; starts < boards_for(request, BOARDS); seed++) {
        const OracleBoard board = small_board_for(request, seed);
        const int optimum = oracle_optimum(&board, NULL);
        const int limits[] = {optimum, optimum, optimum + 1, optimum / 2};
        Pick pick = {.below = limits[seed % 4]};
        oracle_each_beam(&board, keep_strongest_below, &pick);
        if (!pick.strength)
            continue;
        starts++;
        request.start = &pick.answer;
        const int targets[] = {0, optimum + seed / 4 % 2};
        for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
            request.target = targets[i];
            searched += expect_optimum(&board, request, optimum);
        }
    }
    assert_true(searched > starts / 2);
}
