/* Outside solvers on the exports of seeded boards, against exhaustive search. */
#include "support/command.h"
#include "support/outside.h"
#include "support/solving.h"
#include "support/unit.h"

#include <limits.h>

enum { FIRST_SEED = 400000, BOARDS = 72, BOARDS_UNDER_WINE = 24 }; /* Wine is slow to start */

static const Route *const OPTIMISING[] = {&WCNF_ROUTE, &OPB_ROUTE, &LP_ROUTE, &MPS_ROUTE};
static const char *const ENCODINGS[] = {"trail", "flow"};

SCRATCH_TEST(seeded_boards_give_the_oracles_optimum) {
    const int boards = program_is_for_windows() ? BOARDS_UNDER_WINE : BOARDS;
    int without_beam = 0;
    for (int seed = 0; seed < boards; seed++) {
        const em_encoding encoding = (em_encoding)(seed / 4 % 2);
        const OracleBoard board =
            small_board_for((Request){.encoding = encoding}, FIRST_SEED + seed);
        const int optimum = oracle_optimum(&board, NULL);
        const int targets[] = {0, optimum, optimum + 1};
        const Trip trips[] = {{OPTIMISING[seed % 4], ENCODINGS[encoding], targets[seed % 3]},
                              {&CNF_ROUTE, ENCODINGS[encoding], optimum ? optimum : INT_MAX},
                              {&CNF_ROUTE, ENCODINGS[encoding], optimum + 1}};
        for (size_t i = 0; i < sizeof trips / sizeof *trips; i++)
            expect_round_trip(&board, trips[i], optimum);
        without_beam += optimum == 0;
    }
    assert_in_range(without_beam, 1, boards / 2);
}

/* Models with empty sums, and a beam beside a loop that would be the better prize. */
SCRATCH_TEST(a_target_means_the_same_in_every_format) {
    static const OracleBoard CORNERS[] = {
        {1, 1, {"@"}, 1, {{0, 1}}},
        {1, 2, {".."}, 2, {{0, 1}, {4, 1}}},
        {3, 3, {"?@@", "???", "@??"}, 1, {{0, 1}}},
        {3, 3, {"...", "???", "?.?"}, 3, {{0, 1}, {6, 1}, {0, 3}}}};
    for (size_t b = 0; b < sizeof CORNERS / sizeof *CORNERS; b++) {
        const int optimum = oracle_optimum(&CORNERS[b], NULL);
        for (int i = 0; i < 10; i++) {
            Trip trip = {i < 8 ? OPTIMISING[i / 2] : &CNF_ROUTE, ENCODINGS[i % 2], optimum + 1};
            expect_round_trip(&CORNERS[b], trip, optimum);
            trip.target = optimum > 1 ? optimum - 1 : INT_MAX;
            expect_round_trip(&CORNERS[b], trip, optimum);
        }
    }
}
