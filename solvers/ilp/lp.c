#include "solvers/ilp/lp.h"

#include "base/random.h"

#include <math.h>

/* Each variable's noise (see add_noise) is below 1 / (variables + NOISE_DAMPING). So all of it adds
 * up to less than 1, and to much less on a small model. */
enum { NOISE_DAMPING = 100 };
/* A solve gives up when the simplex has failed this many times. */
enum { MOST_FAILURES = 3 };
/* A solve turns to careful parts once so many in a row have not lowered the value by LEAST_FALL. */
enum { MOST_PARTS_IN_VAIN = 30 };
static const double LEAST_FALL = 1e-7;

/* How a solve has gone so far. One that has paused goes on with this, unless the domain changes. */
typedef struct {
    double least_value;
    int parts_in_vain, failures;
    bool careful;
} SolveHistory;

static const SolveHistory NO_HISTORY = {.least_value = INFINITY};

struct Lp {
    Basis *basis;
    LpPart part;
    GlpkSession *glpk;
    uint64_t seed;
    bool *rewarded; /* by variable: the value that its noise rewards */
    SolveHistory history;
};

/* Most gains are equal, which stalls the simplex and lets the point wander between cuts. So a small
 * random *noise* rewards one value of each variable: noise * x for the value 1, and noise * (1 - x)
 * for 0. Neither is negative, so the noise never brings the value below a cutoff. With a `sign` of
 * -1, this takes the noise away again. */
static void add_noise(const Lp *lp, int variable, int sign) {
    Column *const column = &lp->basis->columns[variable];
    const double noise = sign * random_unit(&(Random){lp->seed + (uint64_t)variable}) /
                         (lp->basis->model->variable_count + NOISE_DAMPING);
    column->reduced += lp->rewarded[variable] ? noise : -noise;
    lp->basis->value += noise * (lp->rewarded[variable] ? column->value : 1 - column->value);
}

Lp *lp_new(Arena *arena, const Model *model, const Domain *root_domain, const Search *search) {
    Lp *const lp = NEW(arena, Lp, 1);
    Basis *const basis = basis_new(arena, model, root_domain);
    *lp = (Lp){basis,
               part_new(basis),
               glpk_open(arena, search),
               random_next(&(Random){search->seed}),
               NEW(arena, bool, model->variable_count),
               NO_HISTORY};
    for (int v = 0; v < model->variable_count; v++) {
        basis->columns[v].reduced = model->gain[v];
        lp->rewarded[v] = model->gain[v] == 0;
        add_noise(lp, v, 1);
    }
    return lp;
}

void lp_guide(Lp *lp, const bool *guide) {
    for (int v = 0; v < lp->basis->model->variable_count; v++)
        if (guide[v] != lp->rewarded[v]) {
            add_noise(lp, v, -1);
            lp->rewarded[v] = guide[v];
            add_noise(lp, v, 1);
            basis_review(lp->basis, v);
        }
}

bool lp_add_row(Lp *lp, int row) {
    basis_add_row(lp->basis, row);
    return lp->basis->rows.at[row].excess > VIOLATED;
}

bool lp_is_idle(const Lp *lp, int row, int solves) {
    const RowState *const state = &lp->basis->rows.at[row];
    return !state->is_tight && lp->basis->solves - state->last_solve > solves;
}

void lp_remove_rows(Lp *lp, const Ints *rows) {
    basis_remove_rows(lp->basis, rows);
}

static void set_domain(Lp *lp, const Domain *domain) {
    for (int v = 0; v < lp->basis->model->variable_count; v++)
        if (domain[v] != lp->basis->columns[v].domain) {
            lp->basis->columns[v].domain = domain[v];
            basis_review(lp->basis, v);
            lp->history = NO_HISTORY;
        }
}

/* Notes how a part has ended, and returns whether the solve must go on. A part that has failed is
 * solved again from loose rows, and one that is infeasible without some of its variables is solved
 * again with them. */
static bool goes_on_after(Lp *lp, LpOutcome outcome) {
    SolveHistory *const history = &lp->history;
    const bool has_fallen = lp->basis->value < history->least_value - LEAST_FALL;
    const bool is_doubtful =
        outcome == LP_INFEASIBLE && lp->part.columns.count < lp->part.variables.count;
    history->parts_in_vain = has_fallen ? 0 : history->parts_in_vain + 1;
    history->least_value = fmin(history->least_value, lp->basis->value);
    history->careful |= is_doubtful || history->parts_in_vain > MOST_PARTS_IN_VAIN;
    if (outcome == LP_FAILED)
        return search_stopped(lp->glpk->search) || ++history->failures < MOST_FAILURES;
    return outcome == LP_OPTIMAL || outcome == LP_PAUSED || is_doubtful;
}

LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff) {
    lp->basis->solves++;
    set_domain(lp, domain);
    while (part_choose(&lp->part, lp->history.careful)) {
        const LpOutcome outcome = simplex_solve(lp->glpk, &lp->part, cutoff);
        if (!goes_on_after(lp, outcome)) {
            lp->history = NO_HISTORY;
            return outcome;
        }
        if (search_paused(lp->glpk->search))
            return LP_PAUSED;
    }
    lp->history = NO_HISTORY;
    return LP_OPTIMAL;
}

double lp_value(const Lp *lp) {
    return lp->basis->value;
}

void lp_point(const Lp *lp, const Domain *domain, double *point) {
    for (int v = 0; v < lp->basis->model->variable_count; v++) {
        const double value = domain[v] == FREE ? lp->basis->columns[v].value : domain[v];
        point[v] = value < 0 ? 0 : value > 1 ? 1 : value;
    }
}

static void add_multiple(const Lp *lp, int row, double dual, Arena *arena,
                         Combination *combination) {
    const double times = dual * SCALE;
    if (fabs(times) < (double)LARGEST_MULTIPLIER &&
        (times >= 0.5 || (times <= -0.5 && lp->basis->rows.at[row].is_equation)))
        PUSH(arena, *combination, (Multiple){row, llround(times)});
}

void lp_duals(const Lp *lp, Arena *arena, Combination *combination) {
    const Ints tight = lp->basis->tight;
    combination->count = 0;
    for (int i = 0; i < tight.count; i++)
        add_multiple(lp, tight.at[i], lp->basis->rows.at[tight.at[i]].dual, arena, combination);
}

void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination) {
    const Basis *const basis = lp->basis;
    const Ints rows = lp->part.rows;
    double *const ray = simplex_ray(lp->glpk, &lp->part, length);
    combination->count = 0;
    for (int i = 0; i < basis->tight.count; i++) {
        const RowState *const state = &basis->rows.at[basis->tight.at[i]];
        if (!state->in_part)
            add_multiple(lp, basis->tight.at[i], state->dual, arena, combination);
    }
    for (int i = 0; i < rows.count; i++)
        add_multiple(lp, rows.at[i], basis->rows.at[rows.at[i]].dual + ray[i + 1], arena,
                     combination);
    arena_free(ray);
}
