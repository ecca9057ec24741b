#include "solvers/ilp/primal.h"

/* After an exploration that has gained nothing, the next waits for so many times its effort. */
enum { REST_AFTER_EXPLORING = 3 };

struct Primal {
    BackendInput input;
    bool *values;             /* by variable: the beam that is being offered */
    int64_t next_exploration; /* the effort from which it may run */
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
    Meter *const meter = primal->input.search->meter;
    if (primal->input.only_proves)
        return;
    if (model->repair && model->repair(model, point, primal->values, &meter->effort))
        search_offer(primal->input.search, model, primal->values);
    if (!primal->input.explore || meter->effort < primal->next_exploration)
        return;
    const int64_t before = meter->effort;
    const int cutoff = search_cutoff(primal->input.search);
    primal->input.explore(primal->input.search->context, point);
    if (search_cutoff(primal->input.search) == cutoff)
        primal->next_exploration = meter->effort + REST_AFTER_EXPLORING * (meter->effort - before);
}
