/* Edmonds' blossom algorithm, with one alternating tree at a time and no recursion.
 *
 * Each node has a potential, which is its dual value. The slack of an edge between two outermost
 * blossoms is the sum of its ends' potentials, less its scaled weight. Slack is never negative, and
 * it is 0 on a matched edge, which is why the matching is the heaviest on the nodes that it covers.
 *
 * A tree grows from an unmatched node along edges with no slack, which are unmatched and matched in
 * turn. When it reaches another unmatched node, exchanging the matched and unmatched edges on the
 * path matches both. When it cannot grow, time advances: its outer nodes' potentials fall and its
 * inner nodes' rise, until an edge loses its slack or an inner blossom's dual value reaches 0. A
 * heap holds those events. On a board's graph most nodes are matched by edges of weight 0 at the
 * start, and most trees soon meet an unmatched node, so the work is local.
 *
 * The number of nodes is odd, so one tree meets no unmatched node, and grows until no event is
 * left. Its outer nodes are then exactly those that can be left over (the Gallai-Edmonds theorem).
 * Exchanging the edges on the path to one of them gives the heaviest matching without that node,
 * whose weight is a constant less the node's potential. */
#include "bounds/matching.h"

#include "bounds/blossoms.h"
#include "bounds/matcher.h"

#include <assert.h>

enum { STEPS_PER_POLL = 4096 };
/* How many nodes a tree may scan in the first round, and the factor by which each round raises
 * that. */
enum { FIRST_SCAN_LIMIT = 8, SCAN_LIMIT_GROWTH = 4 };

/* ---- One tree ---- */

/* Gives an outer blossom a new matched arc, or NONE, and exchanges the matched and unmatched edges
 * on its path to the root. */
static void flip_path(Matcher *matcher, int outer, int arc) {
    Blossom *const blossoms = matcher->blossoms;
    for (int inner; (inner = tree_parent(matcher, outer)) != NONE;
         outer = tree_parent(matcher, inner)) {
        blossoms[outer].mate = arc;
        blossoms[inner].mate = blossoms[inner].to_root;
        arc = blossoms[inner].to_root ^ 1;
    }
    blossoms[outer].mate = arc;
}

/* Follows an arc that leaves an outer node and has no slack. Returns whether that matched the root.
 *
 *     The blossom reached is     What happens
 *     outer                      The odd cycle is shrunk.
 *     unlabelled and matched     It joins the tree as inner, and its mate joins as outer.
 *     unlabelled and unmatched   It is matched along the arc, and so the root is matched too. */
static bool follow_arc(Matcher *matcher, int arc) {
    const int reached = outermost(matcher, head(matcher, arc));
    const int mate = matcher->blossoms[reached].mate;
    if (label_of(matcher, reached) == OUTER) {
        blossom_shrink(matcher, arc);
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

/* Returns whether an arc from an outer node loses slack as time passes. It does unless it leads to
 * an inner node, whose potential rises as fast as the other falls, or stays within one blossom. */
static inline bool is_losing_slack(const Matcher *matcher, int arc) {
    const Group *const far = group_of(matcher, head(matcher, arc));
    return far->label != INNER && far != group_of(matcher, tail(matcher, arc));
}

/* Follows each arc of a new outer node that has no slack, and adds an event for each that will lose
 * its slack later. Returns whether the root is matched. */
static bool scan(Matcher *matcher, int node) {
    for (int a = matcher->first_arc[node]; a < matcher->first_arc[node + 1]; a++) {
        const int arc = matcher->arcs[a];
        if (!is_losing_slack(matcher, arc))
            continue;
        /* Between two outer nodes the slack falls twice as fast. It is even there, because scaled
         * weights are even and so all potentials in one tree have the same parity. */
        const bool both_fall = group_of(matcher, head(matcher, arc))->label == OUTER;
        const int64_t slack = slack_of(matcher, arc);
        assert(slack >= 0 && !(both_fall && slack % 2));
        if (slack > 0)
            heap_push(matcher->arena, &matcher->events,
                      matcher->now + (both_fall ? slack / 2 : slack), arc);
        else if (follow_arc(matcher, arc))
            return true;
    }
    return false;
}

/* Advances the time to the next event and acts on it. Returns whether the root is matched. An event
 * may be out of date, because a label has changed since it was added. It is then skipped, which is
 * safe because the change added a new event if one was needed. */
static bool next_event(Matcher *matcher) {
    const Keyed event = heap_pop(&matcher->events);
    assert(event.key >= matcher->now);
    matcher->now = event.key;
    if (event.item >= 0)
        return is_losing_slack(matcher, event.item) && slack_of(matcher, event.item) == 0 &&
               follow_arc(matcher, event.item);
    const Blossom *const at = &matcher->blossoms[~event.item];
    if (outermost(matcher, at->first) == ~event.item && label_of(matcher, ~event.item) == INNER &&
        at->dual == matcher->now)
        blossom_expand(matcher, ~event.item);
    return false;
}

/* For a tree that can grow no more, leaves over the outer node that gives the greatest weight with
 * its prize. Returns false if no outer node has a prize, or if a node is left over already.
 *
 * The choice is final. The outer nodes have no edges but those to this tree's own nodes, so a later
 * tree that enters this one finds no unmatched node by way of it. */
static bool leave_best_over(Matcher *matcher) {
    /* This is more than any tree's events take. Letting it pass lowers the outer nodes' potentials
     * far below all others, so a node that cannot be left over never has the least potential. */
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

/* Grows a tree until its root is matched or it reaches the scan limit, and then removes its labels.
 * Returns false when stopped, or if the graph has no matching of the kind that is wanted. */
static bool grow_tree(Matcher *matcher, int root) {
    const Matching *const matching = matcher->matching;
    matcher->now = matcher->events.count = matcher->outer.count = matcher->labelled.count = 0;
    make_outer(matcher, root);
    bool matched = false;
    for (int scanned = 0; !matched && scanned < matcher->scan_limit;) {
        if (++matcher->steps % STEPS_PER_POLL == 0 && matching->stopped(matching->context))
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

/* Grows a tree from each unmatched blossom, in rounds with a rising limit on a tree's size. Nearby
 * nodes are thus matched with each other before a large tree takes one of them, which would force
 * the other to search far. A tree that reaches the limit is dropped until the next round. Its
 * potentials and blossoms are kept, since they are valid at every step. */
static bool grow_trees(Matcher *matcher) {
    const Matching *const matching = matcher->matching;
    matcher->scan_limit = FIRST_SCAN_LIMIT;
    do {
        matcher->postponed = false;
        for (int node = 0; node < matching->node_count; node++) {
            const int root = outermost(matcher, node), over = matching->left_over;
            if (matcher->nodes[node].group == node && matcher->blossoms[root].mate == NONE &&
                (over == NONE || outermost(matcher, over) != root) && !grow_tree(matcher, root))
                return false;
        }
        matcher->scan_limit *= SCAN_LIMIT_GROWTH;
    } while (matcher->postponed);
    return true;
}

/* ---- The start and the end ---- */

/* Groups the arcs by the node that they leave, with a counting sort. */
static void list_arcs(Matcher *matcher) {
    const int arc_count = 2 * matcher->matching->edge_count;
    for (int arc = 0; arc < arc_count; arc++)
        matcher->first_arc[tail(matcher, arc)]++;
    for (int node = 0; node < matcher->matching->node_count; node++)
        matcher->first_arc[node + 1] += matcher->first_arc[node];
    for (int arc = arc_count - 1; arc >= 0; arc--) {
        arena_poll_at(matcher->arena, arc);
        matcher->arcs[--matcher->first_arc[tail(matcher, arc)]] = arc;
    }
}

/* Makes each node a blossom of its own, raises potentials until no slack is negative, and greedily
 * matches the edges that have no slack. */
static void start(Matcher *matcher) {
    const Matching *const matching = matcher->matching;
    Blossom *const blossoms = matcher->blossoms;
    for (int node = 0; node < matching->node_count; node++) {
        arena_poll_at(matcher->arena, node);
        matcher->nodes[node].group = matcher->groups[node].blossom = node;
        blossoms[node] = (Blossom){
            .mate = NONE, .parent = NONE, .first = node, .last = node, .size = 1, .group = node};
    }
    for (int e = 0; e < matching->edge_count; e++)
        if (matching->edges[e].weight > 0 && slack_of(matcher, 2 * e) < 0)
            matcher->nodes[matching->edges[e].ends[0]].potential -= slack_of(matcher, 2 * e);
    for (int e = 0; e < matching->edge_count; e++) {
        arena_poll_at(matcher->arena, e);
        const int *const ends = matching->edges[e].ends;
        if (blossoms[ends[0]].mate == NONE && blossoms[ends[1]].mate == NONE &&
            slack_of(matcher, 2 * e) == 0) {
            blossoms[ends[0]].mate = 2 * e;
            blossoms[ends[1]].mate = 2 * e + 1;
        }
    }
}

bool matching_solve(Arena *arena, Matching *matching) {
    const int count = matching->node_count;
    /* A cycle has at least three children, so there are fewer than half as many cycles as nodes. */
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
    blossoms_write_matching(&matcher);
    return true;
}
