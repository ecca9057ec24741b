/* The best outcome so far: the solving threads improve it while the watcher reads it. */
#ifndef CLI_BEST_H
#define CLI_BEST_H

#include "cli/search.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    Outcome outcome;
    em_result *kept; /* owns the outcome's answer, unless that is the start */
    em_result *lent; /* owns the answer last handed out; may be `kept` */
} Best;

/* No beam, and a bound that holds for every board. */
void best_init(Best *best, const SearchSettings *settings, int target);
/* The board, and a valid start of that strength or NULL. Neither is copied. */
void best_begin(Best *best, const em_board *board, const em_answer *start, int strength);
/* An em_progress_fn. It copies the result only when the beam is stronger. */
void best_improve(const em_result *so_far, void *user);
/* Takes over the result that em_solve gave. */
void best_conclude(Best *best, em_result *result);
/* The outcome's answer stays valid until the next call, so callers must take turns. */
Outcome best_borrow(Best *best);

#endif
