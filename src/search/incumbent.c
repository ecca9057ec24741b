#include "search/incumbent.h"

#include "base/clock.h"
#include "base/numbers.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* Of the time limit; the rest is for writing the certificate. */
static const double SEARCH_SHARE = 0.9;

enum { FIRST_STEPS = 16 };

static const char CONTRADICTION[] = "a traced beam is stronger than a bound";

static double elapsed(const Incumbent *incumbent) {
    return clock_seconds() - incumbent->began;
}

/* With the lock held. Without the memory for it, a step is left out of the trace. */
static void add_step(Incumbent *incumbent, em_phase by) {
    em_result *const result = &incumbent->result;
    if (result->step_count == incumbent->step_capacity) {
        const int capacity = 2 * incumbent->step_capacity + FIRST_STEPS;
        em_step *const steps = realloc(result->steps, capacity * sizeof *steps);
        if (!steps)
            return;
        result->steps = steps;
        incumbent->step_capacity = capacity;
    }
    result->steps[result->step_count++] =
        (em_step){elapsed(incumbent), result->strength, result->bound, by};
}

/* Gives a copy of the result the time and the statistics of this moment. */
static void measure(const Incumbent *incumbent, em_result *result) {
    result->seconds = elapsed(incumbent);
    for (int counter = 0; counter < COUNTER_COUNT; counter++)
        result->counters[counter] = incumbent->statistics.counters[counter];
    for (int phase = 0; phase < PHASE_COUNT; phase++)
        result->phase_seconds[phase] = statistics_seconds(&incumbent->statistics, (em_phase)phase);
}

/* What a backend reports before its first call comes from the presolve's rows. */
static em_phase credit(const Incumbent *incumbent, em_phase by) {
    const _Atomic int64_t *const counters = incumbent->statistics.counters;
    const bool idle = (by == EM_PHASE_SAT && counters[EM_COUNTER_SAT_CALLS] == 0) ||
                      (by == EM_PHASE_ILP && counters[EM_COUNTER_LP_SOLVES] == 0);
    return idle ? EM_PHASE_PRESOLVE : by;
}

static bool is_within_gap(const Incumbent *incumbent) {
    const em_result *const result = &incumbent->result;
    return result->strength > 0 &&
           result->bound - result->strength <= incumbent->options.gap * result->bound;
}

/* With the lock held, after any change to the result. */
static void publish(Incumbent *incumbent, em_phase by) {
    em_result *const result = &incumbent->result;
    if (incumbent->options.trace && by != EM_PHASE_NONE)
        add_step(incumbent, by);
    assert(result->strength <= result->bound && !result->answer == !result->strength);
    incumbent->strength = result->strength;
    incumbent->cutoff =
        larger(incumbent->cutoff, problem_cutoff(&incumbent->options.problem, result->strength));
    incumbent->bound = result->bound;
    incumbent->unreported = true;
    if (status_is_settled(status_of(result->strength, result->bound, result->target))) {
        incumbent->over = true;
    } else if (is_within_gap(incumbent) && !incumbent->over) {
        result->stopped_by = EM_STOP_GAP;
        incumbent->over = true;
    }
}

/* Releases the lock, and calls the progress callback without it. A thread that finds another one
 * doing so leaves its news to that one, so calls never overlap and never go back in time. */
static void unlock_and_report(Incumbent *incumbent) {
    const em_options *const options = &incumbent->options;
    while (options->progress && incumbent->unreported && !incumbent->reporting) {
        em_result so_far = incumbent->result;
        incumbent->lent = so_far.answer;
        incumbent->unreported = false;
        incumbent->reporting = true;
        pthread_mutex_unlock(&incumbent->lock);
        so_far.step_count = 0; /* another thread may move the steps */
        measure(incumbent, &so_far);
        options->progress(&so_far, options->progress_user);
        pthread_mutex_lock(&incumbent->lock);
        if (incumbent->lent != incumbent->result.answer)
            answer_free(incumbent->lent);
        incumbent->lent = NULL;
        incumbent->reporting = false;
    }
    pthread_mutex_unlock(&incumbent->lock);
}

bool incumbent_open(Incumbent *incumbent, const Board *board, const em_options *options) {
    *incumbent = (Incumbent){.options = *options, .began = clock_seconds()};
    Problem *const problem = &incumbent->options.problem;
    problem->board = board;
    incumbent->options.start = NULL;
    incumbent->options.certificate |= options->verify;
    incumbent->result =
        (em_result){.answer = options->start ? answer_copy(options->start) : NULL,
                    .strength = options->start ? problem_strength(problem, options->start) : 0,
                    .bound = problem_first_bound(problem),
                    .target = problem->target,
                    .backend = options->backend ? options->backend : EM_BACKEND_ILP,
                    .encoding = options->encoding,
                    .mirrors = options->start ? answer_mirrors(board, options->start) : 0,
                    .unfinished = options->counts || options_ranks(options) > 0,
                    .beam_by = EM_PHASE_PRESOLVE,
                    .bound_by = EM_PHASE_PRESOLVE};
    if (options->start && !incumbent->result.answer)
        return false;
    pthread_mutex_init(&incumbent->lock, NULL);
    publish(incumbent, options->start ? EM_PHASE_PRESOLVE : EM_PHASE_NONE);
    return true;
}

void incumbent_begin(Incumbent *incumbent) {
    statistics_enter(&incumbent->statistics, EM_PHASE_PRESOLVE);
    pthread_mutex_lock(&incumbent->lock);
    unlock_and_report(incumbent);
}

void incumbent_close(Incumbent *incumbent) {
    em_result *const result = &incumbent->result;
    pthread_mutex_lock(&incumbent->lock);
    incumbent->closed = true;
    statistics_enter(&incumbent->statistics, EM_PHASE_NONE);
    measure(incumbent, result);
    if (incumbent->options.certificate && !result->certificate) /* then no bound is certified */
        result->bound = problem_first_bound(&incumbent->options.problem);
    if (status_is_settled(result_status(result)) &&
        (result->certificate || !incumbent->options.certificate))
        result->stopped_by = EM_STOP_NONE;
    else if (incumbent->failure == OUT_OF_MEMORY)
        result->stopped_by = EM_STOP_MEMORY;
    else if (!incumbent->failure && result->stopped_by == EM_STOP_NONE)
        incumbent->failure = "the search ended without settling the question";
    pthread_mutex_unlock(&incumbent->lock);
}

void incumbent_release(Incumbent *incumbent) {
    pthread_mutex_destroy(&incumbent->lock);
    result_clear(&incumbent->result);
}

/* With the lock held. After a failed self-check the traced answer still stands, but no bound that
 * a search gave is believed. */
static void set_failure(Incumbent *incumbent, const char *cause) {
    if (!incumbent->failure || incumbent->failure == OUT_OF_MEMORY)
        incumbent->failure = cause;
    if (cause != OUT_OF_MEMORY)
        incumbent->result.bound = problem_first_bound(&incumbent->options.problem);
    incumbent->halted = incumbent->over = true;
}

void incumbent_fail(Incumbent *incumbent, const char *cause) {
    pthread_mutex_lock(&incumbent->lock);
    set_failure(incumbent, cause);
    pthread_mutex_unlock(&incumbent->lock);
}

/* Traces the answer first. */
static Answer *checked_copy(const Incumbent *incumbent, Arena *arena, const Answer *answer,
                            int strength) {
    if (strength <= 0 || problem_strength(&incumbent->options.problem, answer) != strength)
        arena_fail(arena, "a decoded board does not trace as its model said");
    Answer *const copy = answer_copy(answer);
    if (!copy)
        arena_fail(arena, OUT_OF_MEMORY);
    return copy;
}

/* With the lock held. Takes over the answer. */
static void replace_answer(Incumbent *incumbent, Answer *answer) {
    em_result *const result = &incumbent->result;
    if (result->answer != incumbent->lent)
        answer_free(result->answer);
    result->answer = answer;
    result->mirrors = answer_mirrors(incumbent->options.problem.board, answer);
}

void incumbent_offer(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength,
                     em_phase by) {
    em_result *const result = &incumbent->result;
    Answer *const copy = checked_copy(incumbent, arena, answer, strength);
    pthread_mutex_lock(&incumbent->lock);
    if (strength > result->bound)
        set_failure(incumbent, CONTRADICTION);
    if (strength > result->strength) {
        replace_answer(incumbent, copy);
        result->strength = strength;
        result->beam_by = credit(incumbent, by);
        publish(incumbent, result->beam_by);
    } else if (incumbent->options.fewest_mirrors && strength == result->strength &&
               answer_mirrors(incumbent->options.problem.board, copy) < result->mirrors) {
        replace_answer(incumbent, copy);
    } else {
        answer_free(copy);
    }
    unlock_and_report(incumbent);
}

/* Only the first thread ranks, and no other is running then. */
void incumbent_rank(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength) {
    em_result *const result = &incumbent->result;
    const int rank = result->ranked_count, ranks = options_ranks(&incumbent->options);
    if (rank >= ranks ||
        strength > (rank ? result->ranked_strengths[rank - 1] : result->strength) ||
        (rank == 0 && strength < result->strength))
        arena_fail(arena, "the ranking is out of order");
    Answer *const copy = checked_copy(incumbent, arena, answer, strength);
    pthread_mutex_lock(&incumbent->lock);
    Answer *const first = rank == 0 ? answer_copy(copy) : NULL;
    if (rank == 0) {
        result->ranked = calloc(ranks, sizeof(Answer *));
        result->ranked_strengths = calloc(ranks, sizeof(int));
    }
    const bool has_room = (rank > 0 || first) && result->ranked && result->ranked_strengths;
    if (first)
        replace_answer(incumbent, first);
    if (has_room) {
        result->ranked[rank] = copy;
        result->ranked_strengths[result->ranked_count++] = strength;
    }
    pthread_mutex_unlock(&incumbent->lock);
    if (!has_room) {
        answer_free(copy);
        arena_fail(arena, OUT_OF_MEMORY);
    }
}

void incumbent_count(Incumbent *incumbent, Arena *arena, int least, const char *counts, int size) {
    em_result *const result = &incumbent->result;
    pthread_mutex_lock(&incumbent->lock);
    result->least_counted = least;
    result->count_size = size;
    result->counts = malloc(result_counts_size(result));
    if (result->counts)
        memcpy(result->counts, counts, result_counts_size(result));
    pthread_mutex_unlock(&incumbent->lock);
    if (!result->counts)
        arena_fail(arena, OUT_OF_MEMORY);
}

void incumbent_finish(Incumbent *incumbent) {
    pthread_mutex_lock(&incumbent->lock);
    incumbent->result.unfinished = false;
    pthread_mutex_unlock(&incumbent->lock);
}

void incumbent_bound(Incumbent *incumbent, Arena *arena, int bound, em_phase by) {
    const Problem *const problem = &incumbent->options.problem;
    em_result *const result = &incumbent->result;
    if (bound >= incumbent->bound)
        return;
    if (problem->known && bound < problem_strength(problem, problem->known))
        arena_fail(arena, "a bound excludes the known beam");
    pthread_mutex_lock(&incumbent->lock);
    if (bound < result->strength)
        set_failure(incumbent, CONTRADICTION);
    /* Under a target, the bound says no more than that it is out of reach. */
    bound = larger(bound, problem_cutoff(problem, 0));
    if (bound < result->bound && (!incumbent->failure || incumbent->failure == OUT_OF_MEMORY)) {
        result->bound = bound;
        result->bound_by = credit(incumbent, by);
        publish(incumbent, result->bound_by);
    }
    unlock_and_report(incumbent);
}

void incumbent_certified(Incumbent *incumbent, char *certificate, int bound) {
    pthread_mutex_lock(&incumbent->lock);
    assert(bound >= incumbent->result.strength && !incumbent->result.certificate);
    incumbent->result.certificate = certificate;
    incumbent->result.bound = bound;
    pthread_mutex_unlock(&incumbent->lock);
}

void incumbent_verified(Incumbent *incumbent) {
    pthread_mutex_lock(&incumbent->lock);
    incumbent->result.verified = true;
    pthread_mutex_unlock(&incumbent->lock);
}

em_result *incumbent_snapshot(Incumbent *incumbent) {
    pthread_mutex_lock(&incumbent->lock);
    em_result *const copy = result_copy(&incumbent->result);
    if (copy && !incumbent->closed)
        measure(incumbent, copy);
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

bool incumbent_stopped(Incumbent *incumbent) {
    return incumbent->over || incumbent_halted(incumbent);
}

bool incumbent_halted(Incumbent *incumbent) {
    const em_options *const options = &incumbent->options;
    if (incumbent->halted || incumbent->outer)
        return incumbent->halted || incumbent_halted(incumbent->outer);
    const double limit = options->time_limit * (options->certificate ? SEARCH_SHARE : 1);
    const bool cancelled =
        incumbent->interrupted || (options->cancel && options->cancel(options->cancel_user));
    if (!cancelled && (isinf(limit) || elapsed(incumbent) < limit))
        return false;
    pthread_mutex_lock(&incumbent->lock);
    if (!incumbent->halted)
        incumbent->result.stopped_by = cancelled ? EM_STOP_CANCEL : EM_STOP_TIME;
    incumbent->halted = incumbent->over = true;
    pthread_mutex_unlock(&incumbent->lock);
    return true;
}
