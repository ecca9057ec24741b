/* Core-guided maximisation (OLL) on one incremental solver.
 *
 * At all times, a beam that beats the cutoff has the strength `softs.bound` less the weights of the
 * soft literals that it makes false. The solver is asked for a beam that makes them all true.
 *
 * If there is none, it names a *core*: softs of which every such beam makes at least one false. The
 * least of their weights is then taken off the bound and off each of them. That is right for a beam
 * that makes just one false. New softs, on a count of the false ones, take the same weight again
 * for the second and each later one, which keeps the equation true.
 *
 * A solution with a stray loop is no beam. Clauses that every beam obeys are added to exclude the
 * loop, and the solver is asked again. So the bound only falls, and is always true. */
#include "solvers/sat/sat.h"

#include "base/heap.h"
#include "encoders/cnf/row_clauses.h"
#include "solvers/sat/elimination.h"
#include "solvers/sat/engine.h"
#include "solvers/sat/sections.h"
#include "solvers/sat/softs.h"

#include <assert.h>
#include <limits.h>

/* A solve that only tries to drop a soft from a core gives up after this many conflicts.
 * Propagation finds nearly every soft that can go, and a longer search costs more than it saves. */
enum { SHRINK_CONFLICTS = 1 };
/* Stray loops are excluded one by one until there have been LEAST_LOOPS, and one more for every
 * NODES_PER_LOOP nodes. Then connectivity is written as clauses (elimination.h). Most boards are
 * solved sooner, and those clauses would only slow them down. */
enum { LEAST_LOOPS = 20, NODES_PER_LOOP = 3 };
/* While the model is being loaded, the search is polled once for this many rows. */
enum { ROWS_PER_POLL = 4096 };
/* The solver's work between two of its polls counts as EFFORT_PER_POLL, and each call also costs a
 * unit of effort for every VARIABLES_PER_EFFORT variables. */
enum { EFFORT_PER_POLL = 40, VARIABLES_PER_EFFORT = 16 };

/* A core whose count has not yet become a soft. That is put off until the solver finds a beam, so
 * that the cores found meanwhile do not include it and stay small. The missing softs could only
 * lower a beam's strength, so the bound stays true. */
typedef struct {
    Totalizer *sum;
    int weight, slice;
} PendingCore;

typedef struct {
    Arena *arena;
    Model *model;
    const Search *search;
    SatEngine *engine;
    Clauses clauses;
    Softs softs;
    Domain *domain;
    DualBound dual; /* of the model's known cores */
    int cutoff;     /* the cutoff under which the domain's variables were last fixed */
    int stratum;    /* only softs at least this heavy are assumed */
    Ints core; /* indices of the softs to assume, and after a refutation, of those that it used */
    Ints literals; /* scratch */
    VECTOR(PendingCore) pending;
    bool *values;   /* by variable: the solver's last solution */
    double *point;  /* the same as numbers, for the model's repair */
    bool loaded;    /* the solver has all the model's rows and the softs */
    int loops_left; /* how many more stray loops are excluded one by one */
    size_t clauses_added;
} SatSearch;

static void add_clause(void *context, const int *literals, int count) {
    SatSearch *const sat = context;
    sat_engine_add(sat->engine, literals, count);
    arena_poll_at(sat->arena, sat->clauses_added++);
}

static void free_engine(void *memory) {
    sat_engine_free(((SatSearch *)memory)->engine);
}

static bool poll_engine(void *context) {
    const Search *const search = ((const SatSearch *)context)->search;
    search->meter->effort += EFFORT_PER_POLL;
    return search_paused(search);
}

/* Solves with the core's softs assumed, all but the one at `skip`. */
static SatOutcome solve_under_core(SatSearch *sat, int skip, int conflict_limit) {
    sat->literals.count = 0;
    for (int i = 0; i < sat->core.count; i++)
        if (i != skip)
            PUSH(sat->arena, sat->literals, sat->softs.all.at[sat->core.at[i]].literal);
    sat->search->meter->effort += sat->clauses.variable_count / VARIABLES_PER_EFFORT;
    meter_count(sat->search->meter, EM_COUNTER_SAT_CALLS, 1);
    const SatOutcome outcome =
        sat_engine_solve(sat->engine, sat->literals.at, sat->literals.count, conflict_limit);
    if (outcome == SAT_OUT_OF_MEMORY)
        arena_fail(sat->arena, OUT_OF_MEMORY);
    return outcome;
}

/* Keeps in the core only the softs that the refutation used. Returns how many of them came before
 * `skip`, which is the new index of the first that came after it. */
static int keep_used_softs(SatSearch *sat, int skip) {
    int kept = 0, before = 0;
    for (int i = 0; i < sat->core.count; i++)
        if (i != skip &&
            sat_engine_failed(sat->engine, sat->softs.all.at[sat->core.at[i]].literal)) {
            sat->core.at[kept++] = sat->core.at[i];
            before += i < skip;
        }
    sat->core.count = kept;
    return before;
}

/* A stray group is a set of nodes that the solution's links join, but not to the root. A beam that
 * uses a link within the group also uses a link that leads into it. Each group gets a variable,
 * which every link within it implies, and which implies one of the links into it. */
static void exclude_strays(SatSearch *sat, const int *group, int count) {
    const Model *const model = sat->model;
    Arena *const scratch = arena_nest(sat->arena);
    Ints *const links_into = NEW(scratch, Ints, count);
    const int first_group_variable = sat->clauses.variable_count + 1;
    sat->clauses.variable_count += count;
    for (int i = 0; i < model->links.count; i++) {
        const Link link = model->links.at[i];
        const int from = group[link.from], to = group[link.to];
        if (from == to && to >= 0)
            clauses_short(&sat->clauses, -(link.variable + 1), first_group_variable + to, 0);
        if (from != to && to >= 0)
            PUSH(scratch, links_into[to], link.variable + 1);
        if (from != to && from >= 0 && link.two_way)
            PUSH(scratch, links_into[from], link.variable + 1);
    }
    for (int i = 0; i < count; i++) {
        PUSH(scratch, links_into[i], -(first_group_variable + i));
        add_clause(sat, links_into[i].at, links_into[i].count);
    }
    arena_free(scratch);
}

/* Reads the solver's solution. If it is a beam, offers it and returns true. Otherwise excludes its
 * stray loops, and offers a beam repaired from it if its gain is above the cutoff. */
static bool use_solution(SatSearch *sat) {
    Model *const model = sat->model;
    for (int v = 0; v < model->variable_count; v++)
        sat->point[v] = sat->values[v] = sat_engine_value(sat->engine, v + 1);
    int strays;
    int *const group = model_strays(sat->arena, model, sat->values, &strays);
    exclude_strays(sat, group, strays);
    meter_count(sat->search->meter, EM_COUNTER_CUTS, strays);
    if (sat->loops_left > 0 && (sat->loops_left -= strays) <= 0)
        eliminate_nodes(&sat->clauses, model, sat->domain);
    arena_free(group);
    if (strays == 0 || (model->repair && model_gain(model, sat->values) > sat->cutoff &&
                        model->repair(model, sat->point, sat->values)))
        search_offer(sat->search, model, sat->values);
    return strays == 0;
}

/* Tries to do without each soft of the core in turn. A smaller core makes a smaller count. */
static void shrink_core(SatSearch *sat) {
    for (int i = 0; i < sat->core.count && sat->core.count > 1 && !search_paused(sat->search);) {
        const SatOutcome outcome = solve_under_core(sat, i, SHRINK_CONFLICTS);
        if (outcome == SAT_SATISFIED)
            use_solution(sat);
        i = outcome == SAT_REFUTED ? keep_used_softs(sat, i) : i + 1;
    }
}

/* Adds the core as a clause, and takes its least weight off the bound and off each of its softs. An
 * empty core means that the clauses alone admit no beam above the cutoff. */
static void lower_bound_by_core(SatSearch *sat) {
    Softs *const softs = &sat->softs;
    int weight = INT_MAX;
    meter_count(sat->search->meter, EM_COUNTER_CORES, 1);
    sat->literals.count = 0;
    for (int i = 0; i < sat->core.count; i++) {
        const Soft *const soft = &softs->all.at[sat->core.at[i]];
        weight = soft->weight < weight ? soft->weight : weight;
        PUSH(sat->arena, sat->literals, -soft->literal);
    }
    add_clause(sat, sat->literals.at, sat->literals.count);
    if (sat->core.count == 0) {
        softs->bound = 0;
        return;
    }
    assert(weight > 0);
    softs->bound -= weight;
    for (int i = 0; i < sat->core.count; i++)
        softs_take_weight(softs, sat->core.at[i], weight);
    if (sat->core.count > 1)
        PUSH(sat->arena, sat->pending,
             (PendingCore){totalizer_new(&sat->clauses, sat->literals.at, sat->literals.count),
                           weight, softs->all.at[sat->core.at[0]].slice});
}

/* Adds a unit clause for each variable that the known cores' bound fixes under the present cutoff.
 * The cutoff never falls, so those clauses stay true. */
static void fix_variables(SatSearch *sat) {
    sat->cutoff = search_cutoff(sat->search);
    sat->literals.count = 0;
    dual_bound_fixings(sat->arena, &sat->dual, sat->model, sat->domain, sat->cutoff,
                       &sat->literals);
    for (int i = 0; i < sat->literals.count; i++) {
        const int fixing = sat->literals.at[i];
        domain_fix(sat->domain, fixing);
        clauses_short(&sat->clauses, (fixing % 2 ? 1 : -1) * (fixing / 2 + 1), 0, 0);
    }
}

/* A beam that makes a soft false is no stronger than the bound less that soft's weight. If that is
 * at most the cutoff, the soft is hardened: it becomes a clause. Of the others, those that are
 * heavy enough for the stratum are put into `core`, to be assumed. They go in order along the
 * board, so that a core's softs lie near each other, and so do those under each node of its count.
 */
static void harden_and_choose_softs(SatSearch *sat) {
    Heap chosen = {0};
    for (int i = 0; i < sat->softs.all.count; i++) {
        Soft *const soft = &sat->softs.all.at[i];
        if (soft->weight >= sat->softs.bound - sat->cutoff) {
            clauses_short(&sat->clauses, soft->literal, 0, 0);
            soft->weight = 0;
        }
        if (soft->weight >= sat->stratum)
            PUSH(sat->arena, chosen, (Keyed){soft->slice, i});
    }
    sort_keyed(chosen.at, chosen.count);
    sat->core.count = 0;
    for (int i = 0; i < chosen.count; i++)
        PUSH(sat->arena, sat->core, chosen.at[i].item);
    arena_free(chosen.at);
}

/* After a beam that makes all the assumed softs true, more softs must be assumed. These are the
 * pending cores' counts if there are any. Otherwise the stratum is lowered to just over half the
 * greatest weight below it. Returns false if every soft was assumed already. */
static bool assume_more_softs(SatSearch *sat) {
    const bool had_pending = sat->pending.count > 0;
    for (int i = 0; i < sat->pending.count; i++) {
        const PendingCore core = sat->pending.at[i];
        softs_add_sum(&sat->softs, core.sum, 2, 1, core.weight, core.slice);
    }
    sat->pending.count = 0;
    if (had_pending)
        return true;
    int next = 0;
    for (int i = 0; i < sat->softs.all.count; i++) {
        const int weight = sat->softs.all.at[i].weight;
        next = weight < sat->stratum && weight > next ? weight : next;
    }
    sat->stratum = next / 2 + 1;
    return next > 0;
}

bool sat_run(void *state) {
    SatSearch *const sat = state;
    const Search *const search = sat->search;
    for (;;) {
        if (sat->loaded && search_cutoff(search) > sat->cutoff)
            fix_variables(sat);
        search_bound_above_cutoff(search, sat->softs.bound);
        if (sat->softs.bound <= search_cutoff(search))
            return true;
        if (!sat->loaded || search_paused(search))
            return false;
        harden_and_choose_softs(sat);
        const SatOutcome outcome = solve_under_core(sat, -1, -1);
        if (outcome == SAT_REFUTED) {
            keep_used_softs(sat, -1);
            shrink_core(sat);
            lower_bound_by_core(sat);
        } else if (outcome == SAT_SATISFIED && use_solution(sat) && !assume_more_softs(sat) &&
                   search_cutoff(search) < sat->softs.bound) {
            arena_fail(sat->arena, "a beam that makes every soft true falls short of the bound");
        }
    }
}

/* Makes the solver, and gives it the fixings, the model's own rows, the sections and the softs. If
 * the search stops meanwhile, or the fixings leave no beam, `loaded` stays false. */
static void load_model(SatSearch *sat) {
    Model *const model = sat->model;
    sat->engine = sat_engine_new((unsigned)sat->search->seed, poll_engine, sat);
    if (!sat->engine)
        arena_fail(sat->arena, OUT_OF_MEMORY);
    for (int v = 0; v < model->variable_count; v++)
        if (sat->domain[v] == ZERO)
            clauses_short(&sat->clauses, -(v + 1), 0, 0);
    fix_variables(sat);
    dual_bound_compute(&sat->dual, model, sat->domain, &model->cores);
    if (sat->dual.empty) { /* another search has raised the cutoff meanwhile */
        sat->softs.bound = 0;
        return;
    }
    for (int row = 0; row < model->own_rows; row++) {
        if (row % ROWS_PER_POLL == 0 && search_stopped(sat->search))
            return;
        clauses_row(&sat->clauses, model->rows, row, sat->domain);
    }
    write_sections(&sat->clauses, model, sat->domain);
    sat->softs = softs_new(&sat->clauses, model, sat->domain, &sat->dual);
    assume_more_softs(sat);
    sat->loaded = true;
}

void *sat_open(Arena *arena, const Task *task) {
    Model *const model = task->model;
    SatSearch *const sat = arena_own(arena, sizeof *sat, free_engine);
    *sat = (SatSearch){.arena = arena,
                       .model = model,
                       .search = task->search,
                       .clauses = {.arena = arena,
                                   .variable_count = model->variable_count,
                                   .add = add_clause,
                                   .context = sat},
                       .domain = domain_new(arena, model),
                       .dual = dual_bound_new(arena, model),
                       .stratum = INT_MAX,
                       .loops_left = LEAST_LOOPS + model->node_count / NODES_PER_LOOP,
                       .values = NEW(arena, bool, model->variable_count),
                       .point = NEW(arena, double, model->variable_count)};
    dual_bound_compute(&sat->dual, model, sat->domain, &model->cores);
    sat->softs.bound = dual_bound_strength(&sat->dual, model, sat->domain);
    task->search->bounded(task->search->context, sat->softs.bound);
    if (sat->softs.bound > search_cutoff(task->search))
        load_model(sat);
    return sat;
}
