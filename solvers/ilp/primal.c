#include "solvers/ilp/primal.h"

struct Primal {
    BackendInput input;
    bool *values; /* by variable: the beam that is being offered */
};

Primal *primal_new(Arena *arena, const BackendInput *input) {
    Primal *const primal = NEW(arena, Primal, 1);
    *primal = (Primal){.input = *input, .values = NEW(arena, bool, input->model->variable_count)};
    return primal;
}

void primal_offer_beam(Primal *primal, const double *point) {
    const Model *const model = primal->input.model;
    for (int v = 0; v < model->variable_count; v++)
        primal->values[v] = point[v] > 0.5;
    search_offer(primal->input.search, model, primal->values);
}

void primal_repair_and_explore(Primal *primal, const double *point) {
    Model *const model = primal->input.model;
    if (model->repair && model->repair(model, point, primal->values))
        search_offer(primal->input.search, model, primal->values);
    if (primal->input.explore)
        primal->input.explore(primal->input.search->context, point);
}
