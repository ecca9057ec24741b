#include "search/cases.h"

#include "encoders/flow/flow.h"
#include "encoders/trail/trail.h"
#include "heuristics/crossover.h"
#include "heuristics/repair.h"
#include "heuristics/walk.h"
#include "solvers/ilp/ilp.h"
#include "solvers/sat/sat.h"

#include <assert.h>
#include <string.h>

/* A case costs a unit of effort for so many wires when it is relaxed, and for so many variables
 * when it is made ready for the backends. */
enum { WIRES_PER_RELAXING_EFFORT = 2, VARIABLES_PER_OPENING_EFFORT = 2 };

static const Backend BACKENDS[BACKEND_COUNT] = {
    [EM_BACKEND_SAT] = {EM_PHASE_SAT, sat_open, sat_run},
    [EM_BACKEND_ILP] = {EM_PHASE_ILP, ilp_open, ilp_run},
};

static int cutoff_now(const Cases *cases) {
    return search_cutoff(cases->setup.search);
}

static int open_bound(const Cases *cases) {
    return cases->open.count > 0 ? (int)-cases->open.at[0].key : 0;
}

/* Every beam lies in a case that is waiting, active or done, since a split case is covered by its
 * children. So the greatest of their bounds holds for all beams. */
static void report_bound(const Cases *cases) {
    const Search *const search = cases->setup.search;
    const int active = cases->active ? cases->active->bound : 0;
    search->bounded(search->context, larger(larger(open_bound(cases), cases->done_bound), active));
}

static Case *new_case(Cases *cases, int bound) {
    Case *const made = NEW(cases->arena, Case, 1);
    *made = (Case){.index = cases->all.count,
                   .out = graph_barred(cases->arena, cases->setup.graph),
                   .bound = bound,
                   .needs_backend = cases->setup.bare};
    PUSH(cases->arena, cases->all, made); // NOLINT(bugprone-sizeof-expression): holds pointers
    return made;
}

static void enqueue(Cases *cases, const Case *at) {
    heap_push(cases->arena, &cases->open, -at->bound, at->index);
}

/* Makes a child for each place of this end: outside the marked junctions, or inside. The child with
 * the entry outside is split at once by its last wire, which gives the three cases. */
static void split(Cases *cases, Case *parent, int end, const bool *marked) {
    const Graph *const graph = cases->setup.graph;
    parent->end = end;
    parent->marked = marked;
    for (int side = 0; side < 2; side++) {
        Case *const child = parent->children[side] = new_case(cases, parent->bound);
        for (int w = 0; w < graph->wire_count; w++) {
            const Wire *const wire = &graph->wires[w];
            const bool is_end = wire_is_end(wire, end == LAST_END);
            child->out[w] = parent->out[w] || (is_end && marked[wire->from] != side);
        }
        if (end == FIRST_END && side == 0)
            split(cases, child, LAST_END, marked);
        else
            enqueue(cases, child);
    }
}

/* Repairs a point of the relaxation into a beam. Even one below the cutoff is passed on, since
 * under a target the polish can start from it. Returns the beam if a walk will need it. */
static bool *offer_repaired(const Cases *cases, const double *point) {
    const CaseSetup *const setup = &cases->setup;
    bool *const beam = NEW(cases->arena, bool, setup->graph->wire_count);
    const bool repaired =
        beam_repair(cases->arena, setup->graph, point, beam, &setup->search->meter->effort);
    if (repaired)
        setup->search->found(setup->search->context, NULL, beam);
    if (repaired && setup->walk_steps > 0)
        return beam;
    arena_free(beam);
    return NULL;
}

/* Bounds a case by the matching, and then splits it or leaves it to a backend. */
static void relax(Cases *cases, Case *at) {
    const Search *const search = cases->setup.search;
    Relaxation *const relaxation = at->relaxation =
        relaxation_new(cases->arena, cases->setup.graph, at->out, &at->dead);
    if (at->index == 0 && cases->setup.rough_beam_first)
        offer_repaired(cases, relaxation_guess(relaxation));
    if (relaxation->bound > cutoff_now(cases) &&
        relaxation_match(relaxation, search->stopped, search->context) &&
        relaxation->bound > cutoff_now(cases))
        at->first_beam = offer_repaired(cases, relaxation->point);
    search->meter->effort += cases->setup.graph->wire_count / WIRES_PER_RELAXING_EFFORT;
    at->bound = smaller(at->bound, relaxation->bound);
    const bool *const bypassed =
        at->bound > cutoff_now(cases) ? relaxation_bypassed(relaxation) : NULL;
    at->needs_backend = !bypassed;
    if (bypassed)
        split(cases, at, FIRST_END, bypassed);
    else
        enqueue(cases, at);
}

/* Relaxes cases until the one with the greatest bound needs a backend. Returns false if none is
 * left that can beat the cutoff, or the search is stopped. */
static bool advance(Cases *cases) {
    for (;;) {
        report_bound(cases);
        if (open_bound(cases) <= cutoff_now(cases) || search_stopped(cases->setup.search))
            return false;
        if (cases->all.at[cases->open.at[0].item]->needs_backend)
            return true;
        relax(cases, cases->all.at[heap_pop(&cases->open).item]);
    }
}

/* The view is the search as a backend sees it while it works on the active case. */
static bool view_stopped(void *context) {
    return search_stopped(((const Cases *)context)->setup.search);
}

static int view_cutoff(void *context) {
    return cutoff_now(context);
}

/* Whether the backends' values are wires, and may be compared with the best beam's. */
static bool has_wires(const CaseSetup *setup) {
    return setup->best_beam && !setup->bare && setup->encoding == EM_ENCODING_TRAIL;
}

static bool view_best_beam(void *context, bool *beam) {
    const CaseSetup *const setup = &((const Cases *)context)->setup;
    setup->best_beam(setup->search->context, beam);
    return trail_orient(setup->graph, beam);
}

static void view_explore(void *context, const double *point) {
    Cases *const cases = context;
    const CaseSetup *const setup = &cases->setup;
    bool *const best = NEW(cases->arena, bool, setup->graph->wire_count);
    if (view_best_beam(cases, best))
        setup->explore(cases->arena, setup->graph, point, best, setup->search);
    arena_free(best);
}

/* Offers the best beam so far, if parts of this one lengthen it. */
static void cross_with_best(const Cases *cases, const bool *beam) {
    const CaseSetup *const setup = &cases->setup;
    bool *const best = NEW(cases->arena, bool, setup->graph->wire_count);
    setup->best_beam(setup->search->context, best);
    if (trail_orient(setup->graph, best) &&
        beam_crossover(cases->arena, setup->graph, best, beam, &setup->search->meter->effort))
        setup->search->found(setup->search->context, NULL, best);
    arena_free(best);
}

static void view_found(void *context, const Model *model, const bool *values) {
    const Cases *const cases = context;
    const CaseSetup *const setup = &cases->setup;
    if (has_wires(setup) && setup->crosses_beams)
        cross_with_best(cases, values);
    if (model_gain(model, values) > cutoff_now(cases))
        setup->search->found(setup->search->context, model, values);
}

/* A backend's bound holds for its own case only. */
static void view_bounded(void *context, int bound) {
    const Cases *const cases = context;
    model_check_bound(cases->model, bound);
    cases->active->bound = smaller(cases->active->bound, bound);
    report_bound(cases);
}

Cases *cases_open(Arena *arena, const CaseSetup *setup) {
    assert(setup->problem || setup->encoding == EM_ENCODING_TRAIL);
    assert(!setup->keeps_proof || (setup->encoding == EM_ENCODING_TRAIL && !setup->bare));
    Cases *const cases = NEW(arena, Cases, 1);
    *cases = (Cases){.arena = arena,
                     .setup = *setup,
                     .view = {cases, view_stopped, view_cutoff, view_found, view_bounded,
                              setup->search->seed, setup->search->meter}};
    enqueue(cases, new_case(cases, setup->bare ? problem_trivial_bound(setup->problem)
                                               : graph_total_length(setup->graph, NULL)));
    advance(cases);
    return cases;
}

static Model *encode(const Cases *cases) {
    const CaseSetup *const setup = &cases->setup;
    Model *const model = setup->encoding == EM_ENCODING_FLOW
                             ? flow_encode(cases->arena, setup->problem->board)
                             : trail_encode(cases->arena, setup->graph);
    if (setup->encoding == EM_ENCODING_FLOW) {
        flow_restrict(model, &setup->problem->restrictions);
        if (setup->bare)
            flow_borrow_rows(model, graph_of_sides(cases->arena, setup->problem->board));
        else
            flow_borrow(model, setup->graph);
    }
    if (setup->bare) {
        model->repair = NULL;
        model->rematch = NULL;
    }
    if (!setup->problem)
        return model;
    meter_size(setup->search->meter, model->variable_count, model->own_rows);
    if (setup->problem->known)
        model_watch(model, setup->problem->board, setup->problem->known);
    return model;
}

/* The walk often reaches the known cores' bound, which leaves the backend nothing to search. */
static void walk_from_first_beam(const Cases *cases, Case *at) {
    const CaseSetup *const setup = &cases->setup;
    if (at->bound > cutoff_now(cases) &&
        beam_walk(cases->arena, setup->graph, at->first_beam, at->bound, setup->walk_steps,
                  setup->search->seed))
        setup->search->found(setup->search->context, NULL, at->first_beam);
    arena_free(at->first_beam);
    at->first_beam = NULL;
}

static void activate(Cases *cases, Case *at) {
    assert(!cases->active);
    if (!cases->model)
        cases->model = encode(cases);
    if (at->relaxation)
        cases->model->focus(cases->model, at->relaxation);
    cases->setup.search->meter->effort +=
        cases->model->variable_count / VARIABLES_PER_OPENING_EFFORT;
    cases->active = at;
    cases->active_arena = arena_nest(cases->arena);
    cases->proof = (Proof){.arena = cases->arena};
    memset(cases->states, 0, sizeof cases->states);
}

static bool run_backend(Cases *cases, em_backend backend) {
    const BackendInput input = {
        .model = cases->model,
        .search = &cases->view,
        .proof = cases->setup.keeps_proof ? &cases->proof : NULL,
        .best_beam = has_wires(&cases->setup) ? view_best_beam : NULL,
        .explore = has_wires(&cases->setup) && cases->setup.explore ? view_explore : NULL,
        .only_proves = cases->is_proving,
        .shared_trees = cases->setup.keeps_proof ? NULL : cases->shared_trees};
    Meter *const meter = cases->view.meter;
    const em_phase phase = cases->setup.problem ? BACKENDS[backend].phase : meter->phase;
    const em_phase outer = meter_enter(meter, phase);
    if (!cases->states[backend])
        cases->states[backend] = BACKENDS[backend].open(cases->active_arena, &input);
    if (cases->active->first_beam) {
        meter_enter(meter, outer);
        walk_from_first_beam(cases, cases->active);
        meter_enter(meter, phase);
    }
    const bool finished = BACKENDS[backend].run(cases->states[backend]);
    meter_enter(meter, outer);
    return finished;
}

/* The case keeps the better of its old proof and the one just made. */
static void deactivate(Cases *cases) {
    Case *const at = cases->active;
    if (proof_bound(&cases->proof) < proof_bound(&at->proof))
        at->proof = cases->proof;
    cases->done_bound = larger(cases->done_bound, at->bound);
    cases->active = NULL;
    arena_free(cases->active_arena);
}

bool cases_solve(Cases *cases, em_backend backend) {
    assert(BACKENDS[backend].run);
    while (cases->active || advance(cases)) {
        if (!cases->active)
            activate(cases, cases->all.at[heap_pop(&cases->open).item]);
        if (cases->active->bound > cutoff_now(cases)) {
            const bool finished = run_backend(cases, backend);
            if (cases->active->bound > cutoff_now(cases))
                return finished;
        }
        deactivate(cases);
    }
    return open_bound(cases) <= cutoff_now(cases);
}

bool cases_solve_for(Cases *cases, em_backend backend, int64_t share) {
    Meter *const meter = cases->setup.search->meter;
    const int64_t outer_limit = meter->limit;
    meter_allow(meter, share);
    meter->limit = outer_limit < meter->limit ? outer_limit : meter->limit;
    const bool done = share > 0 && cases_solve(cases, backend);
    meter->limit = outer_limit;
    return done;
}

/* Returns the least bound on the case that a certificate can show: by its own tree, by those of its
 * children, or by the total length of its wires. */
static int prove(Cases *cases, Case *at) {
    const Search *const search = cases->setup.search;
    if (!at->relaxation && !at->children[0] && !search_stopped(search))
        relax(cases, at);
    int bound = graph_total_length(cases->setup.graph, at->out);
    if (at->children[0]) {
        const int first = prove(cases, at->children[0]);
        bound = larger(first, prove(cases, at->children[1]));
    }
    /* A case with no tree yet gets one even if the search is stopped, since the ILP starts from the
     * matching's rows and so proves the matching's bound without solving anything. */
    if (at->relaxation && bound > cutoff_now(cases) &&
        proof_bound(&at->proof) > cutoff_now(cases) &&
        (at->proof.nodes.count == 0 || !search_stopped(search))) {
        activate(cases, at);
        run_backend(cases, EM_BACKEND_ILP);
        deactivate(cases);
    }
    return smaller(proof_bound(&at->proof), bound);
}

int cases_prove(Cases *cases) {
    if (cases->active)
        deactivate(cases);
    cases->is_proving = true;
    return prove(cases, cases->all.at[0]);
}
