#include "search/cases.h"

#include "encoders/trail/trail.h"
#include "heuristics/repair.h"
#include "solvers/ilp/ilp.h"
#include "solvers/sat/sat.h"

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
    *made = (Case){.index = cases->all.count,
                   .out = NEW(cases->arena, bool, cases->graph->wire_count),
                   .bound = bound};
    PUSH(cases->arena, cases->all, made); // NOLINT(bugprone-sizeof-expression): holds pointers
    return made;
}

static void postpone(Cases *cases, const Case *at) {
    heap_push(cases->arena, &cases->open, -at->bound, at->index);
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
            postpone(cases, child);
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
static void relax(Cases *cases, Case *at) {
    const Search *const search = cases->search;
    Relaxation *const relaxation = at->relaxation =
        relaxation_new(cases->arena, cases->graph, at->out, &at->dead);
    if (at->index == 0 && cases->graph->junction_count > SLOW_TO_MATCH)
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
        postpone(cases, at);
}

/* Works until the case with the best bound is ready for a backend; false if none is left. */
static bool advance(Cases *cases) {
    const Search *const search = cases->search;
    for (;;) {
        search->bounded(search->context, open_bound(cases));
        if (open_bound(cases) <= floor_now(cases) || search->stopped(search->context))
            return false;
        if (cases->all.at[cases->open.at[0].item]->relaxation)
            return true;
        relax(cases, cases->all.at[heap_pop(&cases->open).item]);
    }
}

Cases *cases_open(Arena *arena, const Graph *graph, const Search *search, bool keeps_proof) {
    Cases *const cases = NEW(arena, Cases, 1);
    *cases = (Cases){.arena = arena, .graph = graph, .search = search, .keeps_proof = keeps_proof};
    postpone(cases, new_case(cases, graph_total_length(graph, NULL)));
    advance(cases);
    return cases;
}

/* What a backend sees of the search: its bound holds for its own case only. */
typedef struct {
    Cases *cases;
    Case *at;
    bool is_best; /* every other case that is left is in `open` */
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
    if (view->is_best)
        search->bounded(search->context, view->at->bound > others ? view->at->bound : others);
}

static void run_backend(View view, em_backend backend) {
    Cases *const cases = view.cases;
    const Search search = {&view,        view_stopped,        view_floor,           view_found,
                           view_bounded, cases->search->seed, cases->search->effort};
    if (!cases->model)
        cases->model = trail_encode(cases->arena, cases->graph);
    trail_restrict(cases->model, view.at->relaxation);
    Proof proof = {.arena = cases->arena};
    if (backend == EM_BACKEND_SAT)
        sat_solve(cases->arena, cases->model, &search);
    else
        ilp_solve(cases->arena, cases->model, &search, cases->keeps_proof ? &proof : NULL);
    if (proof_bound(&proof) < proof_bound(&view.at->proof))
        view.at->proof = proof;
}

void cases_solve(Cases *cases, em_backend backend) {
    while (advance(cases)) {
        Case *const at = cases->all.at[heap_pop(&cases->open).item];
        run_backend((View){cases, at, true}, backend);
        if (at->bound > floor_now(cases))
            return;
    }
}

/* The best bound that the case's own tree, its children or its bare length shows. */
static int prove(Cases *cases, Case *at) {
    const Search *const search = cases->search;
    if (!at->relaxation && !at->children[0] && !search->stopped(search->context))
        relax(cases, at);
    int bound = graph_total_length(cases->graph, at->out);
    if (at->children[0]) {
        const int first = prove(cases, at->children[0]), second = prove(cases, at->children[1]);
        bound = first > second ? first : second;
    }
    /* Even when stopped, a first run is worth its while: it gets as far as the matching's bound. */
    if (at->relaxation && bound > floor_now(cases) && proof_bound(&at->proof) > floor_now(cases) &&
        (at->proof.nodes.count == 0 || !search->stopped(search->context)))
        run_backend((View){cases, at, false}, EM_BACKEND_ILP);
    return proof_bound(&at->proof) < bound ? proof_bound(&at->proof) : bound;
}

int cases_prove(Cases *cases) {
    return prove(cases, cases->all.at[0]);
}
