#include "search/worker.h"

#include "graph/euler.h"
#include "search/ready.h"

#include <string.h>

static bool stopped(void *context) {
    return incumbent_stopped(((Worker *)context)->incumbent);
}

static int cutoff_of(void *context) {
    return ((Worker *)context)->incumbent->cutoff;
}

/* The wire graph leaves out the beams that meet no junction, so the bound must allow for them. */
static void bounded(void *context, int bound) {
    const Worker *const worker = context;
    incumbent_bound(worker->incumbent, worker->arena, larger(bound, worker->graph->ready_length),
                    worker->meter.phase);
}

static void found(void *context, const Model *model, const bool *values) {
    Worker *const worker = context;
    const Board *const board = worker->problem->board;
    answer_clear(&worker->answer, board);
    if (model)
        model->decode(model, board, values, &worker->answer);
    else
        beam_to_answer(worker->arena, worker->graph, board, values, &worker->answer);
    const Restrictions *const restrictions = &worker->problem->restrictions;
    restrictions_orient(restrictions, board, &worker->answer);
    /* Wires alone say nothing of mirrors, so a heuristic's beam may break a limit on them. */
    if (!model && restricts_paths(restrictions) &&
        !restrictions_admit(restrictions, board, &worker->answer))
        return;
    incumbent_offer(worker->incumbent, worker->arena, &worker->answer,
                    model ? model_gain(model, values) : beam_length(worker->graph, values),
                    worker->meter.phase);
}

static const bool *barred_ends(Arena *arena, const Graph *graph, const Problem *problem) {
    const Restrictions *const restrictions = &problem->restrictions;
    bool *const barred = NEW(arena, bool, graph->wire_count);
    for (int w = 0; w < graph->wire_count; w++) {
        const WireKind kind = graph->wires[w].kind;
        const bool at_hole = kind == WIRE_ENTRY || kind == WIRE_EXIT;
        const Point hole = at_hole ? graph_hole(graph, problem->board, w) : (Point){0, 0};
        if (kind == WIRE_ENTRY)
            barred[w] = !restrictions_allow_entry(restrictions, hole);
        else if (kind != WIRE_INNER)
            barred[w] = !restrictions_allow_finish(restrictions, at_hole ? &hole : NULL);
    }
    return barred;
}

Graph *worker_graph(Arena *arena, const Problem *problem) {
    const Restrictions *const restrictions = &problem->restrictions;
    Graph *const graph = graph_contract(arena, problem->board, false);
    if (restricts_ends(restrictions))
        graph->barred = barred_ends(arena, graph, problem);
    graph->one_way = restricts_direction(restrictions);
    if (restricts_ends(restrictions) || restricts_paths(restrictions)) {
        const ReadyBeams ready = ready_beams(arena, problem);
        graph->ready_length = ready.count > 0 ? ready.at[0].strength : 0;
        graph->ready_hole = ready.count > 0 ? ready.at[0].entry : graph->ready_hole;
    }
    return graph;
}

/* The flow encoding without the presolve rests on nothing but the rules, so it is left to find this
 * beam by itself, unless a certificate will speak of wires. */
static void offer_ready_beam(Worker *worker) {
    const em_options *const options = &worker->incumbent->options;
    const Problem *const problem = worker->problem;
    if (worker->graph->ready_length == 0 ||
        (!options->presolve && options->encoding == EM_ENCODING_FLOW && !options_certify(options)))
        return;
    worker->answer.entry = worker->graph->ready_hole;
    restrictions_orient(&problem->restrictions, problem->board, &worker->answer);
    incumbent_offer(worker->incumbent, worker->arena, &worker->answer, worker->graph->ready_length,
                    worker->meter.phase);
}

Worker *worker_new(Arena *arena, Incumbent *incumbent, int index) {
    const Board *const board = incumbent->problem.board;
    Worker *const worker = NEW(arena, Worker, 1);
    *worker = (Worker){.arena = arena,
                       .incumbent = incumbent,
                       .problem = &incumbent->problem,
                       .graph = worker_graph(arena, &incumbent->problem),
                       .answer = answer_in_arena(arena, board),
                       .meter = {.limit = NO_EFFORT_LIMIT,
                                 .phase = options_first_phase(&incumbent->options),
                                 .statistics = &incumbent->whole->statistics,
                                 .keeps_time = index == 0},
                       .search = {worker, stopped, cutoff_of, found, bounded,
                                  incumbent->options.seed + index, &worker->meter}};
    offer_ready_beam(worker);
    return worker;
}

static bool halted_or_reached(void *context) {
    const Incumbent *const incumbent = ((Worker *)context)->incumbent;
    return incumbent_reaches_target(incumbent) || incumbent_halted(incumbent);
}

Search worker_search_beyond_optimum(const Worker *worker) {
    Search search = worker->search;
    search.stopped = halted_or_reached;
    return search;
}

void worker_offer(Worker *worker, const bool *beam) {
    if (beam_length(worker->graph, beam) > worker->incumbent->strength)
        found(worker, NULL, beam);
}

void worker_best_beam(void *context, bool *beam) {
    Worker *const worker = context;
    memset(beam, 0, worker->graph->wire_count);
    if (!incumbent_copy_answer(worker->incumbent, &worker->answer))
        return;
    restrictions_orient(&worker->problem->restrictions, worker->problem->board, &worker->answer);
    beam_from_answer(worker->graph, worker->problem->board, &worker->answer, beam);
}
