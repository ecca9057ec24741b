#include "encoders/export/formula.h"

#include "encoders/export/adder.h"
#include "encoders/export/ranks.h"

typedef struct {
    ClauseVisit visit;
    void *context;
    int false_literal;
    int64_t count;
} Relay;

static void relay_clause(void *context, const int *literals, int count) {
    Relay *const relay = context;
    relay->count++;
    if (relay->visit)
        relay->visit(relay->context, count ? literals : &relay->false_literal, count ? count : 1);
}

ExportSize formula_emit(const Export *export, ClauseVisit visit, void *context) {
    const Model *const model = export->model;
    Relay relay = {visit, context, export->zero + 1, 0};
    Clauses clauses = {.arena = arena_nest(export->arena),
                       .variable_count = export->zero + 1,
                       .add = relay_clause,
                       .context = &relay};
    clauses_short(&clauses, -relay.false_literal, 0, 0);
    ranks_connect(&clauses, model);
    if (export->request.format != FORMAT_OPB) {
        for (int row = 0; row < model->own_rows; row++)
            clauses_row(&clauses, model->rows, row, NULL);
        if (export->request.target)
            adder_at_least(&clauses, model->gain, model->variable_count, export->request.target);
    }
    arena_free(clauses.arena);
    return (ExportSize){clauses.variable_count, relay.count};
}
