/* What the searches of one solve share: the best answer, the best bound, and when to stop. */
#ifndef SEARCH_RECORD_H
#define SEARCH_RECORD_H

#include "base/arena.h"
#include "board/board.h"
#include "exactmirrors.h"

#include <pthread.h>
#include <stdatomic.h>

struct em_options {
    em_backend backend;
    em_encoding encoding;
    double time_limit;
    int threads;
    uint64_t seed;
    int target;
    bool certificate;
    const Answer *start;
    em_progress_fn progress;
    em_cancel_fn cancel;
    void *progress_user, *cancel_user;
};

enum { MOST_THREADS = 64 };
extern const em_options DEFAULT_OPTIONS;

struct em_result {
    Answer *answer;
    int strength, bound, target;
    em_backend backend;
    em_encoding encoding;
    em_stop stopped_by;
    double seconds;
    char *certificate;
};

typedef struct {
    const Board *board;
    const em_options *options;
    double began;
    pthread_mutex_t lock;
    em_result result;                    /* under the lock */
    const char *failure;                 /* under the lock: the cause given to arena_fail */
    atomic_int strength, floor, ceiling; /* copies that can be read without it */
    atomic_bool halted;                  /* by a limit or a failure */
    atomic_bool over;                    /* halted, or settled */
} Record;

void record_open(Record *record, const Board *board, const em_options *options);
/* Leaves the final `result`, whose answer is then the caller's. */
void record_close(Record *record);

/* Traces the answer, fails unless it is valid and has that strength, and keeps a copy if it is the
 * best so far. */
void record_answer(Record *record, Arena *arena, const Answer *answer, int strength);
/* No beam is stronger than both this and the floor. */
void record_bound(Record *record, int bound);
/* Ends every search. */
void record_failure(Record *record, const char *cause);
/* Copies the best answer over one of the same size; false if there is none yet. */
bool record_copy_answer(Record *record, Answer *answer);

/* Whether the question is settled or a limit has been reached. */
bool record_stopped(Record *record);
/* Whether a limit has been reached or a search has failed. */
bool record_halted(Record *record);
/* When the other threads have ended: makes the result's bound the one that has been proved. */
void record_proved(Record *record, int bound);

#endif
