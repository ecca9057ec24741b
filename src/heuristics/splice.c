/* The wires in use fall into connected pieces: the beam, and the stray loops. To flip a cycle is to
 * use its unused wires and drop its used ones, which keeps every junction even. For example, two
 * loops that lie side by side can each drop one wire, and take the two wires that lead across
 * between them. They are then one loop.
 *
 * The search looks for a cycle that touches a stray loop and another piece. A run is a sequence of
 * the cycle's wires that are in use, where the junctions between them use no other wire. The cycle
 * may have at most one run in each piece. Dropping one run leaves a loop connected, and cuts the
 * beam into at most two parts that both touch the cycle. So after the flip, all that the cycle
 * touches is one piece. */
#include "heuristics/splice.h"

#include "base/sets.h"

/* Longer cycles and more steps join a few more loops, in a time that grows quickly with both. */
enum { LONGEST_CYCLE = 14, STEPS_PER_START = 400 };
/* A unit of effort is so many steps, or so many junctions in a round. */
enum { STEPS_PER_EFFORT = 40, JUNCTIONS_PER_EFFORT = 60 };

typedef struct {
    int wires[LONGEST_CYCLE], count;
    int gain; /* the change in total length if it is flipped */
} Cycle;

typedef struct {
    const Graph *graph;
    bool *beam;
    int *piece;       /* by junction: a member of its piece in `sets`; invalid where `uses` is 0 */
    int *sets;        /* the pieces */
    int *length;      /* by root of a piece */
    int *uses;        /* by junction: how many of its wires are in use */
    bool *on_path;    /* by junction */
    bool *has_run;    /* by root of a piece: whether the path has a run in it */
    int main;         /* a member of the beam's piece in `sets` */
    int start, stray; /* the cycle's first junction, and its piece */
    int steps;        /* how many more the search from `start` may take */
    int64_t steps_taken; /* by all the searches */
    Cycle path, best;
} Splice;

static int piece_of(const Splice *splice, int junction) {
    return splice->uses[junction] > 0 ? sets_find(splice->sets, splice->piece[junction]) : -1;
}

static void extend(Splice *splice, int junction, bool in_run, int gain, bool joins);

/* Adds a wire to the path. Records the cycle if that closes a better one, and otherwise searches
 * on. A junction with a stop can take no more wires, so the path avoids it. */
static void take_wire(Splice *splice, int junction, int wire, int gain, bool joins) {
    const Graph *const graph = splice->graph;
    const int next = wire_far_end(&graph->wires[wire], junction);
    if (splice->beam[graph->junctions[next].stop])
        return;
    gain += splice->beam[wire] ? -graph->wires[wire].length : graph->wires[wire].length;
    splice->path.wires[splice->path.count++] = wire;
    if (next == splice->start && joins && wire != splice->path.wires[0] &&
        gain > splice->best.gain) {
        splice->best = splice->path;
        splice->best.gain = gain;
    } else if (!splice->on_path[next] && splice->path.count < LONGEST_CYCLE) {
        const int piece = piece_of(splice, next);
        extend(splice, next, splice->beam[wire], gain,
               joins || (piece >= 0 && piece != splice->stray));
    }
    splice->path.count--;
}

/* Searches depth first from the end of the path. `in_run` says whether the path's last wire is in
 * use, and `joins` whether the path has touched a second piece. */
static void extend(Splice *splice, int junction, bool in_run, int gain, bool joins) {
    if (splice->steps-- <= 0)
        return;
    const int piece = piece_of(splice, junction);
    splice->on_path[junction] = true;
    for (int side = 0; side < 4; side++) {
        const int wire = graph_inner(splice->graph, junction, side);
        if (wire < 0)
            continue;
        if (!splice->beam[wire] || (in_run && splice->uses[junction] == 2)) {
            take_wire(splice, junction, wire, gain, joins);
        } else if (!in_run && splice->path.count > 0 && !splice->has_run[piece]) {
            splice->has_run[piece] = true;
            take_wire(splice, junction, wire, gain, joins);
            splice->has_run[piece] = false;
        }
    }
    splice->on_path[junction] = false;
}

static void search_from(Splice *splice, int junction) {
    splice->start = junction;
    splice->stray = piece_of(splice, junction);
    splice->steps = STEPS_PER_START;
    extend(splice, junction, false, 0, false);
    splice->steps_taken += STEPS_PER_START - splice->steps;
}

/* Flips the cycle, and merges every piece that it touches with `piece`. */
static void apply(Splice *splice, const Cycle *cycle, int piece) {
    int length = splice->length[piece] + cycle->gain;
    for (int i = 0; i < 2 * cycle->count; i++) {
        const Wire *const wire = &splice->graph->wires[cycle->wires[i / 2]];
        const int other = piece_of(splice, i % 2 ? wire->to : wire->from);
        if (other >= 0 && other != piece) {
            length += splice->length[other];
            piece = sets_join(splice->sets, piece, other);
        }
    }
    splice->length[piece] = length;
    for (int i = 0; i < cycle->count; i++) {
        const Wire *const wire = &splice->graph->wires[cycle->wires[i]];
        const int change = (splice->beam[cycle->wires[i]] ^= true) ? 1 : -1;
        splice->uses[wire->from] += change;
        splice->uses[wire->to] += change;
        splice->piece[wire->from] = splice->piece[wire->to] = piece;
    }
}

/* Searches once from each stray loop, and flips the best cycle found if that loses less than the
 * loop's own length. Returns whether any loop was joined. */
static bool splice_round(Arena *arena, Splice *splice) {
    const int count = splice->graph->junction_count;
    int *const first = new_ints(arena, count, -1), *const next = NEW(arena, int, count);
    const int main = sets_find(splice->sets, splice->main);
    for (int j = 0; j < count; j++) {
        const int piece = piece_of(splice, j);
        if (piece >= 0 && piece != main) {
            next[j] = first[piece];
            first[piece] = j;
        }
    }
    bool joined = false;
    for (int piece = 0; piece < count; piece++) {
        arena_poll_at(arena, piece);
        if (first[piece] < 0 || splice->sets[piece] >= 0 ||
            piece == sets_find(splice->sets, splice->main))
            continue;
        splice->best = (Cycle){.gain = -splice->length[piece]};
        for (int j = first[piece]; j >= 0 && splice->best.gain < 0; j = next[j])
            if (piece_of(splice, j) == piece)
                search_from(splice, j);
        if (splice->best.count > 0) {
            apply(splice, &splice->best, piece);
            joined = true;
        }
    }
    arena_free(first);
    arena_free(next);
    return joined;
}

static void find_pieces(Splice *splice) {
    const Graph *const graph = splice->graph;
    for (int w = 0; w < graph->wire_count; w++) {
        const Wire *const wire = &graph->wires[w];
        if (!splice->beam[w])
            continue;
        splice->uses[wire->from]++;
        if (wire->kind == WIRE_ENTRY)
            splice->main = wire->from;
        if (wire->kind == WIRE_INNER) {
            splice->uses[wire->to]++;
            sets_join(splice->sets, wire->from, wire->to);
        }
    }
    for (int j = 0; j < graph->junction_count; j++)
        splice->piece[j] = j;
    for (int w = 0; w < graph->wire_count; w++)
        if (splice->beam[w])
            splice->length[piece_of(splice, graph->wires[w].from)] += graph->wires[w].length;
}

void splice_loops(Arena *arena, const Graph *graph, bool *beam, int64_t *effort) {
    Arena *const scratch = arena_nest(arena);
    const int count = graph->junction_count;
    Splice splice = {.graph = graph,
                     .beam = beam,
                     .piece = NEW(scratch, int, count),
                     .sets = sets_new(scratch, count),
                     .length = NEW(scratch, int, count),
                     .uses = NEW(scratch, int, count),
                     .on_path = NEW(scratch, bool, count),
                     .has_run = NEW(scratch, bool, count)};
    find_pieces(&splice);
    int64_t rounds = 1;
    while (splice_round(scratch, &splice))
        rounds++;
    *effort += splice.steps_taken / STEPS_PER_EFFORT + rounds * count / JUNCTIONS_PER_EFFORT;
    const int main = sets_find(splice.sets, splice.main);
    for (int w = 0; w < graph->wire_count; w++)
        beam[w] = beam[w] && piece_of(&splice, graph->wires[w].from) == main;
    arena_free(scratch);
}
