#include "encoders/cnf/literals.h"

static Literals literals_new(Arena *arena, const Model *model) {
    return (Literals){model, domain_new(arena, model), NEW(arena, int, model->variable_count),
                      model->slice ? model->slice(arena, model) : (Slices){0}};
}

Literals literals_of_model(Clauses *clauses, const Model *model) {
    const Literals literals = literals_new(clauses->arena, model);
    for (int v = 0; v < model->variable_count; v++) {
        literals.of[v] = v + 1;
        if (literals.domain[v] == ZERO)
            clauses_short(clauses, -(v + 1), 0, 0);
    }
    return literals;
}

Literals literals_of_shape(Clauses *clauses, const Literals *literals) {
    const Model *const model = literals->model;
    if (!model->shape)
        return *literals;
    const Literals shape = literals_new(clauses->arena, model->shape);
    for (int w = 0; w < model->shape->variable_count; w++) {
        const Sum *const sum = &model->sums[w];
        int members[MOST_IN_SUM], count = 0;
        for (int i = 0; i < sum->count; i++)
            if (literals->domain[sum->variables[i]] != ZERO)
                members[count++] = literals->of[sum->variables[i]];
        shape.domain[w] = count > 0 ? FREE : ZERO;
        shape.of[w] = count > 0 ? clauses_any(clauses, members, count) : 0;
    }
    return shape;
}
