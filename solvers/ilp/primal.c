#include "solvers/ilp/primal.h"

struct Primal {
    Task task;
    bool *values; /* by variable: the beam that is being offered */
};

Primal *primal_new(Arena *arena, const Task *task) {
    Primal *const primal = NEW(arena, Primal, 1);
    *primal = (Primal){.task = *task, .values = NEW(arena, bool, task->model->variable_count)};
    return primal;
}

void primal_offer_beam(Primal *primal, const double *point) {
    const Model *const model = primal->task.model;
    for (int v = 0; v < model->variable_count; v++)
        primal->values[v] = point[v] > 0.5;
    search_offer(primal->task.search, model, primal->values);
}

void primal_repair_and_explore(Primal *primal, const double *point) {
    Model *const model = primal->task.model;
    if (model->repair && model->repair(model, point, primal->values))
        search_offer(primal->task.search, model, primal->values);
    if (primal->task.explore)
        primal->task.explore(primal->task.search->context, point);
}
