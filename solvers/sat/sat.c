/* Core-guided maximisation (OLL) on one incremental solver.
 *
 * At all times, a beam that beats the cutoff has the strength `softs.bound` less the weights of the
 * soft literals that it makes false. The solver is asked for a beam that makes them all true. If
 * there is none, it names a core: softs of which every beam makes one false. The least of their
 * weights then comes off the bound, and a count of the false ones charges for the second and later,
 * which keeps the equation true. If it finds values with stray loops, clauses that every beam obeys
 * cut them off. So the bound only falls, and is always true. */
#include "solvers/sat/sat.h"

#include "base/heap.h"
#include "solvers/sat/elimination.h"
#include "solvers/sat/engine.h"
#include "solvers/sat/softs.h"

#include <assert.h>
#include <limits.h>

/* A solve that only tries to drop a soft from a core gives up after this many conflicts. */
enum { SHRINK_CONFLICTS = 100 };
/* Connectivity is written out once this many loops have been cut, and one more for every so many
 * nodes. Most boards need fewer, and would only pay for its clauses. */
enum { LEAST_LOOPS = 20, NODES_PER_LOOP = 3 };
enum { ROWS_PER_POLL = 4096 };
/* The effort of the solver's work between two polls, and the variables that a call costs a unit
 * for. */
enum { EFFORT_PER_POLL = 40, VARIABLES_PER_EFFORT = 16 };

/* A core whose count has not yet become a soft. Holding it back keeps later cores apart from it. */
typedef struct {
    Totalizer *sum;
    int weight;
} HeldCore;

typedef struct {
    Arena *arena;
    Model *model;
    const Search *search;
    SatEngine *engine;
    Clauses clauses;
    Softs softs;
    Domain *domain;
    DualBound dual;      /* of the known cores */
    int cutoff;          /* the one that the domain reflects */
    int stratum;         /* only softs at least this heavy are assumed */
    Ints core, literals; /* core: indices of softs */
    VECTOR(HeldCore) pending;
    bool *values;
    double *point;
    bool loaded;
    int loops_left; /* to be cut one by one, before connectivity is written out */
} Loop;

static void add_clause(void *context, const int *literals, int count) {
    sat_engine_add(((Loop *)context)->engine, literals, count);
}

static void free_engine(void *memory) {
    sat_engine_free(((Loop *)memory)->engine);
}

static bool poll_engine(void *context) {
    const Search *const search = ((const Loop *)context)->search;
    search->meter->effort += EFFORT_PER_POLL;
    return search_paused(search);
}

/* Solves with the core's softs assumed, all but the one at `skip`. */
static SatOutcome solve(Loop *loop, int skip, int conflict_limit) {
    loop->literals.count = 0;
    for (int i = 0; i < loop->core.count; i++)
        if (i != skip)
            PUSH(loop->arena, loop->literals, loop->softs.all.at[loop->core.at[i]].literal);
    loop->search->meter->effort += loop->clauses.variable_count / VARIABLES_PER_EFFORT;
    meter_count(loop->search->meter, EM_COUNTER_SAT_CALLS, 1);
    const SatOutcome outcome =
        sat_engine_solve(loop->engine, loop->literals.at, loop->literals.count, conflict_limit);
    if (outcome == SAT_OUT_OF_MEMORY)
        arena_fail(loop->arena, OUT_OF_MEMORY);
    return outcome;
}

/* Keeps the softs that the refutation used; returns how many of them came before `skip`. */
static int keep_failed(Loop *loop, int skip) {
    int kept = 0, before = 0;
    for (int i = 0; i < loop->core.count; i++)
        if (i != skip &&
            sat_engine_failed(loop->engine, loop->softs.all.at[loop->core.at[i]].literal)) {
            loop->core.at[kept++] = loop->core.at[i];
            before += i < skip;
        }
    loop->core.count = kept;
    return before;
}

/* A link within a stray group can be used only if some link into the group is. */
static void cut_strays(Loop *loop, const int *group, int count) {
    const Model *const model = loop->model;
    Arena *const scratch = arena_nest(loop->arena);
    Ints *const feeds = NEW(scratch, Ints, count);
    const int first_fed = loop->clauses.variable_count + 1;
    loop->clauses.variable_count += count;
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        const int from = group[link.from], to = group[link.to];
        if (from == to && to >= 0)
            clauses_short(&loop->clauses, -(link.variable + 1), first_fed + to, 0);
        if (from != to && to >= 0)
            PUSH(scratch, feeds[to], link.variable + 1);
        if (from != to && from >= 0 && link.two_way)
            PUSH(scratch, feeds[from], link.variable + 1);
    }
    for (int i = 0; i < count; i++) {
        PUSH(scratch, feeds[i], -(first_fed + i));
        add_clause(loop, feeds[i].at, feeds[i].count);
    }
    arena_free(scratch);
}

/* Makes what it can of the engine's model; returns whether that was a beam as it stood. */
static bool take_model(Loop *loop) {
    Model *const model = loop->model;
    for (int v = 0; v < model->variable_count; v++)
        loop->point[v] = loop->values[v] = sat_engine_value(loop->engine, v + 1);
    int strays;
    int *const group = model_strays(loop->arena, model, loop->values, &strays);
    cut_strays(loop, group, strays);
    meter_count(loop->search->meter, EM_COUNTER_CUTS, strays);
    if (loop->loops_left > 0 && (loop->loops_left -= strays) <= 0)
        eliminate_nodes(&loop->clauses, model, loop->domain);
    arena_free(group);
    if (strays == 0 || (model->repair && model_gain(model, loop->values) > loop->cutoff &&
                        model->repair(model, loop->point, loop->values)))
        search_offer(loop->search, model, loop->values);
    return strays == 0;
}

static void shrink_core(Loop *loop) {
    for (int i = 0; i < loop->core.count && loop->core.count > 1 && !search_paused(loop->search);) {
        const SatOutcome outcome = solve(loop, i, SHRINK_CONFLICTS);
        if (outcome == SAT_SATISFIED)
            take_model(loop);
        i = outcome == SAT_REFUTED ? keep_failed(loop, i) : i + 1;
    }
}

static void pay_for_core(Loop *loop) {
    Softs *const softs = &loop->softs;
    int weight = INT_MAX;
    meter_count(loop->search->meter, EM_COUNTER_CORES, 1);
    loop->literals.count = 0;
    for (int i = 0; i < loop->core.count; i++) {
        const Soft *const soft = &softs->all.at[loop->core.at[i]];
        weight = soft->weight < weight ? soft->weight : weight;
        PUSH(loop->arena, loop->literals, -soft->literal);
    }
    add_clause(loop, loop->literals.at, loop->literals.count);
    if (loop->core.count == 0) {
        softs->bound = 0;
        return;
    }
    assert(weight > 0);
    softs->bound -= weight;
    for (int i = 0; i < loop->core.count; i++)
        softs_spend(softs, loop->core.at[i], weight);
    if (loop->core.count > 1)
        PUSH(loop->arena, loop->pending,
             (HeldCore){totalizer_new(&loop->clauses, loop->literals.at, loop->literals.count),
                        weight});
}

/* Fixes what the known cores rule out under the cutoff. */
static void narrow(Loop *loop) {
    loop->cutoff = search_cutoff(loop->search);
    loop->literals.count = 0;
    dual_bound_fixings(loop->arena, &loop->dual, loop->model, loop->domain, loop->cutoff,
                       &loop->literals);
    for (int i = 0; i < loop->literals.count; i++) {
        const int fixing = loop->literals.at[i];
        domain_fix(loop->domain, fixing);
        clauses_short(&loop->clauses, (fixing % 2 ? 1 : -1) * (fixing / 2 + 1), 0, 0);
    }
}

/* Puts the stratum's softs into `core`, and makes hard those that a better beam cannot afford. */
static void gather(Loop *loop) {
    loop->core.count = 0;
    for (int i = 0; i < loop->softs.all.count; i++) {
        Soft *const soft = &loop->softs.all.at[i];
        if (soft->weight >= loop->softs.bound - loop->cutoff) {
            clauses_short(&loop->clauses, soft->literal, 0, 0);
            soft->weight = 0;
        }
        if (soft->weight >= loop->stratum)
            PUSH(loop->arena, loop->core, i);
    }
}

/* After a beam that meets all assumptions, asks for more; false if there is nothing more to ask. */
static bool demand_more(Loop *loop) {
    const bool had_pending = loop->pending.count > 0;
    for (int i = 0; i < loop->pending.count; i++)
        softs_add_sum(&loop->softs, loop->pending.at[i].sum, 2, 1, loop->pending.at[i].weight);
    loop->pending.count = 0;
    if (had_pending)
        return true;
    int next = 0;
    for (int i = 0; i < loop->softs.all.count; i++) {
        const int weight = loop->softs.all.at[i].weight;
        next = weight < loop->stratum && weight > next ? weight : next;
    }
    loop->stratum = next / 2 + 1;
    return next > 0;
}

bool sat_run(void *state) {
    Loop *const loop = state;
    const Search *const search = loop->search;
    for (;;) {
        if (loop->loaded && search_cutoff(search) > loop->cutoff)
            narrow(loop);
        search_bound_above_cutoff(search, loop->softs.bound);
        if (loop->softs.bound <= search_cutoff(search))
            return true;
        if (!loop->loaded || search_paused(search))
            return false;
        gather(loop);
        const SatOutcome outcome = solve(loop, -1, -1);
        if (outcome == SAT_REFUTED) {
            keep_failed(loop, -1);
            shrink_core(loop);
            pay_for_core(loop);
        } else if (outcome == SAT_SATISFIED && take_model(loop) && !demand_more(loop) &&
                   search_cutoff(search) < loop->softs.bound) {
            arena_fail(loop->arena, "a beam that pays for no soft falls short of the bound");
        }
    }
}

static void load(Loop *loop) {
    Model *const model = loop->model;
    loop->engine = sat_engine_new((unsigned)loop->search->seed, poll_engine, loop);
    if (!loop->engine)
        arena_fail(loop->arena, OUT_OF_MEMORY);
    for (int v = 0; v < model->variable_count; v++)
        if (loop->domain[v] == ZERO)
            clauses_short(&loop->clauses, -(v + 1), 0, 0);
    narrow(loop);
    dual_bound_compute(&loop->dual, model, loop->domain, &model->cores);
    if (loop->dual.empty) { /* another search has raised the cutoff meanwhile */
        loop->softs.bound = 0;
        return;
    }
    for (int row = 0; row < model->own_rows; row++) {
        if (row % ROWS_PER_POLL == 0 && search_stopped(loop->search))
            return;
        clauses_row(&loop->clauses, model->rows, row, loop->domain);
    }
    loop->softs = softs_new(&loop->clauses, model, loop->domain, &loop->dual);
    demand_more(loop);
    loop->loaded = true;
}

void *sat_open(Arena *arena, const Task *task) {
    Model *const model = task->model;
    Loop *const loop = arena_own(arena, sizeof *loop, free_engine);
    *loop = (Loop){.arena = arena,
                   .model = model,
                   .search = task->search,
                   .clauses = {.arena = arena,
                               .variable_count = model->variable_count,
                               .add = add_clause,
                               .context = loop},
                   .domain = domain_new(arena, model),
                   .dual = dual_bound_new(arena, model),
                   .stratum = INT_MAX,
                   .loops_left = LEAST_LOOPS + model->node_count / NODES_PER_LOOP,
                   .values = NEW(arena, bool, model->variable_count),
                   .point = NEW(arena, double, model->variable_count)};
    dual_bound_compute(&loop->dual, model, loop->domain, &model->cores);
    loop->softs.bound = dual_bound_strength(&loop->dual, model, loop->domain);
    task->search->bounded(task->search->context, loop->softs.bound);
    if (loop->softs.bound > search_cutoff(task->search))
        load(loop);
    return loop;
}
