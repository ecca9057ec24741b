#include "search/result.h"

#include <stdlib.h>
#include <string.h>

em_result result_new(const Problem *problem, const em_options *options) {
    const int bound = problem_trivial_bound(problem);
    return (em_result){.bound = bound,
                       .trivial_bound = bound,
                       .target = problem->target,
                       .backend = options->backend,
                       .encoding = options->encoding,
                       .wants_certificate = options_certify(options),
                       .wants_verified = options_verify(options),
                       .unfinished = options_go_beyond(options),
                       .beam_by = options_first_phase(options),
                       .bound_by = options_first_phase(options)};
}

/* NULL for NULL, and when out of memory, which clears `ok`. */
static void *duplicate(const void *from, size_t size, bool *ok) {
    void *const copy = from && size ? malloc(size) : NULL;
    *ok &= copy || !from || !size;
    return copy ? memcpy(copy, from, size) : NULL;
}

static Answer *duplicate_answer(const Answer *answer, bool *ok) {
    Answer *const copy = answer ? answer_copy(answer) : NULL;
    *ok &= copy || !answer;
    return copy;
}

em_result *result_copy(const em_result *result) {
    bool ok = true;
    em_result *const copy = duplicate(result, sizeof *result, &ok);
    if (!copy)
        return NULL;
    const size_t ranks = result->ranked_count;
    copy->answer = duplicate_answer(result->answer, &ok);
    copy->certificate = duplicate(result->certificate,
                                  result->certificate ? strlen(result->certificate) + 1 : 0, &ok);
    copy->account = account_share(result->account);
    copy->steps = duplicate(result->steps, result->step_count * sizeof(em_step), &ok);
    copy->counts = duplicate(result->counts, result_counts_size(result), &ok);
    copy->ranked_strengths = duplicate(result->ranked_strengths, ranks * sizeof(int), &ok);
    copy->ranked = duplicate(result->ranked, ranks * sizeof(Answer *), &ok);
    copy->ranked_count = copy->ranked ? result->ranked_count : 0;
    for (int i = 0; i < copy->ranked_count; i++)
        copy->ranked[i] = duplicate_answer(result->ranked[i], &ok);
    if (ok)
        return copy;
    result_clear(copy);
    free(copy);
    return NULL;
}

void result_clear(em_result *result) {
    answer_free(result->answer);
    for (int i = 0; i < result->ranked_count; i++)
        answer_free(result->ranked[i]);
    free(result->ranked);
    free(result->ranked_strengths);
    free(result->counts);
    free(result->certificate);
    account_release(result->account);
    free(result->steps);
    *result = (em_result){0};
}

em_status status_of(int strength, int bound, int target) {
    if (target > 0 && strength >= target)
        return EM_STATUS_REACHABLE;
    if (target > 0)
        return bound < target ? EM_STATUS_UNREACHABLE : EM_STATUS_UNKNOWN;
    if (strength == bound)
        return strength > 0 ? EM_STATUS_OPTIMAL : EM_STATUS_INFEASIBLE;
    return strength > 0 ? EM_STATUS_FEASIBLE : EM_STATUS_UNKNOWN;
}

em_status result_status(const em_result *result) {
    const em_status status = status_of(result->strength, result->bound, result->target);
    return status == EM_STATUS_OPTIMAL && result->unfinished ? EM_STATUS_FEASIBLE : status;
}

bool result_is_complete(const em_result *result) {
    return status_is_settled(result_status(result)) &&
           (result->certificate || !result->wants_certificate) &&
           (result->verified || !result->wants_verified);
}

void result_measure(em_result *result, const Statistics *statistics, const Limits *limits) {
    result->seconds = limits_elapsed(limits);
    if (limits->reached != EM_STOP_NONE)
        result->stopped_by = limits->reached;
    for (int counter = 0; counter < COUNTER_COUNT; counter++)
        result->counters[counter] = statistics->counters[counter];
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        result->phase_seconds[phase] = statistics_seconds(statistics, (em_phase)phase);
}

/* The steps have room for the next power of two, so they are full at each such count. */
void result_add_step(em_result *result, double seconds, em_phase by) {
    const size_t count = result->step_count;
    if ((count & (count - 1)) == 0) {
        em_step *const steps = realloc(result->steps, (count ? 2 * count : 1) * sizeof *steps);
        if (!steps)
            return;
        result->steps = steps;
    }
    result->steps[result->step_count++] = (em_step){seconds, result->strength, result->bound, by};
}

void result_replace_bound(em_result *result, int bound) {
    free(result->certificate);
    result->certificate = NULL;
    result->verified = false;
    result->bound = bound;
}

void result_conclude(em_result *result, em_stop reason, int earlier_bound) {
    if (result->wants_certificate && !result->certificate)
        result->bound = result->trivial_bound;
    if (earlier_bound > 0 && earlier_bound >= result->strength && earlier_bound < result->bound)
        result_replace_bound(result, earlier_bound);
    if (result_is_complete(result))
        result->stopped_by = EM_STOP_NONE;
    else if (result->stopped_by == EM_STOP_NONE)
        result->stopped_by = reason;
}
