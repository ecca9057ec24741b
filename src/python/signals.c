/* Lets Python's signal handlers run during a solve. A thread for each solve would do that too, but
 * costs more than a small board does. */
#include "base/clock.h"
#include "python/binding.h"

#include <glpk.h>
#include <pthread.h>
#include <stdatomic.h>

/* Taking the GIL from a busy thread takes 5 ms, so checking more often would slow the search. */
static const double SECONDS_BETWEEN_CHECKS = 0.1;

typedef struct {
    const Interpreter *python;
    pthread_t caller;
    void *python_state; /* this and the next belong to the caller's thread */
    double next_check;
    atomic_bool raised;
} SignalWatch;

static bool handler_has_raised(void *context) {
    SignalWatch *const watch = context;
    if (!watch->raised && pthread_equal(pthread_self(), watch->caller) &&
        clock_seconds() >= watch->next_check) {
        watch->python->restore_thread(watch->python_state);
        watch->raised = watch->python->check_signals() != 0;
        watch->python_state = watch->python->save_thread();
        watch->next_check = clock_seconds() + SECONDS_BETWEEN_CHECKS;
    }
    return watch->raised;
}

/* glp_init_env returns 0 only if this thread had no environment. Without thread-local storage a
 * solve never changes threads, and the one environment may be another thread's to make and free. */
static bool searches_here(void) {
    if (!glp_config("TLS"))
        return true;
    if (glp_init_env() != 0)
        return false;
    glp_free_env();
    return true;
}

int em_python_solve(const Interpreter *python, bool is_main_thread, const em_board *board,
                    em_options *options, em_result **result, em_error *error) {
    if (is_main_thread && !searches_here())
        return -1;
    SignalWatch watch = {.python = python,
                         .caller = pthread_self(),
                         .next_check = clock_seconds() + SECONDS_BETWEEN_CHECKS};
    em_options_set_cancel(options, is_main_thread ? handler_has_raised : NULL, &watch);
    watch.python_state = python->save_thread();
    const em_code code = em_solve(board, options, result, error);
    python->restore_thread(watch.python_state);
    em_options_set_cancel(options, NULL, NULL);
    return (int)code;
}
