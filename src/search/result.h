/* What is known at one moment of a solve. Every status and bound that is reported is read here. */
#ifndef SEARCH_RESULT_H
#define SEARCH_RESULT_H

#include "explain/account.h"
#include "search/stopping.h"
#include "solvers/meter.h"

struct em_result {
    Answer *answer; /* NULL exactly when the strength is 0 */
    int strength, bound, target;
    int trivial_bound; /* the one that needs no proof */
    em_backend backend;
    em_encoding encoding;
    em_stop stopped_by;
    double seconds;
    bool wants_certificate, wants_verified;
    char *certificate;
    bool verified;
    Account *account; /* of a bound that needs no search; may be NULL */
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

/* What is known before any search: no beam, and the trivial bound. It owns no memory. */
em_result result_new(const Problem *problem, const em_options *options);
/* NULL when out of memory. */
em_result *result_copy(const em_result *result);
/* Frees what the result owns, but not the result. */
void result_clear(em_result *result);

/* The only place that decides "optimal". */
em_status status_of(int strength, int bound, int target);
em_status result_status(const em_result *result);
/* Whether it has all that was asked for, a certificate and its check included. */
bool result_is_complete(const em_result *result);

static inline bool status_is_settled(em_status status) {
    return status != EM_STATUS_UNKNOWN && status != EM_STATUS_FEASIBLE;
}

static inline size_t result_counts_size(const em_result *result) {
    return (size_t)(result->strength - result->least_counted + 1) * result->count_size;
}

/* Gives the result the time, the statistics and the limit reached as they are at this moment. */
void result_measure(em_result *result, const Statistics *statistics, const Limits *limits);
/* Appends the strength and the bound to the trace. Without the memory for it, a step is left out.
 */
void result_add_step(em_result *result, double seconds, em_phase by);
/* Replaces the bound, and drops any certificate, since that speaks of the old one. */
void result_replace_bound(em_result *result, int bound);
/* As em_result_conclude. */
void result_conclude(em_result *result, em_stop reason, int earlier_bound);

#endif
