#include "search/record.h"

#include "base/clock.h"
#include "board/check.h"

#include <string.h>

/* Of the time limit; the rest is for writing the certificate. */
static const double SEARCH_SHARE = 0.9;

static int larger(int a, int b) {
    return a > b ? a : b;
}

static int smaller(int a, int b) {
    return a < b ? a : b;
}

/* A beam passes each cell at most twice. */
static int most_strength(const Board *board) {
    return 4 * board->height * board->width;
}

static bool is_settled(const em_result *result) {
    if (result->target > 0)
        return result->strength >= result->target || result->bound < result->target;
    return result->strength >= result->bound;
}

/* With the lock held. */
static void announce(Record *record) {
    em_result *const result = &record->result;
    record->strength = result->strength;
    /* A target beyond every beam is cut down to size, so that sums with the floor
     * cannot overflow. */
    record->floor =
        larger(result->strength, smaller(result->target - 1, most_strength(record->board)));
    record->ceiling = result->bound;
    if (is_settled(result))
        record->over = true;
    result->seconds = clock_seconds() - record->began;
    if (record->options->progress)
        record->options->progress(result, record->options->progress_user);
}

void record_open(Record *record, const Board *board, const em_options *options) {
    *record = (Record){.board = board, .options = options, .began = clock_seconds()};
    pthread_mutex_init(&record->lock, NULL);
    record->result =
        (em_result){.bound = most_strength(board),
                    .target = options->target,
                    .backend = options->backend == EM_BACKEND_SAT ? EM_BACKEND_SAT : EM_BACKEND_ILP,
                    .encoding = options->encoding};
    announce(record);
}

void record_close(Record *record) {
    em_result *const result = &record->result;
    pthread_mutex_destroy(&record->lock);
    result->seconds = clock_seconds() - record->began;
    if (result->strength > result->bound)
        record->failure = "a beam is stronger than a bound";
    else if (is_settled(result) && (result->certificate || !record->options->certificate))
        result->stopped_by = EM_STOP_NONE;
    else if (record->failure == OUT_OF_MEMORY)
        result->stopped_by = EM_STOP_MEMORY;
    else if (!record->failure && result->stopped_by == EM_STOP_NONE)
        record->failure = "the search ended without settling the question";
}

void record_answer(Record *record, Arena *arena, const Answer *answer, int strength) {
    em_verdict verdict;
    if (!answer_check(record->board, answer, &verdict) || verdict.strength != strength)
        arena_fail(arena, "a decoded board does not trace as its model said");
    Answer *spare = answer_copy(answer);
    if (!spare)
        arena_fail(arena, OUT_OF_MEMORY);
    pthread_mutex_lock(&record->lock);
    if (strength > record->result.strength) {
        Answer *const old = record->result.answer;
        record->result.answer = spare;
        record->result.strength = strength;
        spare = old;
        announce(record);
    }
    pthread_mutex_unlock(&record->lock);
    answer_free(spare);
}

void record_bound(Record *record, int bound) {
    if (bound >= record->ceiling)
        return;
    pthread_mutex_lock(&record->lock);
    bound = larger(bound, record->floor);
    if (bound < record->result.bound) {
        record->result.bound = bound;
        announce(record);
    }
    pthread_mutex_unlock(&record->lock);
}

void record_failure(Record *record, const char *cause) {
    pthread_mutex_lock(&record->lock);
    if (!record->failure || record->failure == OUT_OF_MEMORY)
        record->failure = cause;
    record->halted = record->over = true;
    pthread_mutex_unlock(&record->lock);
}

bool record_copy_answer(Record *record, Answer *answer) {
    pthread_mutex_lock(&record->lock);
    const Answer *const best = record->result.answer;
    if (best) {
        answer->entry = best->entry;
        memcpy(answer->cells, best->cells, (size_t)best->height * best->width);
    }
    pthread_mutex_unlock(&record->lock);
    return best != NULL;
}

bool record_stopped(Record *record) {
    return record->over || record_halted(record);
}

bool record_halted(Record *record) {
    const em_options *const options = record->options;
    if (record->halted)
        return true;
    const double share = options->certificate ? SEARCH_SHARE : 1;
    const bool cancelled = options->cancel && options->cancel(options->cancel_user);
    if (!cancelled && clock_seconds() - record->began < share * options->time_limit)
        return false;
    pthread_mutex_lock(&record->lock);
    if (!record->halted)
        record->result.stopped_by = cancelled ? EM_STOP_CANCEL : EM_STOP_TIME;
    record->halted = record->over = true;
    pthread_mutex_unlock(&record->lock);
    return true;
}

void record_proved(Record *record, int bound) {
    record->result.bound = larger(bound, record->floor);
}
