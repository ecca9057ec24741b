/* How one thread divides its effort between the backends and the polish. */
#ifndef SEARCH_TURNS_H
#define SEARCH_TURNS_H

#include "search/polish.h"
#include "search/sweeper.h"

typedef struct {
    Worker *worker;
    int index;       /* of the thread, from 0 */
    bool in_company; /* there are other threads */
    Polish polish;
    int passes_in_vain;
    int64_t polish_credit; /* the effort that the polish is still owed */
} Turns;

Turns turns_new(Worker *worker, int index, bool in_company);
/* Polishes as much as is worth doing before any backend starts. */
void turns_polish_first(Turns *turns);
/* Gives each its turn, with growing shares of effort, until the search is stopped or every backend
 * has given up. `sweeper` may be NULL. */
void turns_take(Turns *turns, Cases *cases, Sweeper *sweeper);

#endif
