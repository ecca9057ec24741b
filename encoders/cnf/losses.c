#include "encoders/cnf/losses.h"

#include "base/heap.h"

#include <assert.h>

/* The count then has at most about 600,000 clauses. An open 20x20 board has a length of 1,520. */
enum { MOST_LENGTH = 2000 };

/* The two ends are counted in ones, so the longest end can cost as much as four times its length in
 * inner wires. */
bool losses_are_few(const Model *model) {
    int inner = 0, longest_end = 0;
    for (int v = 0; v < model->variable_count; v++)
        if (model->end_of[v] == NO_END)
            inner += model->gain[v];
        else
            longest_end = larger(longest_end, model->gain[v]);
    return inner + 4 * longest_end <= MOST_LENGTH;
}

/* A ready-made beam is a candidate for both ends, and its gain counts at only one of them. */
static int gain_as_end(const Model *model, int end, int variable) {
    return model->end_of[variable] == end ? model->gain[variable] : 0;
}

/* Counts by how much the chosen candidate for an end is shorter than the longest, whose length is
 * added to *most. */
static Totalizer *count_end(Clauses *clauses, const Literals *literals, int end, int *most) {
    const Ends *const ends = &literals->model->ends[end];
    KeyedList order = {0};
    for (int i = 0; i < ends->count; i++) {
        const int v = ends->at[i].variable;
        if (literals->domain[v] != ZERO)
            PUSH(clauses->arena, order, (Keyed){gain_as_end(literals->model, end, v), v});
    }
    sort_keyed(order.at, order.count);
    const int longest = order.count > 0 ? (int)order.at[order.count - 1].key : 0;
    const int size = order.count > 0 ? longest - (int)order.at[0].key : 0;
    int *const at_least = NEW(clauses->arena, int, size);
    for (int k = 0; k < size; k++) {
        at_least[k] = clauses_variable(clauses);
        if (k > 0)
            clauses_short(clauses, -at_least[k], at_least[k - 1], 0);
    }
    for (int i = 0; i < order.count && order.at[i].key < longest; i++)
        clauses_short(clauses, -literals->of[order.at[i].item],
                      at_least[longest - order.at[i].key - 1], 0);
    arena_free(order.at);
    *most += longest;
    return totalizer_leaf(clauses, at_least, size);
}

/* Counts half the length of each of these wires that is unused. */
static Totalizer *count_inner(Clauses *clauses, const Literals *literals, const Keyed *wires,
                              int count) {
    if (count == 0)
        return totalizer_leaf(clauses, NULL, 0);
    if (count == 1) {
        const int length = literals->model->gain[wires->item];
        assert(length % 2 == 0);
        return totalizer_leaf(
            clauses, new_ints(clauses->arena, length / 2, -literals->of[wires->item]), length / 2);
    }
    Totalizer *const left = count_inner(clauses, literals, wires, count / 2);
    return totalizer_join(clauses, left,
                          count_inner(clauses, literals, wires + count / 2, count - count / 2));
}

Losses losses_new(Clauses *clauses, const Literals *literals) {
    const Model *const model = literals->model;
    const SliceSpan *const span = literals->slices.span;
    Losses losses = {0};
    KeyedList order = {0};
    for (int v = 0; v < model->variable_count; v++)
        if (model->end_of[v] == NO_END && literals->domain[v] != ZERO) {
            PUSH(clauses->arena, order, (Keyed){span[v].first + span[v].last, v});
            losses.most += model->gain[v];
        }
    sort_keyed(order.at, order.count);
    losses.inner = count_inner(clauses, literals, order.at, order.count);
    arena_free(order.at);
    Totalizer *const first = count_end(clauses, literals, FIRST_END, &losses.most);
    losses.ends =
        totalizer_join(clauses, first, count_end(clauses, literals, LAST_END, &losses.most));
    return losses;
}

/* For each loss at the ends, a clause forbids the least loss of inner wires that is then too much.
 * With 5 to spare, those are 0 and 6, 2 and 4, 4 and 2, and 6 and 0. The odd losses at the ends add
 * nothing there, so they are passed over. */
void losses_require(Clauses *clauses, const Losses *losses, int strength) {
    const int spare = losses->most - strength;
    /* Even if no loss can be too much, so that a lower strength never needs fewer variables. */
    totalizer_extend(clauses, losses->inner, spare / 2 + 1);
    for (int at_ends = 0;; at_ends++) {
        const int ends = at_ends > 0 ? totalizer_at_least(clauses, losses->ends, at_ends) : 0;
        if (at_ends > 0 && !ends)
            return;
        if (at_ends > spare) {
            clauses_short(clauses, -ends, 0, 0);
            return;
        }
        const int inner = totalizer_at_least(clauses, losses->inner, (spare - at_ends) / 2 + 1);
        if (inner && (at_ends == 0 || (spare - at_ends) % 2 == 1))
            clauses_short(clauses, -ends, -inner, 0);
    }
}
