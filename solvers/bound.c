#include "solvers/bound.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

DualBound dual_bound_new(Arena *arena, const Model *model) {
    return (DualBound){.reduced = NEW(arena, int64_t, model->variable_count)};
}

void dual_bound_compute(DualBound *dual, const Model *model, const Domain *domain,
                        const Combination *combination) {
    int64_t *const reduced = dual->reduced, *const best_first = dual->best_first;
    for (int v = 0; v < model->variable_count; v++)
        reduced[v] = (int64_t)model->gain[v] * SCALE;
    dual->rest = rows_subtract(model->rows, combination, reduced);
    int64_t best_last = best_first[0] = best_first[1] = INT64_MIN;
    for (int v = 0; v < model->variable_count; v++) {
        const int end = model->end_of[v];
        assert(end == NO_END || domain[v] != ONE);
        if (end == NO_END && (domain[v] == ONE || (domain[v] == FREE && reduced[v] > 0)))
            dual->rest += reduced[v];
        if (end == LAST_END && domain[v] == FREE && reduced[v] > best_last)
            best_last = reduced[v];
    }
    for (int i = 0; i < model->ends[FIRST_END].count; i++) {
        const End *const first = &model->ends[FIRST_END].at[i];
        if (domain[first->variable] == FREE &&
            reduced[first->variable] > best_first[first->residue / 2])
            best_first[first->residue / 2] = reduced[first->variable];
    }
    const int64_t best = best_first[best_first[1] > best_first[0]];
    dual->empty = best == INT64_MIN || best_last == INT64_MIN;
    dual->most = dual->empty ? 0 : dual->rest + best + best_last;
}

unsigned residues_left(const Model *model, const Domain *domain, int which) {
    unsigned left = 0;
    for (int i = 0; i < model->ends[which].count; i++)
        if (domain[model->ends[which].at[i].variable] != ZERO)
            left |= 1U << model->ends[which].at[i].residue;
    return left;
}

int least_strength_needed(const Model *model, const Domain *domain, int cutoff) {
    const unsigned firsts = residues_left(model, domain, FIRST_END);
    const unsigned lasts = residues_left(model, domain, LAST_END);
    int least = cutoff + model->modulus;
    for (int first = 0; first < 4; first += 2)
        for (int last = 0; last < 4; last++)
            if (firsts >> first & lasts >> last & 1U)
                least = smaller(least, strength_needed(model, first + last, cutoff));
    return least;
}

/* Returns the Lagrangian's greatest value with this last end and a first end whose residue is
 * 2 * half. The domain must have such a first end. */
static int64_t most_with(const DualBound *dual, int half, const End *last) {
    return dual->rest + dual->best_first[half] + dual->reduced[last->variable];
}

/* Tests give the model an optimal beam (see model_watch), which no bound or fixing may exclude.
 * Returns its strength if there is one and it lies in the domain, and otherwise 0. */
static int known_strength(const Model *model, const Domain *domain) {
    const bool *const known = model->rows->known;
    for (int v = 0; known && v < model->variable_count; v++)
        if (domain[v] != FREE && domain[v] != known[v])
            return 0;
    return known ? model_gain(model, known) : 0;
}

int dual_bound_strength(const DualBound *dual, const Model *model, const Domain *domain) {
    int64_t bound = 0;
    for (int half = 0; !dual->empty && half < 2; half++)
        for (int i = 0; dual->best_first[half] > INT64_MIN && i < model->ends[LAST_END].count;
             i++) {
            const End *const last = &model->ends[LAST_END].at[i];
            int64_t strength = most_with(dual, half, last) / SCALE;
            strength -= (strength - 2 * half - last->residue) & (model->modulus - 1);
            if (domain[last->variable] != ZERO && strength > bound)
                bound = strength;
        }
    if (bound < known_strength(model, domain))
        arena_fail(model->arena, "a dual bound excludes the known beam");
    return bound < INT_MAX ? (int)bound : INT_MAX;
}

/* Rules out each last end with which no beam can beat the cutoff. It also sets margin[half] to the
 * most by which the Lagrangian of a beam above the cutoff can fall short of its value in most_with,
 * if the first end's residue is 2 * half. The margin is -1 if there is no such beam. */
static void fix_last_ends(Arena *arena, const DualBound *dual, const Model *model,
                          const Domain *domain, int cutoff, Ints *fixings, int64_t margin[2]) {
    margin[0] = margin[1] = -1;
    for (int i = 0; i < model->ends[LAST_END].count; i++) {
        const End *const last = &model->ends[LAST_END].at[i];
        if (domain[last->variable] == ZERO)
            continue;
        bool possible = false;
        for (int half = 0; half < 2; half++) {
            const int64_t needed = strength_needed(model, 2 * half + last->residue, cutoff);
            const int64_t spare = dual->best_first[half] == INT64_MIN
                                      ? -1
                                      : most_with(dual, half, last) - needed * SCALE;
            margin[half] = spare > margin[half] ? spare : margin[half];
            possible |= spare >= 0;
        }
        if (!possible)
            PUSH(arena, *fixings, 2 * last->variable + ZERO);
    }
}

/* A worse first end costs the Lagrangian its difference from the best, and any other variable's
 * worse value costs the size of its reduced gain. A choice that costs more than the margin is ruled
 * out. */
void dual_bound_fixings(Arena *arena, const DualBound *dual, const Model *model,
                        const Domain *domain, int cutoff, Ints *fixings) {
    if (dual->empty)
        return;
    const int before = fixings->count;
    int64_t margins[2];
    fix_last_ends(arena, dual, model, domain, cutoff, fixings, margins);
    for (int i = 0; i < model->ends[FIRST_END].count; i++) {
        const int v = model->ends[FIRST_END].at[i].variable,
                  half = model->ends[FIRST_END].at[i].residue / 2;
        if (domain[v] == FREE && dual->best_first[half] - dual->reduced[v] > margins[half])
            PUSH(arena, *fixings, 2 * v + ZERO);
    }
    const int64_t margin = margins[margins[1] > margins[0]];
    for (int v = 0; v < model->variable_count; v++)
        if (domain[v] == FREE && model->end_of[v] == NO_END && llabs(dual->reduced[v]) > margin)
            PUSH(arena, *fixings, 2 * v + (dual->reduced[v] > 0));
    for (int i = before; i < fixings->count && known_strength(model, domain) > cutoff; i++)
        if (model->rows->known[fixings->at[i] / 2] != fixings->at[i] % 2)
            arena_fail(arena, "a fixing excludes the known beam");
}
