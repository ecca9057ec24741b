/* Without its last wire, a beam is a trail from its entry to a junction, which is called the head.
 * A step flips one wire at the head, and the head moves to that wire's other end. An unused wire is
 * appended to the trail. A used one is dropped if the rest can still be one trail, which may mean
 * running through a loop the other way round. At a hole, a step may instead make that hole the
 * entry, so that the old entry's junction becomes the head.
 *
 * Steps that lengthen the trail are the likeliest. So the head keeps rearranging what it passes,
 * and takes in the wires that this brings within reach. */
#include "heuristics/walk.h"

#include "base/random.h"
#include "graph/euler.h"

#include <limits.h>
#include <string.h>

/* The step with the greatest merit is taken. It gets MERIT_PER_LENGTH for each unit of length that
 * it gains, loses UNDOING_PENALTY if it undoes the step before, and gets a random part. That part
 * makes a step about half as likely for each MERIT_PER_HALVING that it lacks. */
enum { MERIT_PER_LENGTH = 24, UNDOING_PENALTY = 64, MERIT_PER_HALVING = 16, NO_STEP = INT_MIN };

typedef struct {
    int wire;
    int to; /* the junction that it leads to */
} Hop;

typedef struct {
    const Graph *graph;
    Hop *hops; /* the trail, from the entry on */
    int count, length;
    bool *used;    /* by wire */
    int *sides;    /* by node: how many of its sides are in use */
    int *last_hop; /* by junction: scratch for make_way_in_last */
    int last_flipped;
    Random random;
} RandomWalk;

static int head_of(const RandomWalk *walk) {
    return walk->hops[walk->count - 1].to;
}

static void flip(RandomWalk *walk, int w) {
    const Wire *const wire = &walk->graph->wires[w];
    const int sign = (walk->used[w] ^= true) ? 1 : -1;
    walk->length += sign * wire->length;
    walk->sides[wire->from] += sign;
    walk->sides[wire->to] += sign;
    walk->last_flipped = w;
}

static void append(RandomWalk *walk, int w, int from) {
    walk->hops[walk->count++] = (Hop){w, wire_far_end(&walk->graph->wires[w], from)};
    flip(walk, w);
}

/* Reverses the wires from hop `first` to hop `last`, and the junctions between them. That is a
 * trail again if those hops form a loop. */
static void reverse(Hop *hops, int first, int last) {
    for (; first < last; first++, last--) {
        const Hop hop = hops[first];
        hops[first] = (Hop){hops[last].wire, hops[last - 1].to};
        hops[last].wire = hop.wire;
        hops[last - 1].to = hop.to;
    }
}

/* The hop `at` leads to the head, and a loop follows it. Makes that hop the last, which is possible
 * if the loop shares a junction u with the trail before it. With the head h, the trail
 * "u A h B u C h" becomes "u B' h A' u C h" and then "u B' h C' u A h", where ' is a reversal. */
static bool make_way_in_last(RandomWalk *walk, int at) {
    Hop *const hops = walk->hops;
    const int last = walk->count - 1;
    for (int i = 0; i < last; i++)
        walk->last_hop[hops[i].to] = i;
    int before = at - 1;
    while (before >= 0 && walk->last_hop[hops[before].to] < at)
        before--;
    if (before < 0)
        return false;
    const int within = walk->last_hop[hops[before].to];
    reverse(hops, before + 1, within);
    reverse(hops, before + 1 + within - at, last);
    return true;
}

/* Drops a used wire at the head. Returns false if that would cut the trail in two. */
static bool drop(RandomWalk *walk, int w) {
    const int last = walk->count - 1;
    int at = last;
    while (walk->hops[at].wire != w)
        at--;
    if (walk->hops[at - 1].to == head_of(walk))
        reverse(walk->hops, at, last);
    else if (at < last && !make_way_in_last(walk, at))
        return false;
    walk->count--;
    flip(walk, w);
    return true;
}

static void turn_round(RandomWalk *walk, int entry) {
    const Hop first = {entry, head_of(walk)};
    flip(walk, walk->hops[0].wire);
    flip(walk, entry);
    reverse(walk->hops, 1, walk->count - 1);
    walk->hops[walk->count - 1].to = walk->hops[0].to;
    walk->hops[0] = first;
}

/* `lot` is 16 random bits. Each zero at its low end is half as likely as the one before. */
static int merit_of(const RandomWalk *walk, int w, unsigned lot) {
    if (w < 0 || graph_bars(walk->graph, w))
        return NO_STEP;
    const Wire *const wires = walk->graph->wires;
    int gain = walk->used[w] ? -wires[w].length : wires[w].length;
    if (wires[w].kind == WIRE_ENTRY && !walk->used[w])
        gain -= wires[walk->hops[0].wire].length;
    else if (wires[w].kind != WIRE_INNER)
        return NO_STEP;
    return MERIT_PER_LENGTH * gain - (w == walk->last_flipped ? UNDOING_PENALTY : 0) +
           MERIT_PER_HALVING * __builtin_ctz(lot | 1U << 12) + (int)(lot >> 12);
}

static bool try_step(RandomWalk *walk, int w) {
    if (walk->used[w])
        return drop(walk, w);
    if (walk->graph->wires[w].kind == WIRE_ENTRY)
        turn_round(walk, w);
    else
        append(walk, w, head_of(walk));
    return true;
}

static void take_step(RandomWalk *walk) {
    const int *const wires = walk->graph->junctions[head_of(walk)].wire;
    const uint64_t lots = random_next(&walk->random);
    int merit[4];
    for (int side = 0; side < 4; side++)
        merit[side] = merit_of(walk, wires[side], lots >> 16 * side & UINT16_MAX);
    for (;;) {
        int best = 0;
        for (int side = 1; side < 4; side++)
            best = merit[side] > merit[best] ? side : best;
        if (merit[best] == NO_STEP || try_step(walk, wires[best]))
            return;
        merit[best] = NO_STEP;
    }
}

/* Returns the longest last wire by which the trail can end at its head, or -1. */
static int best_last_wire(const RandomWalk *walk) {
    const Graph *const graph = walk->graph;
    const Junction *const head = &graph->junctions[head_of(walk)];
    int best = walk->sides[head_of(walk)] == 1 && !graph_bars(graph, head->stop) ? head->stop : -1;
    for (int side = 0; side < 4; side++) {
        const int w = head->wire[side];
        if (w < 0 || walk->used[w] || graph->wires[w].kind == WIRE_INNER)
            continue;
        const int last = w + (graph->wires[w].kind == WIRE_ENTRY);
        if (!graph_bars(graph, last) &&
            (best < 0 || graph->wires[last].length > graph->wires[best].length))
            best = last;
    }
    return best;
}

bool beam_walk(Arena *arena, const Graph *graph, bool *beam, int goal, int steps, uint64_t seed) {
    Arena *const scratch = arena_nest(arena);
    RandomWalk walk = {.graph = graph,
                       .hops = NEW(scratch, Hop, graph->wire_count),
                       .used = NEW(scratch, bool, graph->wire_count),
                       .sides = NEW(scratch, int, graph->sink + 1),
                       .last_hop = NEW(scratch, int, graph->junction_count),
                       .random = {seed}};
    const Ints trail = euler_trail(scratch, graph, beam);
    for (int i = 0; i + 1 < trail.count; i++)
        append(&walk, trail.at[i], i == 0 ? graph->source : head_of(&walk));
    const int before = beam_length(graph, beam);
    int best = before;
    for (int i = 0; i < steps && best < goal; i++) {
        take_step(&walk);
        const int last = best_last_wire(&walk);
        if (last >= 0 && walk.length + graph->wires[last].length > best) {
            best = walk.length + graph->wires[last].length;
            memcpy(beam, walk.used, graph->wire_count);
            beam[last] = true;
        }
    }
    arena_free(scratch);
    return best > before;
}
