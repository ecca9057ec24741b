/* Best-first search (A*) over the frontier's states.
 *
 * A state says which wires of the frontier are in use, which of those the passed part connects, and
 * which ends it has placed. Passed parts with the same state can be completed in the same ways, so
 * only the longest matters. A group of wires may leave the frontier only as the whole beam, so what
 * reaches the end is connected, and is a beam.
 *
 * States are taken in the order of their length plus the table's value. That sum bounds every beam
 * through the state, and no step raises it. So the sum being worked on is a true bound, each state
 * is first met at its greatest length, and the first complete beam is optimal. */
#include "solvers/sweep/sweep.h"

#include "base/random.h"
#include "solvers/sweep/table.h"

#include <assert.h>

enum { TURNS_PER_POLL = 512, TURNS_PER_EFFORT = 5, FIRST_SLOTS = 512 };
enum { GROUP_BITS = 4, GROUP_MASK = 15, NEW_GROUP = 15, NONE = -1 };

/* What a junction does. */
typedef struct {
    unsigned char local, opened;
} Move;

typedef struct {
    uint64_t
        groups; /* for each wire of the frontier: 0 if unused, else its group, numbered in order */
    int step;
    int parent; /* NONE for the empty state before a beam's first junction */
    Move move;  /* from the parent */
    uint16_t subset;
    unsigned char ends;
} State;

/* A state that is waiting its turn, and is worked out only then. */
typedef struct {
    int parent;
    int next; /* in its bucket */
    Move move;
} Waiting;

typedef struct {
    Arena *arena;
    const Search *search;
    const Frontier *frontier;
    Table *table;
    VECTOR(State) states;
    int *slots, slot_count; /* a hash table of the states: an index + 1, or 0 */
    VECTOR(Waiting) waiting;
    int unused; /* a list of those that can be used again */
    /* By `top` less the sum: the state last put there. Ties go to the newest, and so the deepest.
     */
    Ints buckets;
    int top, sum;
    int cutoff;
    bool seeded;
} Sweep;

static void wait_turn(Sweep *sweep, int sum, int parent, Move move) {
    assert(sum <= sweep->sum);
    while (sweep->buckets.count <= sweep->top - sum)
        PUSH(sweep->arena, sweep->buckets, NONE);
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

/* Moves that use more wires and place no end come last, and so are tried first: they connect more.
 */
static void expand(Sweep *sweep, int index, int length) {
    const State state = sweep->states.at[index];
    const Step *const step = &sweep->frontier->steps[state.step];
    const Local *const locals = sweep->frontier->locals.at + step->first_local;
    const int kept_count = step->width - step->closed_count;
    const unsigned kept = state.subset & ((1U << kept_count) - 1);
    const int closed = bit_count((unsigned)state.subset >> kept_count);
    for (unsigned opened = 0; opened < 1U << step->opened_count; opened++) {
        const unsigned subset = (unsigned)step_insert(step, kept, 1, opened, 1);
        const int so_far = length + step_gain(sweep->frontier, step, opened);
        for (int i = step->local_count - 1; i >= 0; i--) {
            if (!local_fits(&locals[i], closed + bit_count(opened)) ||
                !local_follows(&locals[i], state.ends))
                continue;
            const unsigned ends = state.ends | locals[i].ends;
            if (subset == 0 && ends != HAS_BOTH)
                continue;
            const int rest = subset ? table_most(sweep->table, state.step + 1, subset, ends) : 0;
            const int sum = so_far + locals[i].gain + rest;
            if (sum > sweep->cutoff)
                wait_turn(sweep, sum, index, (Move){(unsigned char)i, (unsigned char)opened});
        }
    }
}

/* Works out the state after a move. False if that leaves a group behind while others go on. */
static bool follow(const Sweep *sweep, const Waiting *waiting, State *next) {
    const State *const state = &sweep->states.at[waiting->parent];
    const Step *const step = &sweep->frontier->steps[state->step];
    const Local *const local = &sweep->frontier->locals.at[step->first_local + waiting->move.local];
    const int kept_count = step->width - step->closed_count;
    uint64_t groups = state->groups;
    unsigned merged = 1U << NEW_GROUP; /* as bits: the groups that meet at the junction */
    for (int i = kept_count; i < step->width; i++) {
        const uint64_t group = groups >> GROUP_BITS * i & GROUP_MASK;
        merged |= 1U << group & ~1U;
        groups ^= group << GROUP_BITS * i;
    }
    groups = step_insert(step, groups, GROUP_BITS, waiting->move.opened, NEW_GROUP);
    *next = (State){.step = state->step + 1,
                    .parent = waiting->parent,
                    .move = waiting->move,
                    .ends = state->ends | local->ends};
    /* Without branches, which would be mispredicted half the time. */
    uint64_t names = 0; /* by group, as `groups` is by wire: its new number */
    uint64_t count = 0, renamed = 0;
    unsigned subset = 0;
    for (int i = 0; i < step[1].width; i++, groups >>= GROUP_BITS) {
        const unsigned old = groups & GROUP_MASK;
        const unsigned shift = GROUP_BITS * (old | (merged >> old & 1) * NEW_GROUP);
        const uint64_t is_first = (old != 0) & !(names >> shift & GROUP_MASK);
        count += is_first;
        names |= is_first * count << shift;
        renamed |= (names >> shift & GROUP_MASK) << GROUP_BITS * i;
        subset |= (unsigned)(old != 0) << i;
    }
    next->groups = renamed;
    next->subset = (uint16_t)subset;
    const bool visited = merged != 1U << NEW_GROUP || local->ends;
    return !visited || names >> GROUP_BITS * NEW_GROUP || !next->subset;
}

/* The slot that holds such a state, or the free one where it belongs. */
static int *slot_of(const Sweep *sweep, const State *state) {
    Random hash = {state->groups ^ ((uint64_t)state->step << 2 | state->ends) << 40};
    for (uint64_t at = random_next(&hash);; at++) {
        int *const slot = &sweep->slots[at & (sweep->slot_count - 1)];
        const State *const other = *slot ? &sweep->states.at[*slot - 1] : NULL;
        if (!other || (other->groups == state->groups && other->step == state->step &&
                       other->ends == state->ends))
            return slot;
    }
}

/* Returns false if it has been met before. */
static bool add_state(Sweep *sweep, const State *state) {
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

static void offer_beam(const Sweep *sweep, const State *state) {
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

/* A beam may begin at any junction. Those beginnings wait with a parent of -1 less their step. */
static void seed(Sweep *sweep) {
    const Layer *const layers = sweep->table->layers;
    for (int step = 0; step < sweep->frontier->step_count; step++)
        sweep->sum = sweep->top = larger(sweep->top, layers[step].start);
    for (int step = sweep->frontier->step_count - 1; step >= 0; step--)
        if (layers[step].start > sweep->cutoff)
            wait_turn(sweep, layers[step].start, -1 - step, (Move){0});
    sweep->seeded = true;
}

/* Takes the next state with the present sum, or else lowers the sum. */
static void take_turn(Sweep *sweep) {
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
    State state = {.step = -1 - waiting.parent, .parent = NONE};
    if (waiting.parent >= 0 && !follow(sweep, &waiting, &state))
        return;
    if (state.ends == HAS_BOTH && !state.subset) {
        offer_beam(sweep, &state);
        sweep->cutoff = sweep->sum;
    } else if (add_state(sweep, &state)) {
        const int rest = state.subset
                             ? table_most(sweep->table, state.step, state.subset, state.ends)
                             : sweep->sum;
        expand(sweep, sweep->states.count - 1, sweep->sum - rest);
    }
}

bool sweep_run(void *state) {
    Sweep *const sweep = state;
    const Search *const search = sweep->search;
    if (!table_fill(sweep->table, search))
        return false;
    for (;;) {
        sweep->cutoff = search_cutoff(search);
        if (!sweep->seeded)
            seed(sweep);
        search_bound_above_cutoff(search, sweep->sum);
        if (sweep->sum <= sweep->cutoff || search_paused(search))
            return sweep->sum <= sweep->cutoff;
        const int before = sweep->states.count;
        for (int turn = 0; turn < TURNS_PER_POLL && sweep->sum > sweep->cutoff; turn++)
            take_turn(sweep);
        search->meter->effort += TURNS_PER_POLL / TURNS_PER_EFFORT;
        meter_count(search->meter, EM_COUNTER_STATES, sweep->states.count - before);
    }
}

void *sweep_open(Arena *arena, const Task *task) {
    Sweep *const sweep = NEW(arena, Sweep, 1);
    *sweep = (Sweep){.arena = arena,
                     .search = task->search,
                     .frontier = task->frontier,
                     .table = table_new(arena, task->frontier, kernels_best()),
                     .unused = NONE};
    return sweep;
}
