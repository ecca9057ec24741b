#include "bounds/blossoms.h"

/* ---- Shrinking ---- */

/* Returns the blossom at which two paths to the root meet. The paths are climbed in turn, a step at
 * a time, until one reaches a blossom that the other has marked. So the time depends on the length
 * of the cycle, and not on the depth of the tree. */
static int common_ancestor(Matcher *matcher, int first, int second) {
    Blossom *const blossoms = matcher->blossoms;
    int at[2] = {first, second}, turn = 0;
    for (; at[turn] == NONE || !blossoms[at[turn]].marked; turn ^= 1)
        if (at[turn] != NONE) {
            blossoms[at[turn]].marked = true;
            at[turn] = tree_parent(matcher, at[turn]);
        }
    for (int side = 0; side < 2; side++)
        for (int b = side ? second : first; b != NONE && blossoms[b].marked;
             b = tree_parent(matcher, b))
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

/* Makes one outer blossom of the cycle through `base`, whose children are already linked. Its inner
 * children become outer, so their nodes are queued to be scanned. */
static void enclose(Matcher *matcher, int base) {
    Blossom *const blossoms = matcher->blossoms;
    const int made = new_blossom(matcher);
    int largest_child = base, child = base;
    do {
        if (label_of(matcher, child) == INNER)
            make_outer(matcher, child);
        set_label(matcher, child, UNLABELLED);
        blossoms[child].parent = made;
        largest_child = blossoms[child].size > blossoms[largest_child].size ? child : largest_child;
    } while ((child = blossoms[child].next) != base);
    Blossom *const whole = &blossoms[made];
    *whole = (Blossom){.mate = blossoms[base].mate,
                       .parent = NONE,
                       .largest_child = largest_child,
                       .first = blossoms[largest_child].first,
                       .last = blossoms[largest_child].last,
                       .size = blossoms[largest_child].size,
                       .group = blossoms[largest_child].group};
    for (child = blossoms[largest_child].next; child != largest_child;
         child = blossoms[child].next) {
        regroup(matcher, &blossoms[child], blossoms[child].group, whole->group);
        matcher->nodes[whole->last].next = blossoms[child].first;
        whole->last = blossoms[child].last;
        whole->size += blossoms[child].size;
    }
    matcher->groups[whole->group].blossom = made;
    set_label(matcher, made, OUTER);
}

void blossom_shrink(Matcher *matcher, int arc) {
    const int from = outermost(matcher, tail(matcher, arc));
    const int to = outermost(matcher, head(matcher, arc));
    const int base = common_ancestor(matcher, from, to);
    link_in_cycle(matcher, arc);
    for (int b = from; b != base; b = tree_parent(matcher, b))
        link_in_cycle(matcher, arc_to_root(matcher, b) ^ 1);
    for (int b = to; b != base; b = tree_parent(matcher, b))
        link_in_cycle(matcher, arc_to_root(matcher, b));
    enclose(matcher, base);
}

/* ---- Expanding ---- */

/* Matches the children of a cycle, other than its base, in pairs of neighbours. */
static void pair_off(Blossom *blossoms, int base) {
    for (int a = blossoms[base].next; a != base; a = blossoms[blossoms[a].next].next) {
        blossoms[a].mate = blossoms[a].link;
        blossoms[blossoms[a].next].mate = blossoms[a].link ^ 1;
    }
}

/* Makes each child of a blossom outermost and unlabelled, and frees the blossom's number. */
static void dissolve(Matcher *matcher, int blossom) {
    Blossom *const blossoms = matcher->blossoms, *const whole = &blossoms[blossom];
    set_label(matcher, blossom, UNLABELLED);
    int child = whole->largest_child;
    do {
        blossoms[child].parent = NONE;
        matcher->groups[blossoms[child].group].blossom = child;
        if (child != whole->largest_child)
            regroup(matcher, &blossoms[child], whole->group, blossoms[child].group);
    } while ((child = blossoms[child].next) != whole->largest_child);
    whole->next = matcher->unused;
    matcher->unused = blossom;
}

/* Adds an event for each arc from an outer node into a blossom that has just left the tree. Those
 * arcs kept their slack while the blossom was inner, and now they start to lose it. */
static void add_events_into(Matcher *matcher, const Blossom *blossom) {
    for (int i = 0, node = blossom->first; i < blossom->size; i++, node = matcher->nodes[node].next)
        for (int a = matcher->first_arc[node]; a < matcher->first_arc[node + 1]; a++) {
            const int arc = matcher->arcs[a] ^ 1;
            if (group_of(matcher, tail(matcher, arc))->label == OUTER)
                heap_push(matcher->arena, &matcher->events, matcher->now + slack_of(matcher, arc),
                          arc);
        }
}

/* The tree's path passes through the blossom, from the child that has its arc to the root to the
 * base. Of the two ways round the odd cycle between those children, one has an even number of
 * edges. The children on that way stay in the tree, as inner and outer in turn, and the others
 * leave it. */
void blossom_expand(Matcher *matcher, int blossom) {
    Blossom *const blossoms = matcher->blossoms;
    const int mate = blossoms[blossom].mate;
    int to_root = blossoms[blossom].to_root;
    dissolve(matcher, blossom);
    const int base = outermost(matcher, tail(matcher, mate));
    blossoms[base].mate = mate;
    pair_off(blossoms, base);
    for (int inner; (inner = outermost(matcher, tail(matcher, to_root))) != base;) {
        const int outer = outermost(matcher, head(matcher, blossoms[inner].mate));
        make_inner(matcher, inner, to_root);
        make_outer(matcher, outer);
        to_root = blossoms[inner].next == outer ? blossoms[outer].link ^ 1
                                                : blossoms[blossoms[outer].previous].link;
    }
    make_inner(matcher, base, to_root);
    for (int child = blossoms[base].next; child != base; child = blossoms[child].next)
        if (label_of(matcher, child) == UNLABELLED)
            add_events_into(matcher, &blossoms[child]);
}

/* ---- Reading the matching out ---- */

/* The node by which a blossom is matched, or the node that is left over, lies in the base of every
 * cycle around it. The other children of those cycles are matched in pairs, and each is then
 * treated in the same way. A stack replaces recursion, because blossoms can be nested very
 * deeply. */
void blossoms_write_matching(Matcher *matcher) {
    Matching *const matching = matcher->matching;
    Blossom *const blossoms = matcher->blossoms;
    Ints waiting = matcher->outer;
    waiting.count = 0;
    for (int node = 0; node < matching->node_count; node++) {
        arena_poll_at(matcher->arena, node);
        matching->potential[node] = potential_of(matcher, node);
        if (matcher->nodes[node].group == node)
            PUSH(matcher->arena, waiting, outermost(matcher, node));
    }
    for (int done = 0; waiting.count > 0; done++) {
        arena_poll_at(matcher->arena, done);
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
