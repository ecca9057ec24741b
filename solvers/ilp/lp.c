#include "solvers/ilp/lp.h"

#include "base/random.h"
#include "solvers/ilp/glpk_session.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* Each variable's noise (see set_cost) is below 1 / (variables + NOISE_DAMPING). So all of it adds
 * up to less than 1, and to much less on a small model. */
enum { NOISE_DAMPING = 100 };
/* The simplex runs in *slices*, between which the search is polled. A slice's iterations times the
 * problem's rows and columns come to about this. A longer slice would delay a stop, and a shorter
 * one would factorise the basis more often. */
enum { SLICE_WORK = 8000000 };
/* GLPK acts on a stall only after 200 degenerate pivots in one call, so no slice has fewer than
 * LEAST_SLICE iterations. On a large problem that takes long, so GLPK is then told to report its
 * progress, and the search is polled at each report. */
enum { LEAST_SLICE = 1000, MILLISECONDS_PER_REPORT = 50 };
/* An iteration costs a unit of effort for every ITERATED_PER_EFFORT rows and columns, and the start
 * of a slice costs one for every LOADED_PER_EFFORT. */
enum { ITERATED_PER_EFFORT = 50, LOADED_PER_EFFORT = 4 };
/* A solve gives up when the simplex has failed this many times. */
enum { MOST_FAILURES = 3 };

typedef struct {
    int row;          /* of the model */
    int slack_solves; /* how many solves in a row have left it slack */
} HeldRow;

typedef struct {
    int variable;
    Domain value; /* what its bounds in GLPK now say */
    double noise;
} Column;

struct Lp {
    Arena *arena;
    const Model *model;
    const Domain *root_domain;
    const Search *search;
    GlpkSession *glpk;
    VECTOR(HeldRow) held;   /* item i is GLPK's row i + 1 */
    VECTOR(Column) columns; /* item i is GLPK's column i + 1 */
    int *column_of;         /* by variable: its column in GLPK, or 0 if it has none */
    int *indices;           /* this and `values` are scratch for one row, indexed from 1 */
    double *values;
    Random random;
    double most_noise;
    double noise_sum;  /* over the columns whose noise rewards the value 0 */
    const bool *guide; /* or NULL */
};

Lp *lp_new(Arena *arena, const Model *model, const Domain *root_domain, const Search *search) {
    Lp *const lp = NEW(arena, Lp, 1);
    *lp = (Lp){.arena = arena,
               .model = model,
               .root_domain = root_domain,
               .search = search,
               .glpk = glpk_open(arena, search),
               .column_of = NEW(arena, int, model->variable_count),
               .indices = NEW(arena, int, model->variable_count + 1),
               .values = NEW(arena, double, model->variable_count + 1),
               .random = {search->seed},
               .most_noise = 1.0 / (model->variable_count + NOISE_DAMPING)};
    return lp;
}

/* Sets the column's coefficient in the objective, and returns it.
 *
 * Most gains are equal, which stalls the simplex and lets the point wander between cuts. So a small
 * random *noise* rewards one value of each variable: noise * x for the value 1, and noise * (1 - x)
 * for 0. Neither is negative, so the noise never brings the value below a cutoff. */
static double set_cost(Lp *lp, int column) {
    const int variable = lp->columns.at[column - 1].variable, gain = lp->model->gain[variable];
    const double noise = lp->columns.at[column - 1].noise;
    const bool wanted = lp->guide ? lp->guide[variable] : gain <= 0;
    const double cost = wanted ? gain + noise : gain - noise;
    glp_set_obj_coef(lp->glpk->problem, column, cost);
    lp->noise_sum += wanted ? 0 : noise;
    return cost;
}

void lp_guide(Lp *lp, const bool *guide) {
    lp->guide = guide;
    lp->noise_sum = 0;
    for (int i = 0; lp->glpk->problem && i < lp->columns.count; i++)
        set_cost(lp, i + 1);
}

/* Returns the variable's column, which is added if it has none yet. */
static int column_for(Lp *lp, int variable) {
    if (lp->column_of[variable])
        return lp->column_of[variable];
    const int column = lp->column_of[variable] = glp_add_cols(lp->glpk->problem, 1);
    PUSH(lp->arena, lp->columns,
         (Column){variable, FREE, lp->most_noise * random_unit(&lp->random)});
    glp_set_col_bnds(lp->glpk->problem, column, GLP_DB, 0, 1);
    glp_set_col_stat(lp->glpk->problem, column, set_cost(lp, column) > 0 ? GLP_NU : GLP_NL);
    return column;
}

static void load_row(Lp *lp, int row) {
    const Row *const header = &lp->model->rows->rows.at[row];
    const Term *const terms = row_terms(lp->model->rows, header);
    int limit = header->limit, count = 0;
    for (int i = 0; i < header->count; i++) {
        if (lp->root_domain[terms[i].variable] == ONE)
            limit -= terms[i].coefficient;
        if (lp->root_domain[terms[i].variable] != FREE)
            continue;
        lp->indices[++count] = column_for(lp, terms[i].variable);
        lp->values[count] = terms[i].coefficient;
    }

    const int index = glp_add_rows(lp->glpk->problem, 1);
    glp_set_row_bnds(lp->glpk->problem, index, header->sense == EXACTLY ? GLP_FX : GLP_UP, limit,
                     limit);
    glp_set_mat_row(lp->glpk->problem, index, count, lp->indices, lp->values);
}

/* Returns a variable that can be basic in place of this row's slack, or -1. The guide must meet the
 * row with no slack, and leave the variable unused. The row's dual will be that variable's gain,
 * which must not exceed the reduced gain of any variable of the row that the guide uses. `dual_sum`
 * has, by variable, the duals of the rows chosen so far in which it lies. */
static int basic_variable_for(const Lp *lp, const Row *row, const int *dual_sum) {
    const Model *const model = lp->model;
    const Term *const terms = row_terms(model->rows, row);
    int slack = row->limit, chosen = -1, least_reduced_gain = INT_MAX;
    for (int i = 0; i < row->count; i++) {
        const int v = terms[i].variable;
        slack -= terms[i].coefficient * lp->guide[v];
        if (!lp->column_of[v] || model->end_of[v] != NO_END)
            continue;
        if (terms[i].coefficient != 1)
            return -1;
        if (lp->guide[v])
            least_reduced_gain = smaller(least_reduced_gain, model->gain[v] - dual_sum[v]);
        else if (dual_sum[v] == 0)
            chosen = v;
    }
    return slack == 0 && chosen >= 0 && model->gain[chosen] <= least_reduced_gain ? chosen : -1;
}

/* Builds a starting basis near the guide. From the basis of slacks, the simplex would take an
 * iteration for each tight row, and in most of them would make basic a variable that the guide
 * leaves unused. That is done here at once. No such variable lies in another chosen row, so the
 * basis is regular, and no dual is negative. */
static void start_from_guide(const Lp *lp) {
    const Rows *const rows = lp->model->rows;
    int *const dual_sum = NEW(lp->arena, int, lp->model->variable_count);
    bool *const basic = NEW(lp->arena, bool, lp->model->variable_count);
    for (int i = 0; i < lp->held.count; i++) {
        const Row *const row = &rows->rows.at[lp->held.at[i].row];
        const Term *const terms = row_terms(rows, row);
        int chosen = row->sense == EXACTLY ? -1 : basic_variable_for(lp, row, dual_sum);
        for (int k = 0; chosen >= 0 && k < row->count; k++)
            chosen = basic[terms[k].variable] ? -1 : chosen;
        if (chosen < 0)
            continue;
        for (int k = 0; k < row->count; k++)
            dual_sum[terms[k].variable] += lp->model->gain[chosen];
        basic[chosen] = true;
        glp_set_row_stat(lp->glpk->problem, i + 1, GLP_NU);
        glp_set_col_stat(lp->glpk->problem, lp->column_of[chosen], GLP_BS);
    }
    arena_free(basic);
    arena_free(dual_sum);
}

/* Builds GLPK's problem from the rows held: at first, and after an error has destroyed it. Returns
 * false if the search stops while it waits for another thread to finish with GLPK. */
static bool load_problem(Lp *lp) {
    if (!glpk_create(lp->glpk))
        return false;
    glp_set_obj_dir(lp->glpk->problem, GLP_MAX);
    while (lp->columns.count > 0)
        lp->column_of[lp->columns.at[--lp->columns.count].variable] = 0;
    lp->noise_sum = 0;
    for (int i = 0; i < lp->held.count; i++) {
        arena_poll_at(lp->arena, i);
        load_row(lp, lp->held.at[i].row);
    }
    if (lp->guide)
        start_from_guide(lp);
    return true;
}

void lp_add_row(Lp *lp, int row) {
    PUSH(lp->arena, lp->held, (HeldRow){row, 0});
    if (lp->glpk->problem)
        load_row(lp, row);
}

int lp_held_row(const Lp *lp, int index) {
    return index < lp->held.count ? lp->held.at[index].row : -1;
}

void lp_remove_slack_rows(Lp *lp, int patience, Arena *arena, Ints *removed) {
    if (!lp->glpk->problem) /* an error in another session has destroyed it since the last solve */
        return;
    int *const slack = NEW(lp->arena, int, lp->held.count + 1);
    int count = 0, kept = 0;
    for (int i = 0; i < lp->held.count; i++) {
        const HeldRow held = lp->held.at[i];
        if (held.slack_solves >= patience && glp_get_row_stat(lp->glpk->problem, i + 1) == GLP_BS) {
            slack[++count] = i + 1;
            PUSH(arena, *removed, held.row);
        } else {
            lp->held.at[kept++] = held;
        }
    }
    lp->held.count = kept;
    if (count > 0)
        glp_del_rows(lp->glpk->problem, count, slack);
    arena_free(slack);
}

/* Sets the columns' bounds, and the objective's constant. A variable with no column lies in no row,
 * so it is 1 unless the domain rules it out, and its gain belongs to the constant. */
static void set_domain(Lp *lp, const Domain *domain) {
    for (int i = 0; i < lp->columns.count; i++) {
        Column *const column = &lp->columns.at[i];
        const Domain value = domain[column->variable];
        if (value != column->value)
            glp_set_col_bnds(lp->glpk->problem, i + 1, value == FREE ? GLP_DB : GLP_FX,
                             value == ONE, value != ZERO);
        column->value = value;
    }
    double outside = lp->noise_sum;
    for (int v = 0; v < lp->model->variable_count; v++)
        if (!lp->column_of[v] && domain[v] != ZERO)
            outside += lp->model->gain[v];
    glp_set_obj_coef(lp->glpk->problem, 0, outside);
}

static void count_slack_solves(Lp *lp) {
    for (int i = 0; i < lp->held.count; i++) {
        HeldRow *const held = &lp->held.at[i];
        const bool slack = lp->model->rows->rows.at[held->row].sense != EXACTLY &&
                           glp_get_row_stat(lp->glpk->problem, i + 1) == GLP_BS;
        held->slack_solves = slack ? held->slack_solves + 1 : 0;
    }
}

/* Slices are counted in iterations and not in time, to keep the search deterministic. */
static int run_slice(Lp *lp, glp_smcp *options) {
    const int64_t size = lp->held.count + lp->columns.count + 1;
    const int before = glp_get_it_cnt(lp->glpk->problem);
    options->it_lim = larger(LEAST_SLICE, (int)(SLICE_WORK / size));
    options->msg_lev = options->it_lim == LEAST_SLICE ? GLP_MSG_ON : GLP_MSG_OFF;
    const int code = glpk_simplex(lp->glpk, options);
    const int iterations = lp->glpk->problem ? glp_get_it_cnt(lp->glpk->problem) - before : 0;
    lp->search->meter->effort += size / LOADED_PER_EFFORT + size * iterations / ITERATED_PER_EFFORT;
    return code;
}

/* LP_STOPPED here means only that the slice has ended. */
static LpOutcome outcome_of(const Lp *lp, int code) {
    if (code == GLP_EITLIM || code == GLP_EOBJLL)
        return code == GLP_EITLIM ? LP_STOPPED : LP_CUT_OFF;
    const int status = code == 0 ? glp_get_status(lp->glpk->problem) : GLP_UNDEF;
    return status == GLP_OPT ? LP_OPTIMAL : status == GLP_NOFEAS ? LP_INFEASIBLE : LP_FAILED;
}

LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff) {
    glp_smcp options;
    glp_init_smcp(&options);
    options.out_frq = MILLISECONDS_PER_REPORT;
    options.meth = GLP_DUAL;
    /* The long-step ratio test saves time on the way to the first optimum. For the small changes
     * below the root, Harris's test is quicker. */
    const bool at_root = memcmp(domain, lp->root_domain, lp->model->variable_count) == 0;
    options.r_test = at_root ? GLP_RT_FLIP : GLP_RT_HAR;
    options.obj_ll = cutoff;
    for (int failures = 0; failures < MOST_FAILURES;) {
        if (search_stopped(lp->search))
            return LP_STOPPED;
        if (!lp->glpk->problem && !load_problem(lp))
            return LP_STOPPED;
        set_domain(lp, domain);
        const LpOutcome outcome = outcome_of(lp, run_slice(lp, &options));
        if (outcome == LP_FAILED) { /* try again from scratch, with the more careful ratio test */
            failures++;
            options.r_test = GLP_RT_HAR;
            if (lp->glpk->problem)
                glp_std_basis(lp->glpk->problem);
        } else if (outcome != LP_STOPPED) {
            count_slack_solves(lp);
            return outcome;
        }
    }
    return LP_FAILED;
}

double lp_value(const Lp *lp) {
    return glp_get_obj_val(lp->glpk->problem);
}

void lp_point(const Lp *lp, const Domain *domain, double *point) {
    for (int v = 0; v < lp->model->variable_count; v++) {
        if (domain[v] != FREE)
            point[v] = domain[v] == ONE;
        else if (lp->column_of[v])
            point[v] = fmin(1, fmax(0, glp_get_col_prim(lp->glpk->problem, lp->column_of[v])));
        else
            point[v] = lp->model->gain[v] > 0;
    }
}

static void add_multiple(const Lp *lp, int index, double dual, Arena *arena,
                         Combination *combination) {
    const int row = lp->held.at[index].row;
    const double times = dual * SCALE;
    if (fabs(times) < (double)LARGEST_MULTIPLIER &&
        (times >= 0.5 || (times <= -0.5 && lp->model->rows->rows.at[row].sense == EXACTLY)))
        PUSH(arena, *combination, (Multiple){row, llround(times)});
}

void lp_duals(const Lp *lp, Arena *arena, Combination *combination) {
    combination->count = 0;
    for (int i = 0; i < lp->held.count; i++)
        add_multiple(lp, i, glp_get_row_dual(lp->glpk->problem, i + 1), arena, combination);
}

/* GLPK names the basic variable that it could not bring within its bounds, and the ray is that
 * variable's row of the basis's inverse. */
void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination) {
    glp_prob *const problem = lp->glpk->problem;
    combination->count = 0;
    if (!problem) /* an error in another session has destroyed it since the last call */
        return;
    const int rows = lp->held.count, violated = glp_get_unbnd_ray(problem);
    double *const ray = NEW(arena, double, rows + 1);
    if (violated > 0 && (glp_bf_exists(problem) || glp_factorize(problem) == 0)) {
        const int position = violated <= rows ? glp_get_row_bind(problem, violated)
                                              : glp_get_col_bind(problem, violated - rows);
        ray[position] = length;
        glp_btran(problem, ray);
    }
    for (int i = 0; i < rows; i++) {
        /* If the problem has no columns, GLPK names no variable. Each row's value is then a
         * constant, and those that exceed their limits make a ray. */
        const double excess = glp_get_row_prim(problem, i + 1) - glp_get_row_ub(problem, i + 1);
        const double step = violated > 0 ? ray[i + 1] : excess > WHOLE ? length : 0;
        add_multiple(lp, i, glp_get_row_dual(problem, i + 1) + step, arena, combination);
    }
    arena_free(ray);
}
