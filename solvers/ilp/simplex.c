#include "solvers/ilp/simplex.h"

#include <math.h>

/* One call of the simplex is a *slice*, whose iterations times the part's rows and columns come to
 * at most about this. A longer slice would delay a pause, and a shorter one would load a part more
 * often. */
enum { SLICE_WORK = 8000000 };
/* GLPK acts on a stall only after 200 degenerate pivots in one call, so no slice has fewer than
 * LEAST_SLICE iterations. On a large problem that takes long, so GLPK is then told to report its
 * progress, and the search is polled at each report. */
enum { LEAST_SLICE = 1000, MILLISECONDS_PER_REPORT = 50 };
/* A slice costs a unit of effort for every LOADED_PER_EFFORT rows, columns and terms that GLPK has,
 * and each iteration one for every ITERATED_PER_EFFORT. A part costs one for every READ_PER_EFFORT
 * terms of its rows. */
enum { LOADED_PER_EFFORT = 7, ITERATED_PER_EFFORT = 250, READ_PER_EFFORT = 60 };

/* The objective's constant makes its value that of the whole basis. */
static void load_columns(const LpPart *part, glp_prob *problem) {
    double constant = part->basis->value;
    if (part->columns.count > 0)
        glp_add_cols(problem, part->columns.count);
    for (int i = 0; i < part->columns.count; i++) {
        const Column *const column = &part->basis->columns[part->columns.at[i]];
        const int at_bound = column->value > 0 ? GLP_NU : GLP_NL;
        glp_set_col_bnds(problem, i + 1, column->domain == FREE ? GLP_DB : GLP_FX,
                         column->domain == ONE, column->domain != ZERO);
        glp_set_col_stat(problem, i + 1, column->is_basic ? GLP_BS : at_bound);
        glp_set_obj_coef(problem, i + 1, column->reduced);
        constant -= column->reduced * column->value;
    }
    glp_set_obj_coef(problem, 0, constant);
}

/* The variables that GLPK is not given are at their bounds, so they move the limit by a whole
 * number. `indices` and `values` are scratch. */
static void load_row(const LpPart *part, glp_prob *problem, int index, int *indices,
                     double *values) {
    const Basis *const basis = part->basis;
    const RowState *const state = &basis->rows.at[part->rows.at[index]];
    const Row *const row = basis_row(basis, part->rows.at[index]);
    const Term *const terms = row_terms(basis->model->rows, row);
    double limit = -state->excess;
    int count = 0;
    for (int i = 0; i < row->count; i++)
        if (part->of[terms[i].variable].column > 0) {
            indices[++count] = part->of[terms[i].variable].column;
            values[count] = terms[i].coefficient;
            limit += terms[i].coefficient * basis->columns[terms[i].variable].value;
        }
    glp_set_row_bnds(problem, index + 1, state->is_equation ? GLP_FX : GLP_UP, round(limit),
                     round(limit));
    glp_set_row_stat(problem, index + 1, state->is_tight ? GLP_NU : GLP_BS);
    glp_set_mat_row(problem, index + 1, count, indices, values);
}

/* Without the duals of the part's own rows, the reduced gains are the part's objective. Returns
 * false if the search stops while it waits for another thread to finish with GLPK. */
static bool load_part(GlpkSession *glpk, const LpPart *part) {
    for (int i = 0; i < part->rows.count; i++)
        basis_set_dual(part->basis, part->rows.at[i], 0);
    if (glpk->problem)
        glp_erase_prob(glpk->problem);
    else if (!glpk_create(glpk))
        return false;
    int *const indices = NEW(glpk->arena, int, part->columns.count + 1);
    double *const values = NEW(glpk->arena, double, part->columns.count + 1);
    glp_set_obj_dir(glpk->problem, GLP_MAX);
    load_columns(part, glpk->problem);
    glp_add_rows(glpk->problem, part->rows.count);
    for (int i = 0; i < part->rows.count; i++)
        load_row(part, glpk->problem, i, indices, values);
    arena_free(values);
    arena_free(indices);
    return true;
}

/* Slices are counted in iterations and not in time, to keep the search deterministic. */
static LpOutcome run_slice(const GlpkSession *glpk, const LpPart *part, double cutoff) {
    const int lines = part->rows.count + part->columns.count;
    const int64_t size = lines + glp_get_num_nz(glpk->problem);
    glp_smcp options;
    glp_init_smcp(&options);
    options.meth = GLP_DUAL;
    options.r_test = GLP_RT_HAR;
    options.obj_ll = cutoff;
    options.it_lim = larger(LEAST_SLICE, SLICE_WORK / lines);
    options.msg_lev = options.it_lim == LEAST_SLICE ? GLP_MSG_ON : GLP_MSG_OFF;
    options.out_frq = MILLISECONDS_PER_REPORT;
    const int code = glpk_simplex(glpk, &options);
    if (!glpk->problem)
        return LP_FAILED;
    const int iterations = glp_get_it_cnt(glpk->problem);
    glpk->search->meter->effort +=
        size / LOADED_PER_EFFORT + size * iterations / ITERATED_PER_EFFORT;
    if (code == GLP_EITLIM || code == GLP_EOBJLL)
        return code == GLP_EITLIM ? LP_PAUSED : LP_CUT_OFF;
    const int status = code == 0 ? glp_get_status(glpk->problem) : GLP_UNDEF;
    return status == GLP_OPT ? LP_OPTIMAL : status == GLP_NOFEAS ? LP_INFEASIBLE : LP_FAILED;
}

/* With no solution, every row becomes loose. GLPK's tolerance grows with a row's limit, so a row
 * that it calls settled is believed, or else the same part could come for ever. */
static void read_rows(const LpPart *part, glp_prob *solution, bool is_optimal) {
    for (int i = 0; i < part->rows.count; i++) {
        const int row = part->rows.at[i];
        RowState *const state = &part->basis->rows.at[row];
        basis_set_tight(part->basis, row, solution && glp_get_row_stat(solution, i + 1) != GLP_BS);
        if (state->is_tight)
            basis_set_dual(part->basis, row, glp_get_row_dual(solution, i + 1));
        state->is_stale = false;
        if (!is_optimal)
            basis_make_stale(part->basis, row);
        else if (row_is_unsettled(state))
            state->excess = 0;
    }
}

static void read_solution(const LpPart *part, glp_prob *solution, bool is_optimal) {
    Basis *const basis = part->basis;
    for (int i = 0; i < part->columns.count; i++) {
        const int v = part->columns.at[i];
        basis->columns[v].is_basic = solution && glp_get_col_stat(solution, i + 1) == GLP_BS;
        basis_set_value(basis, v, solution ? glp_get_col_prim(solution, i + 1) : 0);
    }
    read_rows(part, solution, is_optimal);
    for (int i = 0; i < part->variables.count; i++) {
        const int v = part->variables.at[i];
        if (basis->columns[v].is_basic && basis->columns[v].owner < 0)
            basis_find_owner(basis, v);
        else if (!solution || part->of[v].column < 0)
            basis_review(basis, v);
    }
}

LpOutcome simplex_solve(GlpkSession *glpk, const LpPart *part, double cutoff) {
    const LpOutcome outcome = load_part(glpk, part) ? run_slice(glpk, part, cutoff) : LP_FAILED;
    read_solution(part, outcome == LP_FAILED ? NULL : glpk->problem, outcome == LP_OPTIMAL);
    glpk->search->meter->effort += part->terms / READ_PER_EFFORT;
    return outcome;
}

/* GLPK names the basic variable that it could not bring within its bounds, and the ray is that
 * variable's row of the basis's inverse. */
double *simplex_ray(const GlpkSession *glpk, const LpPart *part, double length) {
    glp_prob *const problem = glpk->problem;
    const int rows = part->rows.count;
    double *const ray = NEW(glpk->arena, double, rows + 1);
    if (!problem) /* an error in another session has destroyed it since the last call */
        return ray;
    const int violated = glp_get_unbnd_ray(problem);
    if (violated > 0 && (glp_bf_exists(problem) || glp_factorize(problem) == 0)) {
        const int position = violated <= rows ? glp_get_row_bind(problem, violated)
                                              : glp_get_col_bind(problem, violated - rows);
        ray[position] = length;
        glp_btran(problem, ray);
    }
    /* If the problem has no columns, GLPK names no variable. Each row's value is then a constant,
     * and those that exceed their limits make a ray. */
    for (int i = 1; violated == 0 && i <= rows; i++)
        ray[i] = glp_get_row_prim(problem, i) - glp_get_row_ub(problem, i) > WHOLE ? length : 0;
    return ray;
}
