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
 * Every clause holds for every beam above the cutoff, so the bound only falls, and is always true.
 *
 * A tight limit on mirrors would need very many cores. There a linear search does most of the
 * work: the same solver is asked for any beam above the cutoff, until there is none or the gap is
 * small. */
#include "solvers/sat/sat.h"

#include "base/heap.h"
#include "encoders/cnf/losses.h"
#include "solvers/sat/beams.h"
#include "solvers/sat/softs.h"

#include <assert.h>
#include <limits.h>

/* A solve that only tries to drop a soft from a core gives up after this many conflicts.
 * Propagation finds nearly every soft that can go, and a longer search costs more than it saves. */
enum { SHRINK_CONFLICTS = 1 };
/* After a core, the softs are assumed from this many slices before it (see first_slice). */
enum { SLICES_BEFORE_CORE = 3 };
/* The linear search runs while the cutoff is below this part of the bound. */
static const double LINEAR_BELOW = 0.6;
/* Meanwhile it gets LINEAR_SHARES times the effort of the cores, and each call of either gives up
 * after TURN_CONFLICTS conflicts, so that the other gets its turn. */
enum { LINEAR_SHARES = 4, TURN_CONFLICTS = 2000 };

/* A core whose count has not yet become a soft. That is put off until the solver finds a beam, so
 * that the cores found meanwhile do not include it and stay small. The missing softs could only
 * lower a beam's strength, so the bound stays true. */
typedef struct {
    Totalizer *sum;
    int weight, slice;
} PendingCore;

typedef struct {
    Arena *arena;
    Model *input_model;
    const Model *model; /* that or, if it has one, its shape */
    const Search *search;
    BeamSolver *solver; /* NULL until there is something to search */
    Clauses *clauses;   /* the solver's */
    Softs softs;
    Domain *domain;  /* once there is a solver, that of its shape's literals */
    DualBound dual;  /* of the model's known cores */
    int cutoff;      /* the cutoff under which the domain's variables were last fixed */
    int first_slice; /* where the order of the assumed softs starts */
    int stratum;     /* only softs at least this heavy are assumed */
    Ints core; /* indices of the softs to assume, and after a refutation, of those that it used */
    Ints literals; /* scratch */
    VECTOR(PendingCore) pending;
    Losses losses;       /* for the linear search; all zero until that begins */
    int required;        /* the strength that it has last asked for */
    int64_t core_credit; /* its effort so far, less LINEAR_SHARES times that of the cores */
    bool loaded;         /* the solver has all the model's rows and the softs */
} SatSearch;

/* Solves with the core's softs assumed, all but the one at `skip`. */
static SatOutcome solve_under_core(SatSearch *sat, int skip, int conflict_limit) {
    sat->literals.count = 0;
    for (int i = 0; i < sat->core.count; i++)
        if (i != skip)
            PUSH(sat->arena, sat->literals, sat->softs.all.at[sat->core.at[i]].literal);
    return beam_solver_solve(sat->solver, &sat->literals, conflict_limit);
}

/* Keeps in the core only the softs that the refutation used. Returns how many of them came before
 * `skip`, which is the new index of the first that came after it. */
static int keep_used_softs(SatSearch *sat, int skip) {
    int kept = 0, before = 0;
    for (int i = 0; i < sat->core.count; i++)
        if (i != skip &&
            sat_engine_failed(sat->solver->engine, sat->softs.all.at[sat->core.at[i]].literal)) {
            sat->core.at[kept++] = sat->core.at[i];
            before += i < skip;
        }
    sat->core.count = kept;
    return before;
}

/* Tries to do without each soft of the core in turn. A smaller core makes a smaller count. */
static void shrink_core(SatSearch *sat) {
    for (int i = 0; i < sat->core.count && sat->core.count > 1 && !search_paused(sat->search);) {
        const SatOutcome outcome = solve_under_core(sat, i, SHRINK_CONFLICTS);
        if (outcome == SAT_SATISFIED)
            beam_solver_use_solution(sat->solver);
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
    sat->clauses->add(sat->solver, sat->literals.at, sat->literals.count);
    if (sat->core.count == 0) {
        softs->bound = 0;
        return;
    }
    assert(weight > 0);
    sat->first_slice = softs->all.at[sat->core.at[0]].slice - SLICES_BEFORE_CORE;
    softs->bound -= weight;
    for (int i = 0; i < sat->core.count; i++)
        softs_take_weight(softs, sat->core.at[i], weight);
    if (sat->core.count > 1)
        PUSH(sat->arena, sat->pending,
             (PendingCore){totalizer_new(sat->clauses, sat->literals.at, sat->literals.count),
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
        const int literal = sat->solver->shape.of[fixing / 2];
        clauses_short(sat->clauses, fixing % 2 ? literal : -literal, 0, 0);
    }
}

/* A beam that makes a soft false is no stronger than the bound less that soft's weight. If that is
 * at most the cutoff, the soft is hardened: it becomes a clause. Of the others, those that are
 * heavy enough for the stratum are put into `core`, to be assumed. They go in order along the
 * board, so that a core's softs lie near each other, and so do those under each node of its count.
 * The order starts just before the last core and wraps round, since the next is likely to lie there
 * too, and the solver then finds it without first working along the whole board. The
 * cast to unsigned is what puts the earlier slices last. */
static void harden_and_choose_softs(SatSearch *sat) {
    KeyedList chosen = {0};
    for (int i = 0; i < sat->softs.all.count; i++) {
        Soft *const soft = &sat->softs.all.at[i];
        if (soft->weight >= sat->softs.bound - sat->cutoff) {
            clauses_short(sat->clauses, soft->literal, 0, 0);
            soft->weight = 0;
        }
        if (soft->weight >= sat->stratum)
            PUSH(sat->arena, chosen, (Keyed){(uint32_t)(soft->slice - sat->first_slice), i});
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

/* Asks for a beam that makes the chosen softs true, and lowers the bound if there is none. */
static void ask_for_core(SatSearch *sat, int conflict_limit) {
    harden_and_choose_softs(sat);
    const SatOutcome outcome = solve_under_core(sat, -1, conflict_limit);
    if (outcome == SAT_REFUTED) {
        keep_used_softs(sat, -1);
        shrink_core(sat);
        lower_bound_by_core(sat);
    } else if (outcome == SAT_SATISFIED && beam_solver_use_solution(sat->solver) &&
               !assume_more_softs(sat) && search_cutoff(sat->search) < sat->softs.bound) {
        arena_fail(sat->arena, "a beam that makes every soft true falls short of the bound");
    }
}

static bool suits_linear_search(const SatSearch *sat) {
    return sat->solver->model->limits_mirrors && sat->cutoff < LINEAR_BELOW * sat->softs.bound &&
           losses_are_few(sat->model);
}

/* Asks for any beam above the cutoff. The cutoff never falls, so that can be said by clauses. */
static void ask_for_stronger_beam(SatSearch *sat) {
    if (!sat->losses.inner)
        sat->losses = losses_new(sat->clauses, &sat->solver->shape);
    if (sat->required <= sat->cutoff) {
        sat->required = sat->cutoff + 1;
        losses_require(sat->clauses, &sat->losses, sat->required);
    }
    const SatOutcome outcome = beam_solver_solve(sat->solver, &(Ints){0}, TURN_CONFLICTS);
    if (outcome == SAT_REFUTED)
        sat->softs.bound = 0;
    else if (outcome == SAT_SATISFIED && beam_solver_use_solution(sat->solver) &&
             search_cutoff(sat->search) < sat->required)
        arena_fail(sat->arena, "a beam falls short of the strength that was required");
}

/* The linear search lowers the bound only when it ends, so the cores get a share of the effort. */
static void ask_for_core_or_beam(SatSearch *sat) {
    const Meter *const meter = sat->search->meter;
    const int64_t before = meter->effort;
    if (sat->core_credit > 0) {
        ask_for_core(sat, TURN_CONFLICTS);
        sat->core_credit -= (meter->effort - before) * LINEAR_SHARES;
    } else {
        ask_for_stronger_beam(sat);
        sat->core_credit += meter->effort - before;
    }
}

/* Makes the solver, and gives it the fixings, the rows and the softs. If the search stops
 * meanwhile, or the fixings leave no beam, `loaded` stays false. */
static void load_model(SatSearch *sat) {
    sat->solver = beam_solver_new(sat->arena, sat->input_model, sat->search);
    sat->clauses = &sat->solver->clauses;
    sat->domain = sat->solver->shape.domain;
    fix_variables(sat);
    dual_bound_compute(&sat->dual, sat->model, sat->domain, &sat->model->cores);
    if (sat->dual.empty) {
        sat->softs.bound = 0;
    } else if (beam_solver_load(sat->solver)) {
        sat->softs = softs_new(sat->clauses, &sat->solver->shape, &sat->dual);
        assume_more_softs(sat);
        sat->loaded = true;
    }
}

bool sat_run(void *state) {
    SatSearch *const sat = state;
    const Search *const search = sat->search;
    if (!sat->solver && sat->softs.bound > search_cutoff(search))
        load_model(sat);
    assert(sat->solver || !sat->loaded);
    for (;;) {
        if (sat->loaded && search_cutoff(search) > sat->cutoff)
            fix_variables(sat);
        search_bound_above_cutoff(search, sat->softs.bound);
        if (sat->softs.bound <= search_cutoff(search))
            return true;
        if (!sat->loaded || search_paused(search))
            return false;
        if (suits_linear_search(sat))
            ask_for_core_or_beam(sat);
        else
            ask_for_core(sat, -1);
    }
}

void *sat_open(Arena *arena, const BackendInput *input) {
    const Model *const model = input->model->shape ? input->model->shape : input->model;
    SatSearch *const sat = NEW(arena, SatSearch, 1);
    *sat = (SatSearch){.arena = arena,
                       .input_model = input->model,
                       .model = model,
                       .search = input->search,
                       .domain = domain_new(arena, model),
                       .dual = dual_bound_new(arena, model),
                       .stratum = INT_MAX};
    dual_bound_compute(&sat->dual, model, sat->domain, &model->cores);
    sat->softs.bound = dual_bound_strength(&sat->dual, model, sat->domain);
    input->search->bounded(input->search->context, sat->softs.bound);
    return sat;
}
