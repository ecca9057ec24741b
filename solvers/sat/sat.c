#include "solvers/sat/sat.h"

#include "base/heap.h"
#include "solvers/sat/engine.h"
#include "solvers/sat/softs.h"

#include <limits.h>

enum { SHRINK_CONFLICTS = 100 };

/* A core whose count has not yet become a soft. Holding it back keeps later cores apart from it. */
typedef struct {
    Totalizer *sum;
    int weight;
} Pending;

typedef struct {
    Arena *arena;
    Model *model;
    const Search *search;
    SatEngine *engine;
    Clauses clauses;
    Softs softs;
    Domain *domain;
    Appraisal appraisal; /* of the known cores */
    int floor;           /* the one that the domain reflects */
    int stratum;         /* only softs at least this heavy are assumed */
    Ints core, literals; /* core: indices of softs */
    VECTOR(Pending) pending;
    bool *values;
    double *point;
    int solves;
} Loop;

static void add_clause(void *context, const int *literals, int count) {
    sat_engine_add(((Loop *)context)->engine, literals, count);
}

static void free_engine(void *memory) {
    sat_engine_free(((Loop *)memory)->engine);
}

static bool stopped(const Loop *loop) {
    return loop->search->stopped(loop->search->context) ||
           (loop->search->effort && loop->solves > loop->search->effort);
}

/* Solves with the core's softs assumed, all but the one at `skip`. */
static SatOutcome solve(Loop *loop, int skip, int conflict_limit) {
    loop->literals.count = 0;
    for (int i = 0; i < loop->core.count; i++)
        if (i != skip)
            PUSH(loop->arena, loop->literals, loop->softs.all.at[loop->core.at[i]].literal);
    loop->solves++;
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
static bool harvest(Loop *loop) {
    Model *const model = loop->model;
    for (int v = 0; v < model->variable_count; v++)
        loop->point[v] = loop->values[v] = sat_engine_value(loop->engine, v + 1);
    int strays;
    int *const group = model_strays(loop->arena, model, loop->values, &strays);
    cut_strays(loop, group, strays);
    arena_free(group);
    if (strays == 0 || (model->repair && model_gain(model, loop->values) > loop->floor &&
                        model->repair(model, loop->point, loop->values)))
        search_offer(loop->search, model, loop->values);
    return strays == 0;
}

static void shrink_core(Loop *loop) {
    for (int i = 0; i < loop->core.count && loop->core.count > 1 && !stopped(loop);) {
        const SatOutcome outcome = solve(loop, i, SHRINK_CONFLICTS);
        if (outcome == SAT_SATISFIED)
            harvest(loop);
        i = outcome == SAT_REFUTED ? keep_failed(loop, i) : i + 1;
    }
}

static void pay_for_core(Loop *loop) {
    Softs *const softs = &loop->softs;
    int weight = INT_MAX;
    loop->literals.count = 0;
    for (int i = 0; i < loop->core.count; i++) {
        const Soft *const soft = &softs->all.at[loop->core.at[i]];
        weight = soft->weight < weight ? soft->weight : weight;
        PUSH(loop->arena, loop->literals, -soft->literal);
    }
    add_clause(loop, loop->literals.at, loop->literals.count);
    if (loop->core.count == 0) {
        softs->ceiling = 0;
        return;
    }
    softs->ceiling -= weight;
    for (int i = 0; i < loop->core.count; i++)
        softs_spend(softs, loop->core.at[i], weight);
    if (loop->core.count > 1)
        PUSH(loop->arena, loop->pending,
             (Pending){totalizer_new(&loop->clauses, loop->literals.at, loop->literals.count),
                       weight});
}

/* Fixes what the known cores rule out under the floor. */
static void narrow(Loop *loop) {
    loop->floor = loop->search->floor(loop->search->context);
    loop->literals.count = 0;
    appraisal_fixings(loop->arena, &loop->appraisal, loop->model, loop->domain, loop->floor,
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
        if (soft->weight >= loop->softs.ceiling - loop->floor) {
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

static void run(Loop *loop) {
    const Search *const search = loop->search;
    demand_more(loop);
    for (;;) {
        if (search->floor(search->context) > loop->floor)
            narrow(loop);
        search->bounded(search->context, loop->softs.ceiling);
        if (loop->softs.ceiling <= loop->floor || stopped(loop))
            return;
        gather(loop);
        const SatOutcome outcome = solve(loop, -1, search->effort ? 10 * search->effort : -1);
        if (outcome == SAT_REFUTED) {
            keep_failed(loop, -1);
            shrink_core(loop);
            pay_for_core(loop);
        } else if (outcome == SAT_UNDECIDED) {
            return;
        } else if (harvest(loop) && !demand_more(loop) &&
                   search->floor(search->context) < loop->softs.ceiling) {
            arena_fail(loop->arena, "a beam that pays for no soft falls short of the ceiling");
        }
    }
}

static void load(Loop *loop) {
    Model *const model = loop->model;
    loop->engine =
        sat_engine_new((unsigned)loop->search->seed, loop->search->stopped, loop->search->context);
    if (!loop->engine)
        arena_fail(loop->arena, OUT_OF_MEMORY);
    for (int v = 0; v < model->variable_count; v++)
        if (loop->domain[v] == ZERO)
            clauses_short(&loop->clauses, -(v + 1), 0, 0);
    narrow(loop);
    appraise(&loop->appraisal, model, loop->domain, &model->cores);
    if (loop->appraisal.empty) { /* another search has raised the floor meanwhile */
        loop->search->bounded(loop->search->context, 0);
        return;
    }
    for (int row = 0; row < model->own_rows; row++) {
        if (row % 4096 == 0 && stopped(loop))
            return;
        clauses_row(&loop->clauses, model->rows, row, loop->domain);
    }
    loop->softs = softs_new(&loop->clauses, model, loop->domain, &loop->appraisal);
    run(loop);
}

void sat_solve(Arena *arena, Model *model, const Search *search) {
    Arena *const own = arena_nest(arena);
    Loop *const loop = arena_own(own, sizeof *loop, free_engine);
    *loop = (Loop){.arena = own,
                   .model = model,
                   .search = search,
                   .clauses = {.arena = own,
                               .variable_count = model->variable_count,
                               .add = add_clause,
                               .context = loop},
                   .domain = domain_new(own, model),
                   .appraisal = appraisal_new(own, model),
                   .stratum = INT_MAX,
                   .values = NEW(own, bool, model->variable_count),
                   .point = NEW(own, double, model->variable_count)};
    appraise(&loop->appraisal, model, loop->domain, &model->cores);
    const int bound = appraisal_bound(&loop->appraisal, model, loop->domain);
    search->bounded(search->context, bound);
    if (bound > search->floor(search->context))
        load(loop);
    arena_free(own);
}
