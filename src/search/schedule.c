#include "search/schedule.h"

#include "search/polish.h"
#include "search/sweeper.h"

/* Sizes of graph, in junctions. Below the first, an exact solve is quicker than any polish. Above
 * the second it rarely ends, and the time is better spent on ever larger windows. */
enum { WORTH_POLISHING = 1000, BEYOND_PROOF = 15000 };
/* Junctions to a window: larger ones find more, at a cost that grows faster than their size. */
enum { FIRST_WINDOW = 100, MIDDLE_WINDOW = 400, LAST_WINDOW = 800 };
/* The passes without gain after which the windows double. */
enum { PATIENCE = 2 };

/* The sweep settles most narrow boards with this much effort, before anything else is set up. */
enum { FIRST_SWEEP = 5000, SWEEP_PER_JUNCTION = 10 };
/* Each backend's first share of effort. Doubling it bounds the waste by a constant factor,
 * whichever backend turns out to be the one that suits the board. */
enum { FIRST_SHARE = 4000 };

typedef struct {
    Incumbent *incumbent;
    int index; /* from 1 */
    pthread_t thread;
} Assistant;

typedef struct {
    Incumbent *incumbent;
    Assistant all[MOST_THREADS - 1];
    int count;
} Assistants;

/* `auto` is the ILP, which is the faster on most boards; its second thread tries SAT. */
static em_backend backend_of(const em_options *options, int thread) {
    if (options->backend != EM_BACKEND_AUTO)
        return options->backend;
    return thread % 2 == 1 ? EM_BACKEND_SAT : EM_BACKEND_ILP;
}

static void polish_best(Worker *worker, int last_window) {
    const Graph *const graph = worker->graph;
    Polish polish = {
        backend_of(&worker->incumbent->options, 0), FIRST_WINDOW, {worker->search.seed}};
    bool *const beam = NEW(worker->arena, bool, graph->wire_count);
    const em_phase outer = meter_enter(&worker->meter, EM_PHASE_POLISH);
    for (int in_vain = 0; polish.junctions <= last_window && !search_stopped(&worker->search);) {
        worker_best_beam(worker, beam);
        const int gain = polish_pass(worker->arena, &polish, graph, beam, &worker->search);
        worker_offer(worker, beam);
        in_vain = gain > 0 ? 0 : in_vain + 1;
        if (in_vain == PATIENCE) {
            polish.junctions *= 2;
            in_vain = 0;
        }
    }
    meter_enter(&worker->meter, outer);
    arena_free(beam);
}

/* The size that decides how to polish; 0 where there is to be none. */
static int polish_size(const Worker *worker) {
    return worker->incumbent->options.presolve ? worker->graph->junction_count : 0;
}

static void assist(Arena *arena, void *context) {
    const Assistant *const assistant = context;
    const em_options *const options = &assistant->incumbent->options;
    Worker *const worker = worker_new(arena, assistant->incumbent, assistant->index);
    while (polish_size(worker) > BEYOND_PROOF && !search_stopped(&worker->search)) {
        polish_best(worker, LAST_WINDOW);
        worker->search.seed += MOST_THREADS;
    }
    if (polish_size(worker) > WORTH_POLISHING)
        polish_best(worker, MIDDLE_WINDOW);
    cases_solve(worker_cases(worker, false), backend_of(options, assistant->index));
}

static void *run_assistant(void *context) {
    const char *const failure = arena_run(assist, context);
    if (failure)
        incumbent_fail(((Assistant *)context)->incumbent, failure);
    return NULL;
}

static void join_assistants(void *memory) {
    Assistants *const assistants = memory;
    assistants->incumbent->over = true;
    while (assistants->count > 0)
        pthread_join(assistants->all[--assistants->count].thread, NULL);
}

/* They are joined when the arena frees them, so also after a failure. A thread that cannot be
 * started is done without. */
static Assistants *start_assistants(Arena *arena, Incumbent *incumbent) {
    Assistants *const assistants = arena_own(arena, sizeof *assistants, join_assistants);
    assistants->incumbent = incumbent;
    while (assistants->count + 1 < incumbent->options.threads && !incumbent_stopped(incumbent)) {
        Assistant *const assistant = &assistants->all[assistants->count];
        *assistant = (Assistant){.incumbent = incumbent, .index = assistants->count + 1};
        if (pthread_create(&assistant->thread, NULL, run_assistant, assistant) != 0)
            break;
        assistants->count++;
    }
    return assistants;
}

static void take_turns(Worker *worker, Cases *cases, Sweeper *sweeper) {
    bool finished[BACKEND_COUNT] = {false};
    for (int64_t share = FIRST_SHARE; !search_stopped(&worker->search) && !finished[EM_BACKEND_SAT];
         share *= 2) {
        for (em_backend backend = EM_BACKEND_ILP; backend >= EM_BACKEND_SAT; backend--) {
            meter_allow(&worker->meter, share);
            finished[backend] = finished[backend] || cases_solve(cases, backend);
        }
        sweeper_run(sweeper, 2 * share); /* where it can run at all, it is the likeliest */
    }
    meter_allow(&worker->meter, NO_EFFORT_LIMIT);
}

static void ignore_bound(void *context, int bound) {
    (void)context;
    (void)bound;
}

/* The sweep has no beam until it has the best, so a long one first takes the presolve's beam. */
static void sweep_alone(Worker *worker, Sweeper *sweeper) {
    Search beams_only = worker->search;
    beams_only.bounded = ignore_bound;
    if (worker->incumbent->options.presolve) {
        Arena *const scratch = arena_nest(worker->arena);
        cases_open(scratch, &(CaseSetup){.graph = worker->graph, .search = &beams_only});
        arena_free(scratch);
    }
    sweeper_run(sweeper, NO_EFFORT_LIMIT);
}

Cases *schedule_run(Worker *worker) {
    const em_options *const options = &worker->incumbent->options;
    Sweeper sweeper = sweeper_new(worker);
    sweeper_run(&sweeper, FIRST_SWEEP + SWEEP_PER_JUNCTION * worker->graph->junction_count);
    if (worker->incumbent->over && sweeper.state)
        return NULL;
    if (options->backend == EM_BACKEND_SWEEP) {
        sweep_alone(worker, &sweeper);
        return NULL;
    }
    Cases *const cases = worker_cases(worker, options->certificate && options->presolve &&
                                                  options->encoding == EM_ENCODING_TRAIL);
    Assistants *const assistants = start_assistants(worker->arena, worker->incumbent);
    const int size = polish_size(worker);
    if (size > WORTH_POLISHING && assistants->count == 0)
        polish_best(worker, size > BEYOND_PROOF ? LAST_WINDOW : FIRST_WINDOW);
    if (options->backend == EM_BACKEND_AUTO)
        take_turns(worker, cases, &sweeper);
    else
        cases_solve(cases, options->backend);
    arena_free(assistants);
    return cases;
}
