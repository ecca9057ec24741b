#include "search/threads.h"

#include <string.h>
#include <time.h>

/* The time between two polls of a thread that only waits. */
enum { IDLE_NANOSECONDS = 1000000 };

typedef struct {
    Threads *all;
    int index;
    pthread_t id;
    atomic_bool done;
} Thread;

struct Threads {
    Incumbent *incumbent;
    ThreadWork work;
    Thread at[MOST_THREADS - 1];
    int count;
    max_align_t context[];
};

static void do_work(Arena *arena, void *context) {
    const Thread *const thread = context;
    thread->all->work(arena, thread->all->context, thread->index);
}

/* The others go on without a thread that has run out of memory. Any other failure is a failed
 * self-check, which puts the bounds in doubt and so ends the solve. */
static void *run_thread(void *context) {
    Thread *const thread = context;
    const char *const failure = arena_run(do_work, thread);
    if (failure && failure != OUT_OF_MEMORY)
        incumbent_fail(thread->all->incumbent, failure);
    thread->done = true;
    return NULL;
}

/* It polls the limits meanwhile, since a caller's cancel may work only on the caller's thread. */
static void wait_for(Threads *threads) {
    while (threads->count > 0) {
        const Thread *const last = &threads->at[--threads->count];
        while (!last->done && !incumbent_stopped(threads->incumbent))
            nanosleep(&(struct timespec){.tv_nsec = IDLE_NANOSECONDS}, NULL);
        pthread_join(last->id, NULL);
    }
}

static void end_threads(void *memory) {
    Threads *const threads = memory;
    threads->incumbent->over = true;
    wait_for(threads);
}

Threads *threads_start(Arena *arena, Incumbent *incumbent, int count, ThreadWork work,
                       const void *context, size_t size) {
    Threads *const threads = arena_own(arena, sizeof *threads + size, end_threads);
    threads->incumbent = incumbent;
    threads->work = work;
    memcpy(threads->context, context, size);
    while (threads->count < count && !incumbent_stopped(incumbent)) {
        Thread *const thread = &threads->at[threads->count];
        *thread = (Thread){.all = threads, .index = threads->count + 1};
        if (pthread_create(&thread->id, NULL, run_thread, thread) != 0)
            break;
        threads->count++;
    }
    return threads;
}

int threads_running(const Threads *threads) {
    return threads->count;
}

void threads_finish(Threads *threads) {
    wait_for(threads);
    arena_free(threads);
}
