/* The recorded optima of the 9x20 boards that were evolved to be slow. */
#include "support/pairs.h"

static void hard_boards(void **state) {
    assert_true(expect_known_optima("hard/", 8, request_of(state)) >= 6);
}

int main(void) {
    const struct CMUnitTest tests[] = {BOTH_BACKENDS(hard_boards),
                                       BARE_TEST(hard_boards, SAT, FLOW)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
