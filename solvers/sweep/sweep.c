/* Best-first search (A*) over the frontier's states.
 *
 * A state says which wires of the frontier are in use, which of those the passed part connects, and
 * which ends it has placed. Passed parts with the same state can be completed in the same ways, so
 * only the longest matters. A group of wires may leave the frontier only as the whole beam, so what
 * reaches the end is connected, and is a beam.
 *
 * States are taken in the order of their length plus their completion bound. That sum bounds every
 * beam through the state, and no step raises it. So the sum being worked on is a true bound, each
 * state is first met at its greatest length, and the first complete beam is optimal. */
#include "solvers/sweep/sweep.h"

#include "solvers/sweep/state.h"

#include <assert.h>

enum { MOVES_PER_POLL = 512, MOVES_PER_EFFORT = 5, FIRST_SLOTS = 512 };
/* With more states than the processor's cache holds, a move takes this many times as long. */
enum { CACHED_STATES = 300000, UNCACHED_COST = 3 };
enum { NONE = -1 };

/* How a junction is used: the index of a Local, and a subset of the wires that it opens. */
typedef struct {
    unsigned char local, opened;
} Move;

typedef struct {
    State state;
    int step;
    int parent; /* NONE for the empty state before a beam's first junction */
    Move move;  /* from the parent */
} Reached;

/* A move in the queue. Most are never taken, so its state is worked out only when it is. */
typedef struct {
    int parent; /* the state that it leaves; for a beam's beginning, -1 less the step */
    int next;   /* in its bucket */
    Move move;
} Waiting;

struct Sweep {
    Arena *arena;
    const Search *search;
    const Frontier *frontier;
    const Completions *completions;
    VECTOR(Reached) states;
    int *slots, slot_count; /* a hash table of the states: an index + 1, or 0 */
    VECTOR(Waiting) waiting;
    int unused; /* the head of a list of the places in `waiting` that can be used again */
    /* The queue has a bucket for each sum, at the index `top` less the sum. A bucket is a stack, so
     * among equal sums the newest and deepest move comes first, and soon completes a beam. */
    Ints buckets;
    int top, sum; /* the first sum, and the one being worked on */
    int cutoff;
};

static void enqueue(Sweep *sweep, int sum, int parent, Move move) {
    assert(sum <= sweep->sum);
    while (sweep->buckets.count <= sweep->top - sum)
        PUSH(sweep->arena, sweep->buckets, NONE);
    assert(sweep->buckets.at); /* since no sum is above the first */
    int *const bucket = &sweep->buckets.at[sweep->top - sum];
    int at = sweep->unused;
    if (at == NONE) {
        at = sweep->waiting.count;
        PUSH(sweep->arena, sweep->waiting, (Waiting){0});
    } else {
        sweep->unused = sweep->waiting.at[at].next;
    }
    sweep->waiting.at[at] = (Waiting){parent, *bucket, move};
    *bucket = at;
}

/* Queues each move from the state that may still beat the cutoff. Moves that use more wires and
 * place no end are queued last, and so taken first, since they are the likeliest to connect. */
static void expand(Sweep *sweep, int index, int length) {
    const State state = sweep->states.at[index].state;
    const int at = sweep->states.at[index].step;
    const Step *const step = &sweep->frontier->steps[at];
    const Local *const locals = sweep->frontier->locals.at + step->first_local;
    const int closed = bit_count((unsigned)state.subset >> (step->width - step->closed_count));
    for (unsigned opened = 0; opened < 1U << step->opened_count; opened++) {
        const unsigned subset = step_subset(step, state.subset, opened);
        const int so_far = length + step_gain(sweep->frontier, step, opened);
        for (int i = step->local_count - 1; i >= 0; i--) {
            if (!local_fits(&locals[i], closed + bit_count(opened)) ||
                !local_follows(&locals[i], state.ends))
                continue;
            const unsigned ends = state.ends | locals[i].ends;
            if (subset == 0 && ends != HAS_BOTH)
                continue;
            const int rest =
                subset ? completion_bound(sweep->completions, at + 1, subset, ends, 0) : 0;
            const int sum = so_far + locals[i].gain + rest;
            if (sum > sweep->cutoff)
                enqueue(sweep, sum, index, (Move){(unsigned char)i, (unsigned char)opened});
        }
    }
}

static bool follow(const Sweep *sweep, const Waiting *waiting, Reached *next) {
    const Reached *const parent = &sweep->states.at[waiting->parent];
    const Step *const step = &sweep->frontier->steps[parent->step];
    const Local *const local = &sweep->frontier->locals.at[step->first_local + waiting->move.local];
    *next = (Reached){parent->state, parent->step + 1, waiting->parent, waiting->move};
    return state_follow(&next->state, step, local, waiting->move.opened, 0);
}

/* The slot that holds such a state, or the free one where it belongs. */
static int *slot_of(const Sweep *sweep, const Reached *reached) {
    for (uint64_t at = state_hash(reached->state, reached->step);; at++) {
        int *const slot = &sweep->slots[at & (sweep->slot_count - 1)];
        const Reached *const other = *slot ? &sweep->states.at[*slot - 1] : NULL;
        if (!other || (other->state.groups == reached->state.groups &&
                       other->step == reached->step && other->state.ends == reached->state.ends))
            return slot;
    }
}

/* Returns false, and adds nothing, if the state has been met before. */
static bool add_state(Sweep *sweep, const Reached *state) {
    if (2 * sweep->states.count >= sweep->slot_count) {
        arena_free(sweep->slots);
        sweep->slot_count = larger(4 * sweep->slot_count, FIRST_SLOTS);
        sweep->slots = NEW(sweep->arena, int, sweep->slot_count);
        for (int i = 0; i < sweep->states.count; i++)
            *slot_of(sweep, &sweep->states.at[i]) = i + 1;
    }
    int *const slot = slot_of(sweep, state);
    if (*slot)
        return false;
    PUSH(sweep->arena, sweep->states, *state);
    *slot = sweep->states.count;
    return true;
}

static void offer_beam(const Sweep *sweep, const Reached *state) {
    const Graph *const graph = sweep->frontier->graph;
    bool *const beam = NEW(sweep->arena, bool, graph->wire_count);
    for (; state->parent != NONE; state = &sweep->states.at[state->parent])
        step_mark(sweep->frontier, &sweep->frontier->steps[state->step - 1], state->move.local,
                  state->move.opened, beam);
    if (beam_length(graph, beam) != sweep->sum)
        arena_fail(sweep->arena, "the sweep's beam does not have the length that it counted");
    sweep->search->bounded(sweep->search->context, sweep->sum);
    sweep->search->found(sweep->search->context, NULL, beam);
}

/* Takes the next move with the present sum or, if there is none, lowers the sum. */
static void take_next_move(Sweep *sweep) {
    const int bucket = sweep->top - sweep->sum;
    const int at = bucket < sweep->buckets.count ? sweep->buckets.at[bucket] : NONE;
    if (at == NONE) {
        sweep->sum = bucket < sweep->buckets.count ? sweep->sum - 1 : 0;
        return;
    }
    const Waiting waiting = sweep->waiting.at[at];
    sweep->buckets.at[bucket] = waiting.next;
    sweep->waiting.at[at].next = sweep->unused;
    sweep->unused = at;
    Reached next = {.step = -1 - waiting.parent, .parent = NONE};
    if (waiting.parent >= 0 && !follow(sweep, &waiting, &next))
        return;
    const State state = next.state;
    if (state.ends == HAS_BOTH && !state.subset) {
        offer_beam(sweep, &next);
        sweep->cutoff = sweep->sum;
    } else if (add_state(sweep, &next)) {
        /* A state's length is not stored: it is the sum less its bound, and 0 at a beginning. */
        const int rest = state.subset ? completion_bound(sweep->completions, next.step,
                                                         state.subset, state.ends, 0)
                                      : sweep->sum;
        expand(sweep, sweep->states.count - 1, sweep->sum - rest);
    }
}

bool sweep_run(Sweep *sweep) {
    const Search *const search = sweep->search;
    for (;;) {
        sweep->cutoff = search_cutoff(search);
        search_bound_above_cutoff(search, sweep->sum);
        if (sweep->sum <= sweep->cutoff || search_paused(search))
            return sweep->sum <= sweep->cutoff;
        const int before = sweep->states.count;
        int moves = 0;
        for (; moves < MOVES_PER_POLL && sweep->sum > sweep->cutoff; moves++)
            take_next_move(sweep);
        search->meter->effort +=
            1 + (before > CACHED_STATES ? UNCACHED_COST : 1) * moves / MOVES_PER_EFFORT;
        meter_count(search->meter, EM_COUNTER_STATES, sweep->states.count - before);
    }
}

/* A beam may begin at any junction, so the queue starts with an empty state before each. */
Sweep *sweep_new(Arena *arena, const Completions *completions, const Search *search) {
    assert(completions->first_filled == 0 && completions->most_mirrors == NO_MIRROR_LIMIT);
    Sweep *const sweep = NEW(arena, Sweep, 1);
    *sweep = (Sweep){.arena = arena,
                     .search = search,
                     .frontier = completions->frontier,
                     .completions = completions,
                     .unused = NONE,
                     .top = completions->best,
                     .sum = completions->best,
                     .cutoff = search_cutoff(search)};
    for (int step = sweep->frontier->step_count - 1; step >= 0; step--)
        if (completions->layers[step].start > sweep->cutoff)
            enqueue(sweep, completions->layers[step].start, -1 - step, (Move){0});
    return sweep;
}
