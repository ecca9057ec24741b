#include "encoders/export/formula.h"

#include "encoders/cnf/acyclicity.h"
#include "encoders/cnf/connectivity.h"
#include "encoders/cnf/losses.h"
#include "encoders/cnf/row_clauses.h"
#include "encoders/export/adder.h"
#include "encoders/export/ranks.h"
#include "encoders/flow/flow.h"

#include <limits.h>

typedef struct {
    ClauseVisit visit;
    void *context;
    int false_literal;
    int64_t count;
} ClauseCounter;

/* Counts a clause and passes it on. An empty clause is replaced by the literal that is always
 * false. */
static void count_clause(void *context, const int *literals, int count) {
    ClauseCounter *const counter = context;
    counter->count++;
    if (counter->visit)
        counter->visit(counter->context, count ? literals : &counter->false_literal,
                       count ? count : 1);
}

static void write_rows(Clauses *clauses, const Literals *literals) {
    for (int row = 0; row < literals->model->own_rows; row++)
        clauses_row(clauses, literals, row);
}

/* For `flow`, the acyclicity alone makes every solution a beam. The shape's rows and connectivity
 * follow from that, but let a solver refute a shape once, and not for each choice of mirrors. */
static void forbid_stray_loops(Clauses *clauses, const Export *export, const Literals *own,
                               const Literals *shape) {
    if (export->is_wide) {
        ranks_connect(clauses, export->model);
        return;
    }
    if (export->model->shape) {
        write_rows(clauses, shape);
        write_acyclicity(clauses, own, flow_states_along_board(clauses->arena, export->board));
    }
    write_connectivity(clauses, shape, INT_MAX);
}

/* OPB also has the target as a row, so it needs no adder. Its solvers do gain from the count. */
static void write_target(Clauses *clauses, const Export *export, const Literals *shape) {
    const Model *const model = export->model;
    if (!export->is_wide && losses_are_few(shape->model)) {
        const Losses losses = losses_new(clauses, shape);
        losses_require(clauses, &losses, export->request.target);
    } else if (export->request.format != FORMAT_OPB) {
        adder_at_least(clauses, model->gain, model->variable_count, export->request.target);
    }
}

Formula formula_emit(const Export *export, ClauseVisit visit, void *context) {
    ClauseCounter counter = {visit, context, export->zero + 1, 0};
    Clauses clauses = {.arena = arena_nest(export->arena),
                       .variable_count = export->zero + 1,
                       .add = count_clause,
                       .context = &counter};
    clauses_short(&clauses, -counter.false_literal, 0, 0);
    const Literals own = literals_of_model(&clauses, export->model);
    const Literals shape = literals_of_shape(&clauses, &own);
    forbid_stray_loops(&clauses, export, &own, &shape);
    if (export->request.format != FORMAT_OPB)
        write_rows(&clauses, &own);
    if (export->request.target)
        write_target(&clauses, export, &shape);
    Formula formula = {.size = {clauses.variable_count, counter.count}};
    for (int v = 0; export->request.format == FORMAT_WCNF && v < shape.model->variable_count; v++)
        if (shape.domain[v] != ZERO && shape.model->gain[v] > 0)
            PUSH(export->arena, formula.softs, (Term){shape.of[v], shape.model->gain[v]});
    arena_free(clauses.arena);
    return formula;
}
