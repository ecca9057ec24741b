/* Searches that share a record. CI runs this suite under ThreadSanitizer too. */
#include "support/command.h"
#include "support/solving.h"
#include "support/unit.h"

#include <stdlib.h>

static void threads_prove_the_recorded_optima(void **state) {
    (void)state;
    expect_known_optima("hard/", 8, (Request){.threads = 2});
    expect_known_optima("20x20/", 9, (Request){.threads = 3, .backend = EM_BACKEND_SAT});
    expect_known_optima("edge/", 15, (Request){.threads = 4, .encoding = EM_ENCODING_FLOW});
}

/* These boards are large enough to be polished. The values are those of optima.tsv. */
static void polishing_threads_reach_the_optimum(void **state) {
    (void)state;
    command_expect("--threads 3 boards/50x50/cross.txt", 0, "optimal: strength 8995,");
    command_expect("--threads 2 --backend sat boards/50x50/checker.txt", 0,
                   "optimal: strength 9212,");
    command_expect("prove --threads 2 --target 9613 boards/50x50/open.txt", 1, "unreachable");
}

static void a_limit_stops_every_thread(void **state) {
    (void)state;
    /* At a limit the program ends without waiting for its solver, so a thread may be unjoined. */
    assert_int_equal(setenv("TSAN_OPTIONS", "halt_on_error=1 report_thread_leaks=0", 1), 0);
    command_expect("--threads 3 --time-limit 1 boards/100x100/pillars.txt", 3, "time limit");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_prove_the_recorded_optima),
        cmocka_unit_test(polishing_threads_reach_the_optimum),
        cmocka_unit_test(a_limit_stops_every_thread),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
