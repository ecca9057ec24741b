#include "solvers/ilp/lp.h"

#include "base/random.h"
#include "solvers/ilp/glpk_session.h"

#include <math.h>

typedef struct {
    int row;
    int slack_solves;
} Held;

typedef struct {
    int variable;
    Domain value;
} Column;

struct Lp {
    Arena *arena;
    const Model *model;
    const Domain *lasting;
    const Search *search;
    glp_prob *problem;
    VECTOR(Held) held;      /* GLPK's row i + 1 */
    VECTOR(Column) columns; /* GLPK's column i + 1 */
    int *column_of;         /* by variable, or 0 */
    int *indices;           /* scratch, from 1 */
    double *values;
    Random random;
    double noise, noise_sum;
};

Lp *lp_new(Arena *arena, const Model *model, const Domain *lasting, const Search *search) {
    Lp *const lp = NEW(arena, Lp, 1);
    *lp = (Lp){.arena = arena,
               .model = model,
               .lasting = lasting,
               .search = search,
               .problem = glpk_open(arena),
               .column_of = NEW(arena, int, model->variable_count),
               .indices = NEW(arena, int, model->variable_count + 1),
               .values = NEW(arena, double, model->variable_count + 1),
               .random = {search->seed},
               .noise = 1.0 / (model->variable_count + 100)};
    glp_set_obj_dir(lp->problem, GLP_MAX);
    return lp;
}

/* Most gains are equal, which stalls the simplex and lets the point wander between cuts. Noise
 * breaks the ties, and is always a bonus so that a cutoff stays safe. */
static int column_for(Lp *lp, int variable) {
    if (lp->column_of[variable])
        return lp->column_of[variable];
    const int column = lp->column_of[variable] = glp_add_cols(lp->problem, 1);
    const int gain = lp->model->gain[variable];
    const double noise = lp->noise * random_unit(&lp->random);
    PUSH(lp->arena, lp->columns, (Column){variable, FREE});
    glp_set_col_bnds(lp->problem, column, GLP_DB, 0, 1);
    glp_set_obj_coef(lp->problem, column, gain > 0 ? gain - noise : noise);
    glp_set_col_stat(lp->problem, column, gain > 0 ? GLP_NU : GLP_NL);
    lp->noise_sum += gain > 0 ? noise : 0;
    return column;
}

void lp_add_row(Lp *lp, int row) {
    const Row *const header = &lp->model->rows->rows.at[row];
    const Term *const terms = row_terms(lp->model->rows, header);
    int limit = header->limit, count = 0;
    for (int i = 0; i < header->count; i++) {
        if (lp->lasting[terms[i].variable] == ONE)
            limit -= terms[i].coefficient;
        if (lp->lasting[terms[i].variable] != FREE)
            continue;
        lp->indices[++count] = column_for(lp, terms[i].variable);
        lp->values[count] = terms[i].coefficient;
    }
    PUSH(lp->arena, lp->held, (Held){row, 0});
    const int index = glp_add_rows(lp->problem, 1);
    glp_set_row_bnds(lp->problem, index, header->sense == EXACTLY ? GLP_FX : GLP_UP, limit, limit);
    glp_set_mat_row(lp->problem, index, count, lp->indices, lp->values);
}

void lp_remove_slack_rows(Lp *lp, int patience, Arena *arena, Ints *removed) {
    int *const doomed = NEW(lp->arena, int, lp->held.count + 1);
    int count = 0, kept = 0;
    for (int i = 0; i < lp->held.count; i++) {
        const Held held = lp->held.at[i];
        if (held.slack_solves >= patience && glp_get_row_stat(lp->problem, i + 1) == GLP_BS) {
            doomed[++count] = i + 1;
            PUSH(arena, *removed, held.row);
        } else {
            lp->held.at[kept++] = held;
        }
    }
    lp->held.count = kept;
    if (count > 0)
        glp_del_rows(lp->problem, count, doomed);
    arena_free(doomed);
}

static void set_domain(Lp *lp, const Domain *domain) {
    for (int i = 0; i < lp->columns.count; i++) {
        Column *const column = &lp->columns.at[i];
        const Domain value = domain[column->variable];
        if (value != column->value)
            glp_set_col_bnds(lp->problem, i + 1, value == FREE ? GLP_DB : GLP_FX, value == ONE,
                             value != ZERO);
        column->value = value;
    }
    double outside = lp->noise_sum;
    for (int v = 0; v < lp->model->variable_count; v++)
        if (!lp->column_of[v] && domain[v] != ZERO)
            outside += lp->model->gain[v];
    glp_set_obj_coef(lp->problem, 0, outside);
}

static void age_rows(Lp *lp) {
    for (int i = 0; i < lp->held.count; i++) {
        Held *const held = &lp->held.at[i];
        const bool slack = lp->model->rows->rows.at[held->row].sense != EXACTLY &&
                           glp_get_row_stat(lp->problem, i + 1) == GLP_BS;
        held->slack_solves = slack ? held->slack_solves + 1 : 0;
    }
}

/* GLPK cannot be interrupted, so it runs in slices. They are counted in iterations and not in time,
 * to keep the search deterministic. */
LpOutcome lp_solve(Lp *lp, const Domain *domain, double cutoff) {
    glp_smcp options;
    glp_init_smcp(&options);
    options.msg_lev = GLP_MSG_OFF;
    options.meth = GLP_DUAL;
    options.r_test = GLP_RT_FLIP;
    options.obj_ll = cutoff;
    options.it_lim = 50 + 8000000 / (lp->held.count + lp->columns.count + 1);
    set_domain(lp, domain);
    for (int failures = 0; !lp->search->stopped(lp->search->context);) {
        const int code = glp_simplex(lp->problem, &options);
        if (code == GLP_EITLIM)
            continue;
        age_rows(lp);
        if (code == GLP_EOBJLL)
            return LP_CUT_OFF;
        if (code == 0 && glp_get_status(lp->problem) == GLP_OPT)
            return LP_OPTIMAL;
        if (code == 0 && glp_get_status(lp->problem) == GLP_NOFEAS)
            return LP_INFEASIBLE;
        if (++failures > 2)
            arena_fail(lp->arena, "GLPK could not solve a relaxation");
        glp_std_basis(lp->problem);
        options.r_test = GLP_RT_HAR;
    }
    return LP_STOPPED;
}

double lp_value(const Lp *lp) {
    return glp_get_obj_val(lp->problem);
}

void lp_point(const Lp *lp, const Domain *domain, double *point) {
    for (int v = 0; v < lp->model->variable_count; v++) {
        if (domain[v] != FREE)
            point[v] = domain[v] == ONE;
        else if (lp->column_of[v])
            point[v] = fmin(1, fmax(0, glp_get_col_prim(lp->problem, lp->column_of[v])));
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
        add_multiple(lp, i, glp_get_row_dual(lp->problem, i + 1), arena, combination);
}

/* The ray is the row of the basis's inverse for the variable that cannot be brought
 * within bounds. */
void lp_ray(const Lp *lp, double length, Arena *arena, Combination *combination) {
    glp_prob *const problem = lp->problem;
    const int rows = lp->held.count, culprit = glp_get_unbnd_ray(problem);
    double *const ray = NEW(arena, double, rows + 1);
    if (culprit > 0 && (glp_bf_exists(problem) || glp_factorize(problem) == 0)) {
        const int position = culprit <= rows ? glp_get_row_bind(problem, culprit)
                                             : glp_get_col_bind(problem, culprit - rows);
        ray[position] = length;
        glp_btran(problem, ray);
    }
    combination->count = 0;
    for (int i = 0; i < rows; i++) {
        /* With no column GLPK names no culprit; a row that is violated as it stands will do. */
        const double excess = glp_get_row_prim(problem, i + 1) - glp_get_row_ub(problem, i + 1);
        const double step = culprit > 0 ? ray[i + 1] : excess > WHOLE ? length : 0;
        add_multiple(lp, i, glp_get_row_dual(problem, i + 1) + step, arena, combination);
    }
    arena_free(ray);
}
