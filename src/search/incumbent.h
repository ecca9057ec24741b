/* The one state of a solve, which all its threads share: the best answer, the best bound, and
 * whether to stop. It lives outside the arenas, so it survives running out of memory. */
#ifndef SEARCH_INCUMBENT_H
#define SEARCH_INCUMBENT_H

#include "base/arena.h"
#include "search/options.h"
#include "search/result.h"

#include <pthread.h>
#include <stdatomic.h>

typedef struct Incumbent Incumbent;

struct Incumbent {
    em_options options;
    /* Set for one of several solves that answer another's question: it obeys that one's limits, and
     * adds to its statistics. */
    Incumbent *outer;
    double began;
    Statistics statistics;

    pthread_mutex_t lock; /* guards the next group, and is never held during a callback */
    em_result result;
    const char *failure; /* the cause given to arena_fail */
    bool closed;
    int step_capacity;
    bool reporting;  /* some thread is calling the progress callback */
    bool unreported; /* there is news that it has not been given */
    Answer *lent;    /* the answer that the callback is reading; freed after it if replaced */

    atomic_int strength, cutoff, bound; /* copies that can be read without the lock */
    atomic_bool interrupted;
    atomic_bool halted; /* by a limit or a failure */
    atomic_bool over;   /* halted, settled, or within the gap */
};

/* Copies the options, and their start, which must be valid. False when out of memory. */
bool incumbent_open(Incumbent *incumbent, const Board *board, const em_options *options);
/* Tells the progress callback how things stand before any search. */
void incumbent_begin(Incumbent *incumbent);
/* After every search has ended: makes `result` and `failure` final. */
void incumbent_close(Incumbent *incumbent);
void incumbent_release(Incumbent *incumbent);

/* Traces the answer, fails unless it is valid and has that strength, and keeps a copy if it is the
 * best so far. */
void incumbent_offer(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength,
                     em_phase by);
/* No beam is stronger than this. Fails if one is. */
void incumbent_bound(Incumbent *incumbent, Arena *arena, int bound, em_phase by);
/* Appends a copy of the next beam in the ranking. The first also becomes the answer. */
void incumbent_rank(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength);
/* Copies the counts, in the form that the result keeps. */
void incumbent_count(Incumbent *incumbent, Arena *arena, int least, const char *counts, int size);
/* What the options ask beyond the optimum has been found. */
void incumbent_finish(Incumbent *incumbent);
/* Takes over a certificate's text. Its bound replaces the result's, even if it is weaker. */
void incumbent_certified(Incumbent *incumbent, char *certificate, int bound);
/* The certificate has passed the checker. */
void incumbent_verified(Incumbent *incumbent);
/* Ends every search. */
void incumbent_fail(Incumbent *incumbent, const char *cause);

static inline Statistics *incumbent_statistics(Incumbent *incumbent) {
    return incumbent->outer ? &incumbent->outer->statistics : &incumbent->statistics;
}

/* NULL when out of memory. */
em_result *incumbent_snapshot(Incumbent *incumbent);
/* Copies the best answer over one of the same size; false if there is none yet. */
bool incumbent_copy_answer(Incumbent *incumbent, Answer *answer);

/* Whether the question is settled or a limit has been reached. */
bool incumbent_stopped(Incumbent *incumbent);
/* Whether a limit has been reached or a search has failed. */
bool incumbent_halted(Incumbent *incumbent);

#endif
