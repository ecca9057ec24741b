#include "search/search_thread.h"

#include "graph/euler.h"
#include "search/ready.h"

#include <string.h>

static bool stopped(void *context) {
    return incumbent_stopped(((SearchThread *)context)->incumbent);
}

static int cutoff_of(void *context) {
    return ((SearchThread *)context)->incumbent->cutoff;
}

/* The wire graph leaves out the beams that meet no junction, so the bound must allow for them. */
static void bounded(void *context, int bound) {
    const SearchThread *const thread = context;
    incumbent_bound(thread->incumbent, thread->arena, larger(bound, thread->graph->ready_length),
                    thread->meter.phase);
}

static void found(void *context, const Model *model, const bool *values) {
    SearchThread *const thread = context;
    const Board *const board = thread->problem->board;
    answer_clear(&thread->answer, board);
    if (model)
        model->decode(model, board, values, &thread->answer);
    else
        beam_to_answer(thread->arena, thread->graph, board, values, &thread->answer);
    const Restrictions *const restrictions = &thread->problem->restrictions;
    restrictions_orient(restrictions, board, &thread->answer);
    /* Wires alone say nothing of mirrors, so a heuristic's beam may break a limit on them. */
    if (!model && restricts_paths(restrictions) &&
        !restrictions_admit(restrictions, board, &thread->answer))
        return;
    incumbent_offer(thread->incumbent, thread->arena, &thread->answer,
                    model ? model_gain(model, values) : beam_length(thread->graph, values),
                    thread->meter.phase);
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

Graph *graph_of_problem(Arena *arena, const Problem *problem) {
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
static void offer_ready_beam(SearchThread *thread) {
    const em_options *const options = &thread->incumbent->options;
    const Problem *const problem = thread->problem;
    if (thread->graph->ready_length == 0 ||
        (!options->presolve && options->encoding == EM_ENCODING_FLOW && !options_certify(options)))
        return;
    thread->answer.entry = thread->graph->ready_hole;
    restrictions_orient(&problem->restrictions, problem->board, &thread->answer);
    incumbent_offer(thread->incumbent, thread->arena, &thread->answer, thread->graph->ready_length,
                    thread->meter.phase);
}

SearchThread *search_thread_new(Arena *arena, Incumbent *incumbent, int index) {
    const Board *const board = incumbent->problem.board;
    SearchThread *const thread = NEW(arena, SearchThread, 1);
    *thread = (SearchThread){.arena = arena,
                             .incumbent = incumbent,
                             .problem = &incumbent->problem,
                             .graph = graph_of_problem(arena, &incumbent->problem),
                             .answer = answer_in_arena(arena, board),
                             .meter = {.limit = NO_EFFORT_LIMIT,
                                       .phase = options_first_phase(&incumbent->options),
                                       .statistics = &incumbent->whole->statistics,
                                       .keeps_time = index == 0},
                             .search = {thread, stopped, cutoff_of, found, bounded,
                                        incumbent->options.seed + index, &thread->meter}};
    offer_ready_beam(thread);
    return thread;
}

static bool halted_or_reached(void *context) {
    const Incumbent *const incumbent = ((SearchThread *)context)->incumbent;
    return incumbent_reaches_target(incumbent) || incumbent_halted(incumbent);
}

Search search_beyond_optimum(const SearchThread *thread) {
    Search search = thread->search;
    search.stopped = halted_or_reached;
    return search;
}

void search_thread_offer(SearchThread *thread, const bool *beam) {
    if (beam_length(thread->graph, beam) > thread->incumbent->strength)
        found(thread, NULL, beam);
}

void search_thread_best_beam(void *context, bool *beam) {
    SearchThread *const thread = context;
    memset(beam, 0, thread->graph->wire_count);
    if (!incumbent_copy_answer(thread->incumbent, &thread->answer))
        return;
    restrictions_orient(&thread->problem->restrictions, thread->problem->board, &thread->answer);
    beam_from_answer(thread->graph, thread->problem->board, &thread->answer, beam);
}
