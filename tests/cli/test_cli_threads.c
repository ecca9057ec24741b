/* The program's own threads beside the solver's. ThreadSanitizer runs this too. */
#include "support/command.h"
#include "support/unit.h"

#include <stdlib.h>

SCRATCH_TEST(a_limit_stops_every_thread) {
    /* At a limit the program ends without waiting for its solver, so a thread may be unjoined. */
    assert_int_equal(setenv("TSAN_OPTIONS", "halt_on_error=1 report_thread_leaks=0", 1), 0);
    command_expect("--threads 3 --time-limit 1 boards/slow/knight.txt", 3, "time limit");
}
