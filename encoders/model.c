#include "encoders/model.h"

#include "base/sets.h"

#include <assert.h>

Domain *domain_new(Arena *arena, const Model *model) {
    Domain *const domain = NEW(arena, Domain, model->variable_count);
    for (int v = 0; v < model->variable_count; v++)
        domain[v] = model->out && model->out[v] ? ZERO : FREE;
    return domain;
}

Model *model_new(Arena *arena, int variable_count, int node_count, int root) {
    Model *const model = NEW(arena, Model, 1);
    model->arena = arena;
    model->variable_count = variable_count;
    model->gain = NEW(arena, int, variable_count);
    model->rows = rows_new(arena, variable_count);
    model->node_count = node_count;
    model->root = root;
    model->modulus = 2;
    model->end_of = NEW(arena, short, variable_count);
    for (int v = 0; v < variable_count; v++)
        model->end_of[v] = NO_END;
    return model;
}

void model_add_end(Model *model, int which, End end) {
    /* A variable is added to each list at most once. Only an export's ready-made beam is in both
     * lists, so that `end_of` cannot describe it, and no backend sees that model. */
    assert(model->end_of[end.variable] != which);
    PUSH(model->arena, model->ends[which], end);
    model->end_of[end.variable] = (short)which;
}

int model_gain(const Model *model, const bool *values) {
    int gain = 0;
    for (int v = 0; v < model->variable_count; v++)
        gain += values[v] * model->gain[v];
    return gain;
}

void model_shape_values(const Model *model, const bool *values, bool *sums) {
    for (int w = 0; w < model->shape->variable_count; w++) {
        sums[w] = false;
        for (int i = 0; i < model->sums[w].count; i++)
            sums[w] |= values[model->sums[w].variables[i]];
    }
}

/* The links' directions can be ignored. Where links are one-way, the rows make as many enter each
 * node as leave it, so a connected group is reached either wholly or not at all. */
int *model_strays(Arena *arena, const Model *model, const bool *values, int *count) {
    int *const sets = sets_new(arena, model->node_count);
    int *const group = new_ints(arena, model->node_count, -1);
    for (int i = 0; i < model->links.count; i++)
        if (values[model->links.at[i].variable])
            sets_join(sets, model->links.at[i].from, model->links.at[i].to);
    const int reached = sets_find(sets, model->root);
    *count = 0;
    for (int i = 0; i < model->links.count; i++) {
        const int root = sets_find(sets, model->links.at[i].from);
        if (values[model->links.at[i].variable] && root != reached && group[root] < 0)
            group[root] = (*count)++;
    }
    for (int node = 0; node < model->node_count; node++)
        group[node] = group[sets_find(sets, node)];
    arena_free(sets);
    return group;
}

void model_watch(Model *model, const Board *board, const Answer *known) {
    bool *const values = NEW(model->arena, bool, model->variable_count);
    if (!model->encode(model, board, known, values))
        return;
    rows_watch(model->rows, values);
    if (!model->shape)
        return;
    bool *const sums = NEW(model->arena, bool, model->shape->variable_count);
    model_shape_values(model, values, sums);
    rows_watch(model->shape->rows, sums);
}

int model_known_strength(const Model *model) {
    const bool *const known = model->rows->known;
    for (int v = 0; known && model->out && v < model->variable_count; v++)
        if (known[v] && model->out[v])
            return 0;
    return known ? model_gain(model, known) : 0;
}

void model_check_bound(const Model *model, int bound) {
    if (bound < model_known_strength(model))
        arena_fail(model->arena, "a case's bound excludes the known beam");
}
