/* Edmonds' blossom algorithm, with one alternating tree at a time and no recursion.
 *
 * Each node has a potential. The slack of an edge between two outermost blossoms is the sum of its
 * ends' potentials less its scaled weight; it is never negative, and it is 0 on a matched edge. A
 * tree grows from an unmatched node along edges with no slack. As time passes, its outer nodes'
 * potentials fall and its inner nodes' rise, and a heap says what happens next: an edge loses its
 * slack, or an inner blossom its dual value. Most junctions pair off for nothing at the start, and
 * most trees soon meet another unmatched node, so the work is local.
 *
 * One tree meets none, and grows until nothing more can happen. Its outer nodes are then exactly
 * those that can be left over (Gallai and Edmonds), and flipping the path to one of them gives the
 * heaviest matching without it, whose weight is a constant less that node's potential. */
#include "bounds/matching.h"

#include "base/heap.h"

#include <assert.h>

enum { NONE = -1, SCANS_PER_POLL = 4096 };
/* The nodes that a tree may scan in the first round, and the factor from round to round. */
enum { FIRST_ALLOWANCE = 8, ALLOWANCE_GROWTH = 4 };
/* The rate at which a potential changes with time. */
typedef enum { OUTER = -1, UNLABELLED = 0, INNER = 1 } Label;

/* A single node, or an odd cycle of smaller blossoms. An arc is an edge with a direction: twice the
 * edge, plus the index of the end that it leaves. The arcs here leave the blossom. */
typedef struct {
    int mate;           /* the matched arc; kept up to date only while the blossom is outermost */
    int entry;          /* of an inner blossom: the arc towards the root */
    int parent, heir;   /* the blossom around it, and its largest child */
    int next, previous; /* in its parent's cycle; `next` also lists the unused blossoms */
    int link;           /* the arc to `next` */
    int first, last, size; /* its nodes, as a run of MatchNode.next */
    int group;
    bool marked;
    int64_t dual; /* less the label times the time */
} Blossom;

typedef struct {
    int64_t potential; /* plus its group's shift, plus the label times the time */
    int group, next;
} MatchNode;

/* What the nodes of an outermost blossom share; it is numbered as one of them. A blossom takes over
 * its heir's, so that shrinking and expanding visit only the nodes of the smaller children. */
typedef struct {
    int64_t shift;
    int blossom;
    Label label;
} Group;

typedef struct {
    Arena *arena;
    Matching *matching;
    int *first_arc, *arcs; /* those that leave each node */
    MatchNode *nodes;
    Group *groups;
    Blossom *blossoms; /* the nodes come first */
    int blossom_count, unused;
    int64_t now;
    Heap events;   /* by time: an arc from an outer node, or the complement of an inner blossom */
    Ints outer;    /* the tree's outer nodes, in the order in which they are scanned */
    Ints labelled; /* a node of each blossom that has joined the tree */
    int64_t allowance;
    bool postponed; /* some tree of this round has used up the allowance */
    unsigned scans;
} Matcher;

static int tail(const Matcher *matcher, int arc) {
    return matcher->matching->edges[arc >> 1].ends[arc & 1];
}

static int head(const Matcher *matcher, int arc) {
    return tail(matcher, arc ^ 1);
}

static Group *group_of(const Matcher *matcher, int node) {
    return &matcher->groups[matcher->nodes[node].group];
}

static int outermost(const Matcher *matcher, int node) {
    return group_of(matcher, node)->blossom;
}

static Label label_of(const Matcher *matcher, int blossom) {
    return matcher->groups[matcher->blossoms[blossom].group].label;
}

static int64_t potential_of(const Matcher *matcher, int node) {
    const Group *const group = group_of(matcher, node);
    return matcher->nodes[node].potential + group->shift + group->label * matcher->now;
}

static inline int64_t slack_of(const Matcher *matcher, int arc) {
    const MatchingEdge *const edge = &matcher->matching->edges[arc >> 1];
    return potential_of(matcher, edge->ends[0]) + potential_of(matcher, edge->ends[1]) -
           (int64_t)MATCHING_DUAL_SCALE * edge->weight;
}

/* Changes the rate, and keeps the present values. */
static void set_label(Matcher *matcher, int blossom, Label label) {
    Group *const group = &matcher->groups[matcher->blossoms[blossom].group];
    const int64_t change = (group->label - label) * matcher->now;
    group->shift += change;
    matcher->blossoms[blossom].dual -= change;
    group->label = label;
}

static void make_outer(Matcher *matcher, int blossom) {
    const Blossom *const at = &matcher->blossoms[blossom];
    set_label(matcher, blossom, OUTER);
    for (int i = 0, node = at->first; i < at->size; i++, node = matcher->nodes[node].next)
        PUSH(matcher->arena, matcher->outer, node);
    PUSH(matcher->arena, matcher->labelled, at->first);
}

static void make_inner(Matcher *matcher, int blossom, int entry) {
    Blossom *const at = &matcher->blossoms[blossom];
    set_label(matcher, blossom, INNER);
    at->entry = entry;
    if (at->size > 1)
        heap_push(matcher->arena, &matcher->events, at->dual, ~blossom);
    PUSH(matcher->arena, matcher->labelled, at->first);
}

/* ---- Shrinking ---- */

static int arc_to_root(const Matcher *matcher, int blossom) {
    const Blossom *const at = &matcher->blossoms[blossom];
    return label_of(matcher, blossom) == OUTER ? at->mate : at->entry;
}

static int above(const Matcher *matcher, int blossom) {
    const int arc = arc_to_root(matcher, blossom);
    return arc == NONE ? NONE : outermost(matcher, head(matcher, arc));
}

/* The two climb in turn, so the cost is that of the cycle, however deep the tree. */
static int common_ancestor(Matcher *matcher, int first, int second) {
    Blossom *const blossoms = matcher->blossoms;
    int at[2] = {first, second}, turn = 0;
    for (; at[turn] == NONE || !blossoms[at[turn]].marked; turn ^= 1)
        if (at[turn] != NONE) {
            blossoms[at[turn]].marked = true;
            at[turn] = above(matcher, at[turn]);
        }
    for (int side = 0; side < 2; side++)
        for (int b = side ? second : first; b != NONE && blossoms[b].marked; b = above(matcher, b))
            blossoms[b].marked = false;
    return at[turn];
}

static void link_in_cycle(Matcher *matcher, int arc) {
    const int from = outermost(matcher, tail(matcher, arc));
    const int to = outermost(matcher, head(matcher, arc));
    matcher->blossoms[from].link = arc;
    matcher->blossoms[from].next = to;
    matcher->blossoms[to].previous = from;
}

/* Moves a blossom's nodes between two groups of the same label, and keeps their potentials. */
static void regroup(Matcher *matcher, const Blossom *blossom, int from, int to) {
    const int64_t change = matcher->groups[from].shift - matcher->groups[to].shift;
    for (int i = 0, node = blossom->first; i < blossom->size; i++) {
        matcher->nodes[node].potential += change;
        matcher->nodes[node].group = to;
        node = matcher->nodes[node].next;
    }
}

static int new_blossom(Matcher *matcher) {
    const int blossom = matcher->unused;
    if (blossom == NONE)
        return matcher->blossom_count++;
    matcher->unused = matcher->blossoms[blossom].next;
    return blossom;
}

/* Makes one outer blossom of the cycle through `base`. */
static void enclose(Matcher *matcher, int base) {
    Blossom *const blossoms = matcher->blossoms;
    const int made = new_blossom(matcher);
    int heir = base, child = base;
    do {
        if (label_of(matcher, child) == INNER)
            make_outer(matcher, child);
        set_label(matcher, child, UNLABELLED);
        blossoms[child].parent = made;
        heir = blossoms[child].size > blossoms[heir].size ? child : heir;
    } while ((child = blossoms[child].next) != base);
    Blossom *const whole = &blossoms[made];
    *whole = (Blossom){.mate = blossoms[base].mate,
                       .parent = NONE,
                       .heir = heir,
                       .first = blossoms[heir].first,
                       .last = blossoms[heir].last,
                       .size = blossoms[heir].size,
                       .group = blossoms[heir].group};
    for (child = blossoms[heir].next; child != heir; child = blossoms[child].next) {
        regroup(matcher, &blossoms[child], blossoms[child].group, whole->group);
        matcher->nodes[whole->last].next = blossoms[child].first;
        whole->last = blossoms[child].last;
        whole->size += blossoms[child].size;
    }
    matcher->groups[whole->group].blossom = made;
    set_label(matcher, made, OUTER);
}

/* The arc joins two outer blossoms, and so closes an odd cycle. */
static void shrink(Matcher *matcher, int arc) {
    const int from = outermost(matcher, tail(matcher, arc));
    const int to = outermost(matcher, head(matcher, arc));
    const int base = common_ancestor(matcher, from, to);
    link_in_cycle(matcher, arc);
    for (int b = from; b != base; b = above(matcher, b))
        link_in_cycle(matcher, arc_to_root(matcher, b) ^ 1);
    for (int b = to; b != base; b = above(matcher, b))
        link_in_cycle(matcher, arc_to_root(matcher, b));
    enclose(matcher, base);
}

/* ---- Expanding ---- */

/* Matches the other children of a cycle in pairs. */
static void pair_off(Blossom *blossoms, int base) {
    for (int a = blossoms[base].next; a != base; a = blossoms[blossoms[a].next].next) {
        blossoms[a].mate = blossoms[a].link;
        blossoms[blossoms[a].next].mate = blossoms[a].link ^ 1;
    }
}

/* Makes each child outermost and unlabelled. */
static void dissolve(Matcher *matcher, int blossom) {
    Blossom *const blossoms = matcher->blossoms, *const whole = &blossoms[blossom];
    set_label(matcher, blossom, UNLABELLED);
    int child = whole->heir;
    do {
        blossoms[child].parent = NONE;
        matcher->groups[blossoms[child].group].blossom = child;
        if (child != whole->heir)
            regroup(matcher, &blossoms[child], whole->group, blossoms[child].group);
    } while ((child = blossoms[child].next) != whole->heir);
    whole->next = matcher->unused;
    matcher->unused = blossom;
}

/* A blossom that has left the tree can be reached from its outer neighbours again. */
static void await_arcs_into(Matcher *matcher, const Blossom *blossom) {
    for (int i = 0, node = blossom->first; i < blossom->size; i++, node = matcher->nodes[node].next)
        for (int a = matcher->first_arc[node]; a < matcher->first_arc[node + 1]; a++) {
            const int arc = matcher->arcs[a] ^ 1;
            if (group_of(matcher, tail(matcher, arc))->label == OUTER)
                heap_push(matcher->arena, &matcher->events, matcher->now + slack_of(matcher, arc),
                          arc);
        }
}

/* The way round an inner blossom that is even, from its entry to its mate, stays in the tree. */
static void expand(Matcher *matcher, int blossom) {
    Blossom *const blossoms = matcher->blossoms;
    const int mate = blossoms[blossom].mate;
    int entry = blossoms[blossom].entry;
    dissolve(matcher, blossom);
    const int base = outermost(matcher, tail(matcher, mate));
    blossoms[base].mate = mate;
    pair_off(blossoms, base);
    for (int inner; (inner = outermost(matcher, tail(matcher, entry))) != base;) {
        const int outer = outermost(matcher, head(matcher, blossoms[inner].mate));
        make_inner(matcher, inner, entry);
        make_outer(matcher, outer);
        entry = blossoms[inner].next == outer ? blossoms[outer].link ^ 1
                                              : blossoms[blossoms[outer].previous].link;
    }
    make_inner(matcher, base, entry);
    for (int child = blossoms[base].next; child != base; child = blossoms[child].next)
        if (label_of(matcher, child) == UNLABELLED)
            await_arcs_into(matcher, &blossoms[child]);
}

/* ---- One tree ---- */

/* Gives an outer blossom a new mate, or none, and flips the path from it to the root. */
static void flip_path(Matcher *matcher, int outer, int arc) {
    Blossom *const blossoms = matcher->blossoms;
    for (int inner; (inner = above(matcher, outer)) != NONE; outer = above(matcher, inner)) {
        blossoms[outer].mate = arc;
        blossoms[inner].mate = blossoms[inner].entry;
        arc = blossoms[inner].entry ^ 1;
    }
    blossoms[outer].mate = arc;
}

/* Takes an arc from an outer node that has no slack. Returns whether that matched the root. */
static bool take(Matcher *matcher, int arc) {
    const int reached = outermost(matcher, head(matcher, arc));
    const int mate = matcher->blossoms[reached].mate;
    if (label_of(matcher, reached) == OUTER) {
        shrink(matcher, arc);
    } else if (mate != NONE) {
        make_inner(matcher, reached, arc ^ 1);
        make_outer(matcher, outermost(matcher, head(matcher, mate)));
    } else {
        matcher->blossoms[reached].mate = arc ^ 1;
        flip_path(matcher, outermost(matcher, tail(matcher, arc)), arc);
        return true;
    }
    return false;
}

/* Whether an arc from an outer node is losing slack. */
static inline bool is_closing(const Matcher *matcher, int arc) {
    const Group *const far = group_of(matcher, head(matcher, arc));
    return far->label != INNER && far != group_of(matcher, tail(matcher, arc));
}

/* Takes or awaits each arc of a new outer node. Returns whether the root is matched. */
static bool scan(Matcher *matcher, int node) {
    for (int a = matcher->first_arc[node]; a < matcher->first_arc[node + 1]; a++) {
        const int arc = matcher->arcs[a];
        if (!is_closing(matcher, arc))
            continue;
        /* Scaled weights are even, so all potentials in a tree have the same parity. */
        const bool both_fall = group_of(matcher, head(matcher, arc))->label == OUTER;
        const int64_t slack = slack_of(matcher, arc);
        assert(slack >= 0 && !(both_fall && slack % 2));
        if (slack > 0)
            heap_push(matcher->arena, &matcher->events,
                      matcher->now + (both_fall ? slack / 2 : slack), arc);
        else if (take(matcher, arc))
            return true;
    }
    return false;
}

/* An event that has been overtaken is passed over: whatever changed its time has added another.
 * Returns whether the root is matched. */
static bool next_event(Matcher *matcher) {
    const Keyed event = heap_pop(&matcher->events);
    assert(event.key >= matcher->now);
    matcher->now = event.key;
    if (event.item >= 0)
        return is_closing(matcher, event.item) && slack_of(matcher, event.item) == 0 &&
               take(matcher, event.item);
    const Blossom *const at = &matcher->blossoms[~event.item];
    if (outermost(matcher, at->first) == ~event.item && label_of(matcher, ~event.item) == INNER &&
        at->dual == matcher->now)
        expand(matcher, ~event.item);
    return false;
}

/* Picks the node to leave over, from a tree that can grow no more. A later tree may reach into this
 * one, but no path leads out again, so the choice stands. */
static bool leave_best_over(Matcher *matcher) {
    /* Longer than any tree takes. It sets the nodes that cannot be left over apart. */
    static const int64_t LONG_TIME = INT64_C(1) << 56;
    Matching *const matching = matcher->matching;
    if (matching->left_over != NONE)
        return false;
    int64_t best = INT64_MIN;
    for (int i = 0; i < matcher->outer.count; i++) {
        const int node = matcher->outer.at[i];
        const int64_t gain =
            (int64_t)MATCHING_DUAL_SCALE * matching->prize[node] - potential_of(matcher, node);
        if (matching->prize[node] != NO_PRIZE && gain > best) {
            best = gain;
            matching->left_over = node;
        }
    }
    if (matching->left_over == NONE)
        return false;
    flip_path(matcher, outermost(matcher, matching->left_over), NONE);
    matcher->now += LONG_TIME;
    return true;
}

static bool grow_tree(Matcher *matcher, int root) {
    const Matching *const matching = matcher->matching;
    matcher->now = matcher->events.count = matcher->outer.count = matcher->labelled.count = 0;
    make_outer(matcher, root);
    bool matched = false;
    for (int scanned = 0; !matched && scanned < matcher->allowance;) {
        if (++matcher->scans % SCANS_PER_POLL == 0 && matching->stopped(matching->context))
            return false;
        if (scanned < matcher->outer.count)
            matched = scan(matcher, matcher->outer.at[scanned++]);
        else if (matcher->events.count > 0)
            matched = next_event(matcher);
        else if (!(matched = leave_best_over(matcher)))
            return false;
    }
    matcher->postponed |= !matched;
    for (int i = 0; i < matcher->labelled.count; i++)
        set_label(matcher, outermost(matcher, matcher->labelled.at[i]), UNLABELLED);
    return true;
}

/* Small trees come first, so that neighbours find each other before a tree from afar takes one of
 * them. A tree that is given up keeps its potentials and blossoms, which are valid at any time. */
static bool grow_trees(Matcher *matcher) {
    const Matching *const matching = matcher->matching;
    matcher->allowance = FIRST_ALLOWANCE;
    do {
        matcher->postponed = false;
        for (int node = 0; node < matching->node_count; node++) {
            const int root = outermost(matcher, node), over = matching->left_over;
            if (matcher->nodes[node].group == node && matcher->blossoms[root].mate == NONE &&
                (over == NONE || outermost(matcher, over) != root) && !grow_tree(matcher, root))
                return false;
        }
        matcher->allowance *= ALLOWANCE_GROWTH;
    } while (matcher->postponed);
    return true;
}

/* ---- The whole ---- */

static void list_arcs(Matcher *matcher) {
    const int arc_count = 2 * matcher->matching->edge_count;
    for (int arc = 0; arc < arc_count; arc++)
        matcher->first_arc[tail(matcher, arc)]++;
    for (int node = 0; node < matcher->matching->node_count; node++)
        matcher->first_arc[node + 1] += matcher->first_arc[node];
    for (int arc = arc_count - 1; arc >= 0; arc--)
        matcher->arcs[--matcher->first_arc[tail(matcher, arc)]] = arc;
}

/* Potentials that leave no slack negative, and a greedy matching of the edges that have none. */
static void start(Matcher *matcher) {
    const Matching *const matching = matcher->matching;
    Blossom *const blossoms = matcher->blossoms;
    for (int node = 0; node < matching->node_count; node++) {
        matcher->nodes[node].group = matcher->groups[node].blossom = node;
        blossoms[node] = (Blossom){
            .mate = NONE, .parent = NONE, .first = node, .last = node, .size = 1, .group = node};
    }
    for (int e = 0; e < matching->edge_count; e++)
        if (matching->edges[e].weight > 0 && slack_of(matcher, 2 * e) < 0)
            matcher->nodes[matching->edges[e].ends[0]].potential -= slack_of(matcher, 2 * e);
    for (int e = 0; e < matching->edge_count; e++) {
        const int *const ends = matching->edges[e].ends;
        if (blossoms[ends[0]].mate == NONE && blossoms[ends[1]].mate == NONE &&
            slack_of(matcher, 2 * e) == 0) {
            blossoms[ends[0]].mate = 2 * e;
            blossoms[ends[1]].mate = 2 * e + 1;
        }
    }
}

/* Matches within the blossoms. The node by which one is matched is the base of each cycle on the
 * way up to it, and the other children of those cycles are treated in their turn. */
static void read_out(Matcher *matcher) {
    Matching *const matching = matcher->matching;
    Blossom *const blossoms = matcher->blossoms;
    Ints waiting = matcher->outer;
    waiting.count = 0;
    for (int node = 0; node < matching->node_count; node++) {
        matching->potential[node] = potential_of(matcher, node);
        if (matcher->nodes[node].group == node)
            PUSH(matcher->arena, waiting, outermost(matcher, node));
    }
    while (waiting.count > 0) {
        const int whole = waiting.at[--waiting.count], mate = blossoms[whole].mate;
        if (mate != NONE)
            matching->chosen[mate >> 1] = true;
        for (int base = mate == NONE ? matching->left_over : tail(matcher, mate); base != whole;
             base = blossoms[base].parent) {
            pair_off(blossoms, base);
            for (int child = blossoms[base].next; child != base; child = blossoms[child].next)
                PUSH(matcher->arena, waiting, child);
        }
    }
}

bool matching_solve(Arena *arena, Matching *matching) {
    const int count = matching->node_count;
    /* A cycle has at least three children, so there are fewer than half as many as nodes. */
    Matcher matcher = {.arena = arena,
                       .matching = matching,
                       .first_arc = NEW(arena, int, count + 1),
                       .arcs = NEW(arena, int, 2 * (size_t)matching->edge_count),
                       .nodes = NEW(arena, MatchNode, count),
                       .groups = NEW(arena, Group, count),
                       .blossoms = NEW(arena, Blossom, count + count / 2),
                       .blossom_count = count,
                       .unused = NONE};
    matching->left_over = NONE;
    list_arcs(&matcher);
    start(&matcher);
    if (!grow_trees(&matcher) || matching->left_over == NONE)
        return false;
    read_out(&matcher);
    return true;
}
