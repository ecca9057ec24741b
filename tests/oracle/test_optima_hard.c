/* The recorded optima of the 9x20 boards that were evolved to be slow. */
#include "support/pairs.h"

TEST_CASES(hard_boards, BOTH_BACKENDS(hard_boards), BARE_TEST(hard_boards, SAT, FLOW)) {
    assert_true(expect_known_optima("hard/", 8, request_of(state)) >= 6);
}
