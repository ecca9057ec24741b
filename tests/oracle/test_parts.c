/* The relaxation is solved part by part. The oracle is GLPK on all of it at once. */
#include "encoders/trail/trail.h"
#include "solvers/ilp/lp.h"
#include "support/unit.h"

#include "base/random.h"

#include <float.h>
#include <math.h>

enum { SIDE = 26, SEEDS = 2, ROUNDS = 14, FIXINGS = 12, SHARE = 300 };

typedef struct {
    Arena *arena;
    const Board *board;
    Random random;
    Model *model;
    Meter meter;
    Search search;
    Lp *lp;
    Domain *domain;
    double *point;
    int pauses, infeasible; /* over all boards */
} Trial;

static void load_rows(const Trial *trial, glp_prob *problem) {
    const Rows *const rows = trial->model->rows;
    int *const indices = NEW(trial->arena, int, trial->model->variable_count + 1);
    double *const values = NEW(trial->arena, double, trial->model->variable_count + 1);
    glp_add_rows(problem, rows->rows.count);
    for (int r = 0; r < rows->rows.count; r++) {
        const Row *const row = &rows->rows.at[r];
        for (int i = 0; i < row->count; i++) {
            indices[i + 1] = row_terms(rows, row)[i].variable + 1;
            values[i + 1] = row_terms(rows, row)[i].coefficient;
        }
        glp_set_mat_row(problem, r + 1, row->count, indices, values);
        glp_set_row_bnds(problem, r + 1, row->sense == EXACTLY ? GLP_FX : GLP_UP, row->limit,
                         row->limit);
    }
}

/* Returns -1 if there is no point. */
static double whole_optimum(const Trial *trial) {
    glp_prob *const problem = glp_create_prob();
    glp_set_obj_dir(problem, GLP_MAX);
    glp_add_cols(problem, trial->model->variable_count);
    for (int v = 0; v < trial->model->variable_count; v++) {
        const Domain value = trial->domain[v];
        glp_set_col_bnds(problem, v + 1, value == FREE ? GLP_DB : GLP_FX, value == ONE,
                         value != ZERO);
        glp_set_obj_coef(problem, v + 1, trial->model->gain[v]);
    }
    load_rows(trial, problem);
    glp_smcp options;
    glp_init_smcp(&options);
    options.meth = GLP_DUAL;
    assert_int_equal(glp_simplex(problem, &options), 0);
    const double optimum = glp_get_status(problem) == GLP_OPT ? glp_get_obj_val(problem) : -1;
    glp_delete_prob(problem);
    return optimum;
}

static LpOutcome solve_in_turns(Trial *trial) {
    for (;; trial->pauses++) {
        meter_allow(&trial->meter, SHARE);
        const LpOutcome outcome = lp_solve(trial->lp, trial->domain, -DBL_MAX);
        if (outcome != LP_PAUSED)
            return outcome;
    }
}

/* The noise adds less than 1 to the value, and the duals' bound can be off by no more. */
static void expect_optimal(const Trial *trial, double optimum) {
    const Model *const model = trial->model;
    lp_point(trial->lp, trial->domain, trial->point);
    for (int row = 0; row < model->rows->rows.count; row++)
        assert_true(row_excess(model->rows, row, trial->point) < VIOLATED);
    double gain = 0;
    for (int v = 0; v < model->variable_count; v++)
        gain += model->gain[v] * trial->point[v];
    assert_true(gain < optimum + VIOLATED && gain > optimum - 1);
    assert_true(lp_value(trial->lp) > optimum - VIOLATED && lp_value(trial->lp) < optimum + 1);
    Combination duals = {0};
    DualBound dual = dual_bound_new(trial->arena, model);
    lp_duals(trial->lp, trial->arena, &duals);
    dual_bound_compute(&dual, model, trial->domain, &duals);
    assert_true(fabs((double)dual.most / SCALE - optimum) < 1);
}

/* As a jump to another node does: some wires are fixed, and a range of last wires is ruled out. */
static void draw_domain(Trial *trial) {
    const Model *const model = trial->model;
    const int from = random_below(&trial->random, model->variable_count);
    for (int v = 0; v < model->variable_count; v++)
        trial->domain[v] = model->end_of[v] == LAST_END && v > from ? ZERO : FREE;
    for (int i = 0; i < FIXINGS; i++) {
        const int v = random_below(&trial->random, model->variable_count);
        if (model->end_of[v] == NO_END)
            trial->domain[v] = (Domain)random_below(&trial->random, 2);
    }
}

static void run_round(Trial *trial, int round) {
    Model *const model = trial->model;
    const LpOutcome outcome = solve_in_turns(trial);
    const double optimum = whole_optimum(trial);
    assert_int_equal(outcome, optimum < 0 ? LP_INFEASIBLE : LP_OPTIMAL);
    trial->infeasible += optimum < 0;
    if (optimum >= 0) {
        expect_optimal(trial, optimum);
        const int first = model->rows->rows.count;
        model->separate(model, trial->point);
        for (int row = first; row < model->rows->rows.count; row++)
            assert_true(lp_add_row(trial->lp, row));
    }
    bool *const guide = NEW(trial->arena, bool, model->variable_count);
    if (round % 3 == 0 && model->repair(model, trial->point, guide, &trial->meter.effort))
        lp_guide(trial->lp, guide);
    if (round % 2 == 1)
        draw_domain(trial);
}

static void run_trial(Arena *arena, void *context) {
    Trial *const trial = context;
    Model *const model = trial->model =
        trail_encode(arena, graph_contract(arena, trial->board, false));
    trial->arena = arena;
    trial->search = (Search){.stopped = never_stopped, .meter = &trial->meter};
    trial->lp = lp_new(arena, model, domain_new(arena, model), &trial->search);
    trial->domain = domain_new(arena, model);
    trial->point = NEW(arena, double, model->variable_count);
    for (int row = 0; row < model->own_rows; row++)
        lp_add_row(trial->lp, row);
    for (int round = 0; round < ROUNDS; round++)
        run_round(trial, round);
}

TEST(parts_reach_the_optimum_of_the_whole_after_new_rows_domains_and_guides) {
    static const char *const FAMILIES[] = {"mixed", "rooms", "pillars"};
    Trial trial = {.random = {1}};
    for (size_t i = 0; i < SEEDS * sizeof FAMILIES / sizeof *FAMILIES; i++) {
        em_board *board = NULL;
        assert_int_equal(em_board_generate(FAMILIES[i / SEEDS], SIDE, SIDE, i, &board, NULL),
                         EM_OK);
        trial.board = board;
        assert_null(arena_run(run_trial, &trial));
        em_board_free(board);
    }
    assert_true(trial.pauses > ROUNDS && trial.infeasible > 0);
}
