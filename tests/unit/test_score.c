/* The contest's missions and its score. */
#include "exactmirrors.h"
#include "support/unit.h"

#include <limits.h>

TEST(scores_around_the_thresholds) {
    /* Mission 2: 7 points, alpha 24, beta 29. */
    static const int cases[][2] = {{0, 0},   {1, 1},   {15, 26}, {20, 35}, {23, 40}, {24, 42},
                                   {25, 47}, {26, 53}, {28, 64}, {29, 70}, {30, 70}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_int_equal(em_score_tenths(7, 24, 29, cases[i][0]), cases[i][1]);
}

TEST(every_mission_rounds_its_formula_down) {
    int total = 0;
    for (int number = 1; number <= 12; number++) {
        em_mission mission;
        assert_true(em_mission_get(number, &mission));
        total += mission.points;
        for (int strength = 0; strength < mission.beta; strength++) {
            const bool low = strength < mission.alpha;
            const int span = low ? mission.alpha : mission.beta - mission.alpha;
            const int fifths = low ? 3 * strength : (3 * span) + (2 * (strength - mission.alpha));
            assert_int_equal(em_score_tenths(mission.points, mission.alpha, mission.beta, strength),
                             10 * mission.points * fifths / (5 * span));
        }
    }
    assert_int_equal(total, 100);
}

TEST(missions_are_numbered_from_one_to_twelve) {
    em_mission mission;
    assert_false(em_mission_get(0, &mission));
    assert_false(em_mission_get(13, &mission));
    assert_true(em_mission_get(1, &mission));
    assert_memory_equal(&mission, (&(em_mission){3, 3, 5, 10, 18}), sizeof mission);
    assert_true(em_mission_get(12, &mission));
    assert_memory_equal(&mission, (&(em_mission){9, 20, 11, 320, 396}), sizeof mission);
}

TEST(large_arguments_do_not_overflow) {
    const int64_t most = INT_MAX;
    assert_int_equal(em_score_tenths(INT_MAX, 1, 2, INT_MAX), 10 * most);
    assert_int_equal(em_score_tenths(INT_MAX, INT_MAX - 1, INT_MAX, INT_MAX - 2), (6 * most) - 7);
    assert_int_equal(em_score_tenths(INT_MAX, 1, INT_MAX, INT_MAX - 1), (10 * most) - 5);
}

TEST(bad_arguments_have_no_score) {
    assert_int_equal(em_score_tenths(-1, 1, 2, 1), -1);
    assert_int_equal(em_score_tenths(5, 0, 2, 1), -1);
    assert_int_equal(em_score_tenths(5, 2, 2, 1), -1);
    assert_int_equal(em_score_tenths(5, 1, 2, -1), -1);
    assert_int_equal(em_score_tenths(0, 1, 2, 1), 0);
}
