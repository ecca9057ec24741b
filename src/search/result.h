/* What is known at one moment of a solve. */
#ifndef SEARCH_RESULT_H
#define SEARCH_RESULT_H

#include "search/problem.h"
#include "solvers/meter.h"

struct em_result {
    Answer *answer; /* NULL exactly when the strength is 0 */
    int strength, bound, target;
    em_backend backend;
    em_encoding encoding;
    em_stop stopped_by;
    double seconds;
    char *certificate;
    bool verified;
    int mirrors;
    em_phase beam_by, bound_by;
    int64_t counters[COUNTER_COUNT];
    double phase_seconds[PHASE_COUNT];
    em_step *steps;
    int step_count;
};

static inline em_status result_status(const em_result *result) {
    return status_of(result->strength, result->bound, result->target);
}

/* NULL when out of memory. */
em_result *result_copy(const em_result *result);
/* Frees what the result owns, but not the result. */
void result_clear(em_result *result);

#endif
