/* The recorded optima of the 20x20 boards. */
#include "support/pairs.h"

/* The presolve settles most of them. They are too wide for the sweep, so on the others `auto` runs
 * SAT and the ILP in turn. */
TEST_CASES(large_boards, BOTH_BACKENDS(large_boards), PAIR_TEST(large_boards, AUTO, TRAIL)) {
    assert_true(expect_known_optima("20x20/", 9, request_of(state)) >= 2);
}
