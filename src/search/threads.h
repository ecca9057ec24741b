/* The threads that search beside the first one. */
#ifndef SEARCH_THREADS_H
#define SEARCH_THREADS_H

#include "search/incumbent.h"

typedef struct Threads Threads;

/* What each of them does, in an arena of its own. `index` counts from 1. */
typedef void (*ThreadWork)(Arena *arena, void *context, int index);

/* Starts up to `count` of them; one that cannot be started is done without. When the arena frees
 * the result, as it does after a failure too, the search is ended and they are waited for. A
 * failure has left the caller's stack frame by then, so they share a copy of `context`. */
Threads *threads_start(Arena *arena, Incumbent *incumbent, int count, ThreadWork work,
                       const void *context, size_t size);
int threads_running(const Threads *threads);
/* Waits until they have ended by themselves, and frees them. */
void threads_finish(Threads *threads);

#endif
