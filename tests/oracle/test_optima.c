/* The recorded optima of the boards up to the contest's size. */
#include "support/optima.h"
#include "support/pairs.h"

#include <stdio.h>

enum { MISSIONS = 12 };

TEST_CASES(statement_and_edge_boards, ALL_PAIRS(statement_and_edge_boards)) {
    expect_known_optima("statement/", 1, request_of(state));
    expect_known_optima("edge/", 15, request_of(state));
}

TEST_CASES(stand_ins_reach_beta_and_no_more, ALL_PAIRS(stand_ins_reach_beta_and_no_more)) {
    Request request = request_of(state);
    for (int number = 1; number <= MISSIONS; number++) {
        char name[32];
        snprintf(name, sizeof name, "standins/%02d", number);
        const KnownBoard known = known_board(name);
        em_mission mission;
        assert_true(em_mission_get(number, &mission));
        assert_int_equal(known.board.height, mission.height);
        assert_int_equal(known.board.width, mission.width);
        assert_int_equal(known.optimum, mission.beta);

        const int targets[] = {0, mission.beta, mission.beta + 1};
        for (size_t i = 0; i < sizeof targets / sizeof *targets; i++) {
            request.target = targets[i];
            expect_optimum(&known.board, request, known.optimum);
        }
    }
}

TEST_CASES(contest_size_boards, BOTH_BACKENDS(contest_size_boards),
           PAIR_TEST(contest_size_boards, SAT, FLOW), BARE_TEST(contest_size_boards, ILP, TRAIL),
           PAIR_TEST(contest_size_boards, AUTO, TRAIL),
           PAIR_TEST(contest_size_boards, SWEEP, TRAIL)) {
    expect_known_optima("contest/", 30, request_of(state));
}

TEST_CASES(designed_boards, PAIR_TEST(designed_boards, SWEEP, TRAIL),
           PAIR_TEST(designed_boards, AUTO, TRAIL), PAIR_TEST(designed_boards, SAT, TRAIL)) {
    expect_known_optima("narrow/knight-1.", 1, request_of(state));
    expect_known_optima("narrow/many-ties", 2, request_of(state));
    expect_known_optima("narrow/tiling-2", 1, request_of(state));
}
