/* The oracle itself, against published values and a plainer search still. */
#include "support/optima.h"
#include "support/oracle.h"
#include "support/unit.h"

#include <stdio.h>

static void expect_known_optimum(const KnownBoard *known, const void *context) {
    (void)context;
    OracleAnswer best = {0};
    assert_int_equal(oracle_optimum(&known->board, &best), known->optimum);
    assert_int_equal(oracle_trace(&known->board, &best), known->optimum);
}

TEST(finds_the_known_optima) {
    each_known_board("statement/", 1, expect_known_optimum, NULL);
    each_known_board("edge/", 15, expect_known_optimum, NULL);
    for (int mission = 1; mission <= 6; mission++) {
        char name[32];
        snprintf(name, sizeof name, "standins/%02d", mission);
        each_known_board(name, 1, expect_known_optimum, NULL);
    }
}

/* Tries all five fillings of every free cell from `index` on, whether a beam meets it or not. */
static int best_filling(const OracleBoard *board, OracleAnswer *answer, int index) {
    int best = 0;
    if (index == board->height * board->width) {
        for (int i = 0; i < board->hole_count; i++) {
            answer->entry = board->holes[i];
            const int strength = oracle_trace(board, answer);
            best = strength > best ? strength : best;
        }
        return best;
    }
    const int row = index / board->width, column = index % board->width;
    const char given[] = {board->cells[row][column], 0};
    for (const char *cell = *given == '?' ? "./\\|-" : given; *cell; cell++) {
        answer->cells[row][column] = *cell;
        const int strength = best_filling(board, answer, index + 1);
        best = strength > best ? strength : best;
    }
    return best;
}

TEST(agrees_with_trying_every_filling) {
    for (int seed = 0; seed < 200; seed++) {
        const OracleBoard board = oracle_random_board(seed, 2, 3);
        OracleAnswer answer = {0};
        assert_int_equal(oracle_optimum(&board, NULL), best_filling(&board, &answer, 0));
    }
}

typedef struct {
    const OracleBoard *board;
    int beams;
} Tally;

static void trace_and_count(const OracleAnswer *answer, int strength, void *context) {
    Tally *tally = context;
    assert_int_equal(oracle_trace(tally->board, answer), strength);
    tally->beams++;
}

static int count_beams(const OracleBoard *board) {
    Tally tally = {board, 0};
    oracle_each_beam(board, trace_and_count, &tally);
    return tally.beams;
}

TEST(visits_each_beam_of_one_cell) {
    /* From each of four holes: straight on, two turns and a flat mirror. */
    const OracleBoard board = {1, 1, {"?"}, 4, {{0, 1}, {1, 0}, {2, 1}, {1, 2}}};
    assert_int_equal(count_beams(&board), 16);
}

TEST(symmetries_keep_the_beams) {
    for (int seed = 0; seed < 100; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        const int beams = count_beams(&board), optimum = oracle_optimum(&board, NULL);
        for (int symmetry = 1; symmetry < ORACLE_SYMMETRIES; symmetry++) {
            const OracleBoard image = oracle_symmetry(&board, symmetry);
            assert_int_equal(count_beams(&image), beams);
            assert_int_equal(oracle_optimum(&image, NULL), optimum);
        }
    }
}

TEST(the_eight_symmetries_differ) {
    const OracleBoard board = {2, 2, {"?@", "/-"}, 1, {{0, 1}}};
    OracleText images[ORACLE_SYMMETRIES];
    for (int symmetry = 0; symmetry < ORACLE_SYMMETRIES; symmetry++) {
        const OracleBoard image = oracle_symmetry(&board, symmetry);
        images[symmetry] = oracle_board_text(&image);
        for (int earlier = 0; earlier < symmetry; earlier++)
            assert_string_not_equal(images[symmetry].text, images[earlier].text);
    }
}

TEST(small_boards_are_varied) {
    int no_beam = 0, flat_end = 0, two_holes = 0, one_hole = 0, thin = 0, long_beam = 0;
    for (int seed = 0; seed < 1000; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        const int optimum = oracle_optimum(&board, NULL);
        no_beam += optimum == 0;
        flat_end += optimum % 2;
        two_holes += optimum > 0 && optimum % 2 == 0;
        one_hole += board.hole_count == 1;
        thin += board.height == 1 || board.width == 1;
        long_beam += optimum > 2 * board.height * board.width;
    }
    const int counts[] = {no_beam, flat_end, two_holes, one_hole, thin, long_beam};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++)
        assert_in_range(counts[i], 20, 800);
}
