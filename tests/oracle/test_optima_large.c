/* The recorded optima of the 20x20 boards. */
#include "support/pairs.h"

static void large_boards(void **state) {
    expect_known_optima("20x20/", 9, request_of(state));
}

int main(void) {
    const struct CMUnitTest tests[] = {BOTH_BACKENDS(large_boards)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
