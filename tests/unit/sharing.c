#include "unit/sharing.h"

#include "solvers/ilp/shared.h"

#include <time.h>

void *__real_ilp_open(Arena *arena, const BackendInput *input);
void *__wrap_ilp_open(Arena *arena, const BackendInput *input);
void *__real_sat_open(Arena *arena, const BackendInput *input);
void *__wrap_sat_open(Arena *arena, const BackendInput *input);
int __real_sharer_take(Sharer *sharer, Proof *own);
int __wrap_sharer_take(Sharer *sharer, Proof *own);

/* These two change only while no search runs. Searches are numbered from 1. */
static bool watching;
static int search_number;

static atomic_int threads, ilp_threads, sat_threads, shared_nodes, own_nodes;

static _Thread_local struct {
    const Search *search;
    int last_search, last_ilp_search, last_sat_search; /* in which this thread was counted */
} this_thread;

void sharing_begin(void) {
    threads = ilp_threads = sat_threads = shared_nodes = own_nodes = 0;
    search_number++;
    watching = true;
}

Sharing sharing_end(void) {
    watching = false;
    return (Sharing){ilp_threads, sat_threads, shared_nodes};
}

static void wait_until(const atomic_int *count, int least) {
    while (*count < least && !search_stopped(this_thread.search))
        nanosleep(&(struct timespec){.tv_nsec = 100000}, NULL);
}

static void count_once(atomic_int *count, int *last_search) {
    *count += *last_search != search_number;
    *last_search = search_number;
}

/* An input with no shared trees is a window or a room, which a thread solves alone. */
static void meet_another_thread(const BackendInput *input, atomic_int *backend_threads,
                                int *last_search) {
    if (!watching || !input->shared_trees)
        return;
    this_thread.search = input->search;
    count_once(backend_threads, last_search);
    count_once(&threads, &this_thread.last_search);
    wait_until(&threads, 2);
}

void *__wrap_ilp_open(Arena *arena, const BackendInput *input) {
    meet_another_thread(input, &ilp_threads, &this_thread.last_ilp_search);
    return __real_ilp_open(arena, input);
}

void *__wrap_sat_open(Arena *arena, const BackendInput *input) {
    meet_another_thread(input, &sat_threads, &this_thread.last_sat_search);
    return __real_sat_open(arena, input);
}

/* Another thread's node is copied into `own`, which then has more nodes than before. */
int __wrap_sharer_take(Sharer *sharer, Proof *own) {
    const int nodes_before = own->nodes.count;
    const int node = __real_sharer_take(sharer, own);
    if (!watching || node < 0)
        return node;
    if (node >= nodes_before)
        shared_nodes++;
    else if (own_nodes++ == 0)
        wait_until(&shared_nodes, 1);
    return node;
}
