/* The best beam and the best bound of a solve, which all its threads share. Every beam is traced by
 * the rules before it is kept, and a bound below a traced beam is a failure. The incumbent lives
 * outside the arenas, so it survives running out of memory. */
#ifndef SEARCH_INCUMBENT_H
#define SEARCH_INCUMBENT_H

#include "base/arena.h"
#include "search/progress.h"

typedef struct Incumbent Incumbent;

struct Incumbent {
    em_options options;
    Problem problem; /* what is asked: the searches read the target and the restrictions here */
    /* The solve whose limits and statistics count: this one, unless this is a subsolve of it. */
    Incumbent *whole;
    Limits limits;
    Statistics statistics;

    pthread_mutex_t lock; /* guards the next group, and is never held during a callback */
    em_result result;
    Reporter reporter;
    const char *failure; /* the cause given to arena_fail */
    bool closed;

    atomic_int strength, bound; /* copies that can be read without the lock */
    atomic_int cutoff;          /* only beams stronger than this are looked for */
    atomic_bool failed;
    atomic_bool over; /* no better beam or bound is wanted: settled, within the gap, or ended */
};

/* Copies the problem, the options, and their start, which must be valid. False when out of memory.
 */
bool incumbent_open(Incumbent *incumbent, const Problem *problem, const em_options *options);
/* Tells the progress callback how things stand before any search. */
void incumbent_begin(Incumbent *incumbent);
/* After every search has ended: makes `result` and `failure` final. */
void incumbent_close(Incumbent *incumbent);
void incumbent_release(Incumbent *incumbent);

/* A copy for answer_free. Fails unless the answer obeys the problem and has that strength. */
Answer *incumbent_traced_copy(const Incumbent *incumbent, Arena *arena, const Answer *answer,
                              int strength);
/* Keeps a traced copy of the answer, if it is the best so far. */
void incumbent_offer(Incumbent *incumbent, Arena *arena, const Answer *answer, int strength,
                     em_phase by);
/* Keeps a traced copy of an answer that is as strong as the best, in its place. */
void incumbent_prefer(Incumbent *incumbent, Arena *arena, const Answer *answer);
/* No beam is stronger than this. Fails if one is. */
void incumbent_bound(Incumbent *incumbent, Arena *arena, int bound, em_phase by);
/* Ends every search. INTERRUPTED is no failure, since a limit has ended them already. */
void incumbent_fail(Incumbent *incumbent, const char *cause);

/* NULL when out of memory. */
em_result *incumbent_snapshot(Incumbent *incumbent);
/* Copies the best answer over one of the same size; false if there is none yet. */
bool incumbent_copy_answer(Incumbent *incumbent, Answer *answer);

/* Whether a limit has been reached or a search has failed. */
static inline bool incumbent_halted(const Incumbent *incumbent) {
    return incumbent->failed || limits_end_search(&incumbent->whole->limits);
}

/* Whether the search for the optimum or the target must end, for that or any other reason. */
static inline bool incumbent_stopped(const Incumbent *incumbent) {
    return incumbent->over || incumbent_halted(incumbent);
}

static inline bool incumbent_reaches_target(const Incumbent *incumbent) {
    const int target = incumbent->problem.target;
    return target > 0 && incumbent->strength >= target;
}

#endif
