#include "search/plan.h"

#include "board/check.h"
#include "encoders/flow.h"
#include "search/cases.h"
#include "solvers/ilp.h"
#include "solvers/sat.h"
#include "search/polish.h"
#include "search/worker.h"

#include <stdio.h>
#include "base/clock.h"
int envi(const char*,int);

static void polish_best(Worker *worker, em_backend backend) {
    Polish polish = {backend, envi("WJ",100), {worker->search.seed}};
    bool *const beam = NEW(worker->arena, bool, worker->graph->wire_count);
    worker_best_beam(worker, beam);
    for (int pass = 0; pass < envi("PP",0) && !record_stopped(worker->record); pass++) {
        polish_pass(worker->arena, &polish, worker->graph, beam, &worker->search);
        fprintf(stderr,"[%d %.2f]",worker->record->floor,clock_seconds()-worker->record->began);
    }
}

static void lead(Arena *arena, void *context) {
    Record *const record = context;
    const em_options *const options = record->options;
    Worker *const worker = worker_new(arena, record, options->seed);
    if (options->start) {
        em_verdict verdict;
        answer_check(record->board, options->start, &verdict);
        record_answer(record, arena, options->start, verdict.strength);
    }
    if (options->encoding == EM_ENCODING_FLOW) {
        Model *const model = flow_encode(arena, record->board);
        worker->flow = model;
        if (options->backend == EM_BACKEND_SAT)
            sat_solve(arena, model, &worker->search);
        else
            ilp_solve(arena, model, &worker->search, NULL);
        return;
    }
    worker_contract(worker);
    if (record_stopped(record))
        return;
    Cases *const cases = cases_open(arena, worker->graph, &worker->search, false);
    if (envi("PP",0))
        polish_best(worker, options->backend);
    cases_solve(cases, options->backend);
}

void plan_run(Record *record) {
    const char *const failure = arena_run(lead, record);
    if (failure)
        record_failure(record, failure);
}
