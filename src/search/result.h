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
    bool unfinished; /* the options ask for more than the optimum, and it has not been found yet */
    Answer **ranked; /* the beams known to come first, in order */
    int *ranked_strengths;
    int ranked_count;
    char *counts; /* a string every `count_size` bytes, for each strength from the least counted */
    int least_counted, count_size;
};

static inline em_status result_status(const em_result *result) {
    const em_status status = status_of(result->strength, result->bound, result->target);
    return status == EM_STATUS_OPTIMAL && result->unfinished ? EM_STATUS_FEASIBLE : status;
}

static inline size_t result_counts_size(const em_result *result) {
    return (size_t)(result->strength - result->least_counted + 1) * result->count_size;
}

/* NULL when out of memory. */
em_result *result_copy(const em_result *result);
/* Frees what the result owns, but not the result. */
void result_clear(em_result *result);

#endif
