#include "search/worker.h"

#include "encoders/flow/flow.h"
#include "graph/euler.h"

#include <string.h>

static bool stopped(void *context) {
    return record_stopped(((Worker *)context)->record);
}

static int floor_of(void *context) {
    return ((Worker *)context)->record->floor;
}

static void bounded(void *context, int bound) {
    record_bound(((Worker *)context)->record, bound);
}

static void clear_answer(Worker *worker) {
    const Board *const board = worker->record->board;
    for (int cell = 0; cell < board->height * board->width; cell++)
        worker->answer.cells[cell] = (char)(board->cells[cell] == '?' ? '.' : board->cells[cell]);
}

static void found(void *context, const bool *values) {
    Worker *const worker = context;
    const Board *const board = worker->record->board;
    clear_answer(worker);
    if (worker->flow)
        flow_decode(worker->flow, board, values, &worker->answer);
    else
        beam_to_answer(worker->arena, worker->graph, board, values, &worker->answer);
    record_answer(worker->record, worker->arena, &worker->answer,
                  worker->flow ? model_gain(worker->flow, values)
                               : beam_length(worker->graph, values));
}

Worker *worker_new(Arena *arena, Record *record, uint64_t seed) {
    const Board *const board = record->board;
    Worker *const worker = NEW(arena, Worker, 1);
    *worker = (Worker){.arena = arena,
                       .record = record,
                       .answer = {.height = board->height,
                                  .width = board->width,
                                  .cells = NEW(arena, char, board->height * board->width)},
                       .search = {worker, stopped, floor_of, found, bounded, seed, 0}};
    return worker;
}

void worker_contract(Worker *worker) {
    Record *const record = worker->record;
    const Graph *const graph = worker->graph = graph_contract(worker->arena, record->board, false);
    if (graph->ready_length > 0) {
        clear_answer(worker);
        worker->answer.entry = graph->ready_hole;
        record_answer(record, worker->arena, &worker->answer, graph->ready_length);
    }
    record_bound(record, graph_total_length(graph, NULL));
}

bool worker_reached(const Worker *worker) {
    const int target = worker->record->options->target;
    return target > 0 && worker->record->strength >= target;
}

static bool halted(void *context) {
    return worker_reached(context) || record_halted(((Worker *)context)->record);
}

void worker_outlast(Worker *worker) {
    worker->search.stopped = halted;
}

void worker_keep(Worker *worker, const bool *beam) {
    if (beam_length(worker->graph, beam) > worker->record->strength)
        found(worker, beam);
}

void worker_best_beam(Worker *worker, bool *beam) {
    if (record_copy_answer(worker->record, &worker->answer))
        beam_from_answer(worker->graph, worker->record->board, &worker->answer, beam);
    else
        memset(beam, 0, worker->graph->wire_count);
}
