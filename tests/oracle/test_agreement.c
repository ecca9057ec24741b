/* Boards beyond the oracle that are full of bridges, where cases and pockets do most of
 * the work. */
#include "base/random.h"
#include "support/solving.h"
#include "support/unit.h"

enum { BOARDS = 200, FLOW_BOARDS = 24 };

static OracleBoard walled_board(uint64_t seed) {
    static const char *const bags[] = {"?", "??????@", "???../\\", "????????./\\|-@"};
    Random random = {seed};
    const int height = 6 + random_below(&random, 4), width = 8 + random_below(&random, 5);
    if (seed % 2)
        return oracle_rooms_board(seed, height, width, bags[random_below(&random, 4)]);
    OracleBoard board = oracle_random_board(seed, height, width);
    for (int walls = height * width / 4; walls > 0; walls--) {
        const int row = random_below(&random, height);
        board.cells[row][random_below(&random, width)] = '@';
    }
    return board;
}

TEST(sat_agrees_with_ilp) {
    int long_beams = 0, searched = 0;
    for (int seed = 0; seed < BOARDS; seed++) {
        const OracleBoard board = walled_board(seed);
        const int optimum = solved_optimum(&board, (Request){.backend = EM_BACKEND_ILP});
        searched += expect_optimum(&board, (Request){.backend = EM_BACKEND_SAT}, optimum);
        long_beams += optimum > 60;
    }
    assert_true(long_beams > BOARDS / 4);
    assert_true(searched > BOARDS / 3);
}

/* The bare flow encoding uses neither the wire graph nor the presolve. */
TEST(flow_agrees_with_trail) {
    for (int seed = 0; seed < FLOW_BOARDS; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 6, 8, "??..@");
        expect_optimum(
            &board,
            (Request){.backend = EM_BACKEND_SAT, .encoding = EM_ENCODING_FLOW, .bare = true},
            solved_optimum(&board, (Request){0}));
    }
}
