#include "search/exact.h"

#include "encoders/trail.h"
#include "graph/relaxation.h"
#include "graph/repair.h"
#include "solvers/ilp.h"
#include "solvers/sat.h"
#include <stdio.h>
int envi(const char*,int);

Moats solve_relaxed(Arena *arena, const Graph *graph, const Search *search) {
    Moats moats = {0};
    int *const length = NEW(arena, int, graph->wire_count);
    bool *const beam = NEW(arena, bool, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++)
        length[w] = graph->wires[w].length;
    Relaxation relaxation;
    if (envi("NM",0) || !relax_to_matching(arena, graph, length, search->stopped, search->context, &relaxation))
        return moats;
    int bound = 0;
    for (int w = 0; w < graph->wire_count; w++)
        bound += relaxation.wish[w] > 0.5 ? length[w] : 0;
    if (beam_repair(arena, graph, relaxation.wish, beam) &&
        beam_length(graph, beam) > search->floor(search->context))
        search->found(search->context, beam);
    search->bounded(search->context, bound);
    if (envi("V",0) && !search->effort) fprintf(stderr,"match %d beam %d ",bound,search->floor(search->context));
    return moats_draw(arena, graph, length, relaxation.loss);
}

/* Nested moats can list a junction hundreds of times over. */
enum { MOST_CORE_TERMS = 20000000 };

Model *model_with_cores(Arena *arena, const Graph *graph, const Moats *moats) {
    Model *const model = trail_encode(arena, graph);
    int64_t terms = 0;
    for (int i = 0; i < moats->all.count; i++)
        terms += moats->all.at[i].count;
    if (terms <= MOST_CORE_TERMS)
        trail_add_cores(model, moats);
    return model;
}

void solve_model(Arena *arena, Model *model, em_backend backend, const Search *search) {
    if (backend == EM_BACKEND_SAT)
        sat_solve(arena, model, search);
    else
        ilp_solve(arena, model, search, NULL);
}
