#include "search/incumbent.h"

#include "base/numbers.h"

#include <assert.h>
#include <string.h>

static const char CONTRADICTION[] = "a traced beam is stronger than a bound";

/* What a backend reports before its first call comes from the presolve's rows. With the presolve
 * off there are none, and it comes from the backend's own model. */
static em_phase phase_to_credit(const Incumbent *incumbent, em_phase by) {
    const _Atomic int64_t *const counters = incumbent->whole->statistics.counters;
    const bool idle = (by == EM_PHASE_SAT && counters[EM_COUNTER_SAT_CALLS] == 0) ||
                      (by == EM_PHASE_ILP && counters[EM_COUNTER_LP_SOLVES] == 0);
    return idle && incumbent->options.presolve ? EM_PHASE_PRESOLVE : by;
}

static bool is_within_gap(const Incumbent *incumbent) {
    const em_result *const result = &incumbent->result;
    return result->strength > 0 &&
           result->bound - result->strength <= incumbent->options.gap * result->bound;
}

/* With the lock held, after the strength or the bound has changed: lets the searches see that. */
static void publish(Incumbent *incumbent, em_phase by) {
    em_result *const result = &incumbent->result;
    assert(result->strength <= result->bound && !result->answer == !result->strength);
    if (incumbent->options.stats && by != EM_PHASE_NONE)
        result_add_step(result, limits_elapsed(&incumbent->limits), by);
    incumbent->strength = result->strength;
    incumbent->cutoff =
        larger(incumbent->cutoff, problem_cutoff(&incumbent->problem, result->strength));
    incumbent->bound = result->bound;
    incumbent->reporter.has_news = true;
    if (status_is_settled(status_of(result->strength, result->bound, result->target))) {
        incumbent->over = true;
    } else if (is_within_gap(incumbent) && !incumbent->over) {
        result->stopped_by = EM_STOP_GAP;
        incumbent->over = true;
    }
}

/* With the lock held. Takes over the answer. */
static void replace_answer(Incumbent *incumbent, Answer *answer) {
    em_result *const result = &incumbent->result;
    reporter_discard(&incumbent->reporter, result->answer);
    result->answer = answer;
    result->mirrors = answer_mirrors(incumbent->problem.board, answer);
}

bool incumbent_open(Incumbent *incumbent, const Problem *problem, const em_options *options) {
    *incumbent = (Incumbent){.options = *options,
                             .problem = *problem,
                             .whole = incumbent,
                             .limits = limits_new(options),
                             .reporter = {.callback = options->progress,
                                          .user = options->progress_user,
                                          .lock = &incumbent->lock,
                                          .result = &incumbent->result,
                                          .statistics = &incumbent->statistics,
                                          .limits = &incumbent->limits}};
    problem_drop_loose_limit(&incumbent->problem);
    incumbent->options.start = NULL;
    incumbent->result = result_new(problem, options);
    if (options->start) {
        Answer *const start = answer_copy(options->start);
        if (!start)
            return false;
        replace_answer(incumbent, start);
        incumbent->result.strength = problem_strength(&incumbent->problem, start);
    }
    pthread_mutex_init(&incumbent->lock, NULL);
    publish(incumbent, options->start ? options_first_phase(options) : EM_PHASE_NONE);
    return true;
}

void incumbent_begin(Incumbent *incumbent) {
    statistics_enter(&incumbent->statistics, options_first_phase(&incumbent->options));
    pthread_mutex_lock(&incumbent->lock);
    reporter_unlock(&incumbent->reporter);
}

void incumbent_close(Incumbent *incumbent) {
    em_result *const result = &incumbent->result;
    pthread_mutex_lock(&incumbent->lock);
    incumbent->closed = true;
    statistics_enter(&incumbent->statistics, EM_PHASE_NONE);
    result_measure(result, &incumbent->statistics, &incumbent->limits);
    if (incumbent->failure == OUT_OF_MEMORY)
        result->stopped_by = EM_STOP_MEMORY;
    result_conclude(result, EM_STOP_NONE, 0);
    if (!result_is_complete(result) && result->stopped_by == EM_STOP_NONE && !incumbent->failure)
        incumbent->failure = "the search ended without settling the question";
    pthread_mutex_unlock(&incumbent->lock);
}

void incumbent_release(Incumbent *incumbent) {
    pthread_mutex_destroy(&incumbent->lock);
    result_clear(&incumbent->result);
}

/* Any failure but a lack of memory is a failed self-check. The traced answer then still stands, but
 * no bound that a search gave is believed. */
static bool believes_bounds(const Incumbent *incumbent) {
    return !incumbent->failure || incumbent->failure == OUT_OF_MEMORY;
}

/* With the lock held. */
static void set_failure(Incumbent *incumbent, const char *cause) {
    if (believes_bounds(incumbent))
        incumbent->failure = cause;
    if (!believes_bounds(incumbent))
        result_replace_bound(&incumbent->result, incumbent->result.trivial_bound);
    incumbent->failed = true;
}

void incumbent_fail(Incumbent *incumbent, const char *cause) {
    if (cause == INTERRUPTED)
        return;
    pthread_mutex_lock(&incumbent->lock);
    set_failure(incumbent, cause);
    pthread_mutex_unlock(&incumbent->lock);
}

Answer *incumbent_traced_copy(const Incumbent *incumbent, Arena *arena, const Answer *answer,
                              int strength) {
    if (strength <= 0 || problem_strength(&incumbent->problem, answer) != strength)
        arena_fail(arena, "a decoded board does not trace as its model said");
    Answer *const copy = answer_copy(answer);
    if (!copy)
        arena_fail(arena, OUT_OF_MEMORY);
    return copy;
}

void incumbent_offer(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength,
                     em_phase by) {
    em_result *const result = &incumbent->result;
    Answer *const copy = incumbent_traced_copy(incumbent, arena, answer, strength);
    pthread_mutex_lock(&incumbent->lock);
    if (strength > result->bound)
        set_failure(incumbent, CONTRADICTION);
    if (strength > result->strength) {
        replace_answer(incumbent, copy);
        result->strength = strength;
        result->beam_by = phase_to_credit(incumbent, by);
        publish(incumbent, result->beam_by);
    } else {
        answer_free(copy);
    }
    reporter_unlock(&incumbent->reporter);
}

void incumbent_prefer(Incumbent *incumbent, Arena *arena, const Answer *answer) {
    Answer *const copy = incumbent_traced_copy(incumbent, arena, answer, incumbent->strength);
    pthread_mutex_lock(&incumbent->lock);
    replace_answer(incumbent, copy);
    pthread_mutex_unlock(&incumbent->lock);
}

void incumbent_bound(Incumbent *incumbent, Arena *arena, int bound, em_phase by) {
    const Problem *const problem = &incumbent->problem;
    em_result *const result = &incumbent->result;
    if (bound >= incumbent->bound)
        return;
    if (problem->known && bound < problem_strength(problem, problem->known))
        arena_fail(arena, "a bound excludes the known beam");
    pthread_mutex_lock(&incumbent->lock);
    if (bound < result->strength)
        set_failure(incumbent, CONTRADICTION);
    /* A search for a target ignores weaker beams, so it shows no more than that the target is out
     * of reach. */
    bound = larger(bound, problem_cutoff(problem, 0));
    if (bound < result->bound && believes_bounds(incumbent)) {
        result->bound = bound;
        result->bound_by = phase_to_credit(incumbent, by);
        publish(incumbent, result->bound_by);
    }
    reporter_unlock(&incumbent->reporter);
}

em_result *incumbent_snapshot(Incumbent *incumbent) {
    pthread_mutex_lock(&incumbent->lock);
    em_result *const copy = result_copy(&incumbent->result);
    if (copy && !incumbent->closed)
        result_measure(copy, &incumbent->statistics, &incumbent->limits);
    pthread_mutex_unlock(&incumbent->lock);
    return copy;
}

bool incumbent_copy_answer(Incumbent *incumbent, Answer *answer) {
    pthread_mutex_lock(&incumbent->lock);
    const Answer *const best = incumbent->result.answer;
    if (best) {
        answer->entry = best->entry;
        memcpy(answer->cells, best->cells, (size_t)best->height * best->width);
    }
    pthread_mutex_unlock(&incumbent->lock);
    return best != NULL;
}
