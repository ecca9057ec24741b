#include "solvers/bound.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>

Domain *domain_new(Arena *arena, const Model *model) {
    Domain *const domain = NEW(arena, Domain, model->variable_count);
    for (int v = 0; v < model->variable_count; v++)
        domain[v] = model->out && model->out[v] ? ZERO : FREE;
    return domain;
}

DualBound dual_bound_new(Arena *arena, const Model *model) {
    return (DualBound){.reduced = NEW(arena, int64_t, model->variable_count)};
}

void dual_bound_compute(DualBound *dual, const Model *model, const Domain *domain,
                        const Combination *combination) {
    int64_t *const reduced = dual->reduced, *const best_end = dual->best_end;
    for (int v = 0; v < model->variable_count; v++)
        reduced[v] = (int64_t)model->gain[v] * SCALE;
    int64_t most = rows_subtract(model->rows, combination, reduced);
    best_end[FIRST_END] = best_end[LAST_END] = INT64_MIN;
    for (int v = 0; v < model->variable_count; v++) {
        const int end = model->end_of[v];
        if (domain[v] == ZERO)
            continue;
        assert(end == NO_END || domain[v] == FREE);
        if (end == NO_END && (domain[v] == ONE || reduced[v] > 0))
            most += reduced[v];
        if (end != NO_END && reduced[v] > best_end[end])
            best_end[end] = reduced[v];
    }
    dual->empty = best_end[FIRST_END] == INT64_MIN || best_end[LAST_END] == INT64_MIN;
    dual->most = dual->empty ? 0 : most + best_end[FIRST_END] + best_end[LAST_END];
}

static int64_t most_with(const DualBound *dual, const End *last) {
    return dual->most - dual->best_end[LAST_END] + dual->reduced[last->variable];
}

/* The strength of the watched beam (see model_watch) if it lies in the domain; else 0. */
static int known_strength(const Model *model, const Domain *domain) {
    const bool *const known = model->rows->known;
    for (int v = 0; known && v < model->variable_count; v++)
        if (domain[v] != FREE && domain[v] != known[v])
            return 0;
    return known ? model_gain(model, known) : 0;
}

int dual_bound_strength(const DualBound *dual, const Model *model, const Domain *domain) {
    int64_t bound = 0;
    for (int i = 0; !dual->empty && i < model->ends[LAST_END].count; i++) {
        const End *const last = &model->ends[LAST_END].at[i];
        int64_t strength = most_with(dual, last) / SCALE;
        strength -= (strength & 1) != last->odd;
        if (domain[last->variable] != ZERO && strength > bound)
            bound = strength;
    }
    if (bound < known_strength(model, domain))
        arena_fail(model->arena, "a dual bound excludes the known beam");
    return bound < INT_MAX ? (int)bound : INT_MAX;
}

void dual_bound_fixings(Arena *arena, const DualBound *dual, const Model *model,
                        const Domain *domain, int cutoff, Ints *fixings) {
    if (dual->empty)
        return;
    const int first = fixings->count;
    int64_t margin = -1; /* what a stronger beam can afford to lose */
    for (int i = 0; i < model->ends[LAST_END].count; i++) {
        const End *const last = &model->ends[LAST_END].at[i];
        if (domain[last->variable] == ZERO)
            continue;
        const int64_t spare =
            most_with(dual, last) - (int64_t)strength_needed(last, cutoff) * SCALE;
        if (spare < 0)
            PUSH(arena, *fixings, 2 * last->variable + ZERO);
        if (spare > margin)
            margin = spare;
    }
    for (int v = 0; v < model->variable_count; v++) {
        const int64_t reduced = dual->reduced[v];
        if (domain[v] != FREE)
            continue;
        if (model->end_of[v] == FIRST_END && dual->best_end[FIRST_END] - reduced > margin)
            PUSH(arena, *fixings, 2 * v + ZERO);
        if (model->end_of[v] == NO_END && llabs(reduced) > margin)
            PUSH(arena, *fixings, 2 * v + (reduced > 0));
    }
    for (int i = first; i < fixings->count && known_strength(model, domain) > cutoff; i++)
        if (model->rows->known[fixings->at[i] / 2] != fixings->at[i] % 2)
            arena_fail(arena, "a fixing excludes the known beam");
}
