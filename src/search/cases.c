#include "search/cases.h"

#include "encoders/trail.h"
#include "graph/repair.h"
#include "solvers/ilp.h"
#include "solvers/sat.h"

#include <string.h>

/* With more junctions than this, a rough beam comes first, in case the time runs out. */
enum { SLOW_TO_MATCH = 5000 };

static int floor_now(const Cases *cases) {
    return cases->search->floor(cases->search->context);
}

static int open_bound(const Cases *cases) {
    return cases->open.count > 0 ? (int)-cases->open.at[0].key : 0;
}

static Case *new_case(Cases *cases, int bound) {
    Case *const made = NEW(cases->arena, Case, 1);
    *made = (Case){.out = NEW(cases->arena, bool, cases->graph->wire_count), .bound = bound};
    PUSH(cases->arena, cases->all, made); // NOLINT(bugprone-sizeof-expression): holds pointers
    return made;
}

static void postpone(Cases *cases, int index) {
    heap_push(cases->arena, &cases->open, -cases->all.at[index]->bound, index);
}

static void split(Cases *cases, Case *parent, int end, const bool *marked) {
    const Graph *const graph = cases->graph;
    parent->end = end;
    parent->marked = marked;
    for (int side = 0; side < 2; side++) {
        Case *const child = parent->children[side] = new_case(cases, parent->bound);
        for (int w = 0; w < graph->wire_count; w++) {
            const Wire *const wire = &graph->wires[w];
            const bool is_end = end == FIRST_END ? wire->kind == WIRE_ENTRY : wire_is_last(wire);
            child->out[w] = parent->out[w] || (is_end && marked[wire->from] != side);
        }
        if (end == FIRST_END && side == 0)
            split(cases, child, LAST_END, marked);
        else
            postpone(cases, cases->all.count - 1);
    }
}

/* Even a beam below the floor is passed on: under a target, the polish can start from it. */
static void try_beam(const Cases *cases, const double *wish) {
    bool *const beam = NEW(cases->arena, bool, cases->graph->wire_count);
    if (beam_repair(cases->arena, cases->graph, wish, beam))
        cases->search->found(cases->search->context, beam);
    arena_free(beam);
}

/* Bounds a case, and splits it or makes it ready for a backend. */
static void relax(Cases *cases, int index) {
    Case *const at = cases->all.at[index];
    const Search *const search = cases->search;
    Relaxation *const relaxation = at->relaxation =
        relaxation_new(cases->arena, cases->graph, at->out, &at->dead);
    if (index == 0 && cases->graph->junction_count > SLOW_TO_MATCH)
        try_beam(cases, relaxation_guess(relaxation));
    if (relaxation->bound > floor_now(cases) &&
        relaxation_match(relaxation, search->stopped, search->context) &&
        relaxation->bound > floor_now(cases))
        try_beam(cases, relaxation->wish);
    at->bound = relaxation->bound < at->bound ? relaxation->bound : at->bound;
    const bool *const aside = at->bound > floor_now(cases) ? relaxation_aside(relaxation) : NULL;
    if (aside)
        split(cases, at, FIRST_END, aside);
    else
        postpone(cases, index);
}

/* Works until the case with the best bound is ready for a backend; false if there is no more to do.
 */
static bool advance(Cases *cases) {
    const Search *const search = cases->search;
    for (;;) {
        if (!cases->keeps_proof)
            search->bounded(search->context, open_bound(cases));
        if (cases->open.count == 0 || search->stopped(search->context) ||
            (!cases->keeps_proof && open_bound(cases) <= floor_now(cases)))
            return false;
        if (cases->all.at[cases->open.at[0].item]->relaxation)
            return true;
        relax(cases, heap_pop(&cases->open).item);
    }
}

Cases *cases_open(Arena *arena, const Graph *graph, const Search *search, bool keeps_proof) {
    Cases *const cases = NEW(arena, Cases, 1);
    *cases = (Cases){.arena = arena, .graph = graph, .search = search, .keeps_proof = keeps_proof};
    new_case(cases, graph_total_length(graph, NULL));
    postpone(cases, 0);
    advance(cases);
    return cases;
}

/* What a backend sees of the search: its bound holds for its own case only. */
typedef struct {
    Cases *cases;
    Case *at;
} View;

static bool view_stopped(void *context) {
    const Search *const search = ((const View *)context)->cases->search;
    return search->stopped(search->context);
}

static int view_floor(void *context) {
    return floor_now(((const View *)context)->cases);
}

static void view_found(void *context, const bool *beam) {
    const Search *const search = ((const View *)context)->cases->search;
    search->found(search->context, beam);
}

static void view_bounded(void *context, int bound) {
    const View *const view = context;
    const Search *const search = view->cases->search;
    const int others = open_bound(view->cases);
    view->at->bound = bound < view->at->bound ? bound : view->at->bound;
    search->bounded(search->context, view->at->bound > others ? view->at->bound : others);
}

void cases_solve(Cases *cases, em_backend backend) {
    while (advance(cases)) {
        const int index = heap_pop(&cases->open).item;
        View view = {cases, cases->all.at[index]};
        const Search search = {&view,        view_stopped,        view_floor,           view_found,
                               view_bounded, cases->search->seed, cases->search->effort};
        if (!cases->model)
            cases->model = trail_encode(cases->arena, cases->graph);
        trail_restrict(cases->model, view.at->relaxation);
        view.at->proof.arena = cases->arena;
        if (backend == EM_BACKEND_SAT)
            sat_solve(cases->arena, cases->model, &search);
        else
            ilp_solve(cases->arena, cases->model, &search,
                      cases->keeps_proof ? &view.at->proof : NULL);
        if (view.at->bound > floor_now(cases))
            return;
    }
}
