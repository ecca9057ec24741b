#include "search/plan.h"

#include "board/check.h"
#include "certificate/writer/writer.h"
#include "encoders/flow/flow.h"
#include "search/cases.h"
#include "search/polish.h"
#include "search/worker.h"
#include "solvers/ilp/ilp.h"
#include "solvers/sat/sat.h"

/* Sizes of graph, in junctions. Below the first, an exact solve is quicker than any polish. Above
 * the second it rarely ends, and the time is better spent on ever larger windows. */
enum { WORTH_POLISHING = 1000, BEYOND_PROOF = 15000 };
enum { FIRST_WINDOW = 100, LAST_WINDOW = 800, PATIENCE = 2 };

typedef struct {
    Record *record;
    int index; /* 0 for the calling thread */
    pthread_t thread;
} Member;

typedef struct {
    Member members[MOST_THREADS];
    int started;
} Team;

/* `auto` is the ILP, which is the faster on most boards; its second thread tries SAT. */
static em_backend backend_of(const Member *member) {
    if (member->record->options->backend != EM_BACKEND_AUTO)
        return member->record->options->backend;
    return member->index % 2 == 1 ? EM_BACKEND_SAT : EM_BACKEND_ILP;
}

/* Polishes the best beam, doubling the windows after PATIENCE passes in vain. */
static void polish_best(Worker *worker, int last_window) {
    Record *const record = worker->record;
    const Graph *const graph = worker->graph;
    Polish polish = {record->options->backend, FIRST_WINDOW, {worker->search.seed}};
    bool *const beam = NEW(worker->arena, bool, graph->wire_count);
    for (int in_vain = 0; polish.junctions <= last_window && !record_stopped(record);) {
        worker_best_beam(worker, beam);
        const int gain = polish_pass(worker->arena, &polish, graph, beam, &worker->search);
        worker_keep(worker, beam);
        in_vain = gain > 0 ? 0 : in_vain + 1;
        if (in_vain == PATIENCE) {
            polish.junctions *= 2;
            in_vain = 0;
        }
    }
    arena_free(beam);
}

static void solve_flow(Worker *worker, em_backend backend) {
    Model *const model = flow_encode(worker->arena, worker->record->board);
    worker->flow = model;
    if (backend == EM_BACKEND_SAT)
        sat_solve(worker->arena, model, &worker->search);
    else
        ilp_solve(worker->arena, model, &worker->search, NULL);
}

static void assist(Arena *arena, void *context) {
    const Member *const member = context;
    Record *const record = member->record;
    Worker *const worker = worker_new(arena, record, record->options->seed + member->index);
    if (record->options->encoding == EM_ENCODING_FLOW) {
        solve_flow(worker, backend_of(member));
        return;
    }
    worker_contract(worker);
    const int size = worker->graph->junction_count;
    while (size > BEYOND_PROOF && !record_stopped(record)) {
        polish_best(worker, LAST_WINDOW);
        worker->search.seed += MOST_THREADS;
    }
    if (size > WORTH_POLISHING)
        polish_best(worker, 4 * FIRST_WINDOW);
    cases_solve(cases_open(arena, worker->graph, &worker->search, false), backend_of(member));
}

static void run_guarded(void (*work)(Arena *, void *), void *context, Record *record) {
    const char *const failure = arena_run(work, context);
    if (failure)
        record_failure(record, failure);
}

static void *run_assistant(void *context) {
    run_guarded(assist, context, ((Member *)context)->record);
    return NULL;
}

/* A thread that cannot be started is done without. */
static void start_assistants(Team *team) {
    Record *const record = team->members[0].record;
    for (; team->started < record->options->threads && !record_stopped(record); team->started++) {
        Member *const member = &team->members[team->started];
        *member = (Member){.record = record, .index = team->started};
        if (pthread_create(&member->thread, NULL, run_assistant, member) != 0)
            return;
    }
}

static void stop_assistants(Team *team) {
    team->members[0].record->over = true;
    while (team->started > 1)
        pthread_join(team->members[--team->started].thread, NULL);
}

static Cases *solve_trail(Team *team, Worker *worker) {
    worker_contract(worker);
    Cases *const cases = cases_open(worker->arena, worker->graph, &worker->search,
                                    worker->record->options->certificate);
    start_assistants(team);
    const int size = worker->graph->junction_count;
    if (size > WORTH_POLISHING && team->started == 1)
        polish_best(worker, size > BEYOND_PROOF ? LAST_WINDOW : FIRST_WINDOW);
    cases_solve(cases, backend_of(&team->members[0]));
    return cases;
}

/* A certificate always speaks of the trail model. `cases` is NULL if the search did not. */
static void certify(Worker *worker, Cases *cases) {
    Record *const record = worker->record;
    worker_outlast(worker);
    if (!cases) {
        worker->flow = NULL;
        worker_contract(worker);
        cases = cases_open(worker->arena, worker->graph, &worker->search, true);
    }
    if (!worker_reached(worker))
        record_proved(record, cases_prove(cases));
    certificate_write(worker->arena, record->board, worker_reached(worker) ? NULL : cases,
                      &record->result);
}

static void lead(Arena *arena, void *context) {
    Team *const team = context;
    Record *const record = team->members[0].record;
    const em_options *const options = record->options;
    Worker *const worker = worker_new(arena, record, options->seed);
    if (options->start) {
        em_verdict verdict;
        answer_check(record->board, options->start, &verdict);
        record_answer(record, arena, options->start, verdict.strength);
    }
    Cases *cases = NULL;
    if (options->encoding == EM_ENCODING_FLOW) {
        start_assistants(team);
        solve_flow(worker, backend_of(&team->members[0]));
    } else {
        cases = solve_trail(team, worker);
    }
    stop_assistants(team);
    if (options->certificate)
        certify(worker, cases);
}

void plan_run(Record *record) {
    Team team = {.members = {{.record = record}}, .started = 1};
    run_guarded(lead, &team, record);
    stop_assistants(&team);
}
