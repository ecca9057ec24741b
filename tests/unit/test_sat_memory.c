/* The SAT solver under a real limit on memory. */
#include "solvers/sat/engine.h"
#include "support/unit.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NO_LIMIT = -1 };

/* One large variable makes the library grow each of its tables in turn. */
static _Noreturn void outgrow(rlim_t bytes) {
    SatEngine *engine = sat_engine_new(0, NULL, NULL);
    sat_engine_add(engine, (const int[]){1, 2}, 2);
    const bool limited = setrlimit(RLIMIT_DATA, &(struct rlimit){bytes, bytes}) == 0;
    sat_engine_add(engine, (const int[]){1, 200000}, 2);
    const bool out_of_memory = sat_engine_solve(engine, NULL, 0, NO_LIMIT) == SAT_OUT_OF_MEMORY;
    sat_engine_free(engine);
    _exit(limited ? out_of_memory : 2);
}

TEST(an_engine_can_be_freed_wherever_memory_ran_out) {
    skip_under_sanitizers();
    int failures = 0;
    for (rlim_t mebibytes = 1; mebibytes <= 40; mebibytes++) {
        const pid_t child = fork();
        if (child == 0)
            outgrow(mebibytes << 20U);
        int status = 0;
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(WIFEXITED(status) && WEXITSTATUS(status) <= 1);
        failures += WEXITSTATUS(status);
    }
    assert_true(failures > 0);
}
