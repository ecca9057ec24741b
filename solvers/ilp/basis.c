#include "solvers/ilp/basis.h"

#include <assert.h>
#include <math.h>

/* A reduced gain or an excess below these counts as 0. Both are above GLPK's own tolerances. */
static const double LEAST_REDUCED = 2e-7, LEAST_EXCESS = 1e-6;
/* A basic variable whose value changes by less than this has met only a rounding error. */
static const double LEAST_CHANGE = 1e-12;

Basis *basis_new(Arena *arena, const Model *model, const Domain *root_domain) {
    Basis *const basis = NEW(arena, Basis, 1);
    *basis =
        (Basis){arena, model, root_domain, .columns = NEW(arena, Column, model->variable_count)};
    for (int v = 0; v < model->variable_count; v++)
        basis->columns[v] = (Column){.first_term = -1, .owner = -1, .domain = ZERO};
    return basis;
}

/* ---- The unsettled rows ---- */

bool row_is_unsettled(const RowState *state) {
    const bool is_exact = state->is_tight || state->is_equation;
    return state->is_stale || (is_exact ? fabs(state->excess) : state->excess) > LEAST_EXCESS;
}

/* The rows take turns, but the model's own inequalities wait for all the others. Most of them hold
 * once the cuts do, and each that became tight would tie more rows to each other. */
static void list_unsettled(Basis *basis, int row) {
    const RowState *const state = &basis->rows.at[row];
    const bool waits = row < basis->model->own_rows && !state->is_tight && !state->is_equation;
    heap_push(basis->arena, &basis->unsettled, ++basis->listed + (waits ? INT64_MAX / 2 : 0), row);
}

/* A stale row comes before all others, and a stale equation first of all: see basis_review. */
void basis_make_stale(Basis *basis, int row) {
    RowState *const state = &basis->rows.at[row];
    if (!state->is_stale)
        heap_push(basis->arena, &basis->unsettled, -state->is_equation, row);
    state->is_stale = true;
}

int basis_next_unsettled(Basis *basis) {
    while (basis->unsettled.count > 0) {
        const int row = heap_pop(&basis->unsettled).item;
        if (row_is_unsettled(&basis->rows.at[row]))
            return row;
    }
    return -1;
}

/* ---- Rows ---- */

/* A variable that can never move again needs no list. */
static void list_terms(Basis *basis, int row) {
    const Row *const header = basis_row(basis, row);
    const Term *const terms = row_terms(basis->model->rows, header);
    arena_poll_at(basis->arena, row);
    for (int i = 0; i < header->count; i++) {
        Column *const column = &basis->columns[terms[i].variable];
        const Domain at_root = basis->root_domain[terms[i].variable];
        if (at_root != FREE && column->value == at_root && !column->is_basic)
            continue;
        PUSH(basis->arena, basis->terms,
             (ColumnTerm){row, terms[i].coefficient, column->first_term});
        column->first_term = basis->terms.count - 1;
    }
}

void basis_add_row(Basis *basis, int row) {
    const Row *const header = basis_row(basis, row);
    const Term *const terms = row_terms(basis->model->rows, header);
    while (basis->rows.count <= row)
        PUSH(basis->arena, basis->rows, (RowState){0});
    RowState *const state = &basis->rows.at[row];
    *state = (RowState){.excess = -header->limit,
                        .last_solve = basis->solves,
                        .owned = -1,
                        .is_held = true,
                        .is_equation = header->sense == EXACTLY};
    PUSH(basis->arena, basis->held, row);
    for (int i = 0; i < header->count; i++)
        state->excess += terms[i].coefficient * basis->columns[terms[i].variable].value;
    list_terms(basis, row);
    if (row_is_unsettled(state))
        list_unsettled(basis, row);
}

void basis_remove_rows(Basis *basis, const Ints *rows) {
    for (int i = 0; i < rows->count; i++) {
        assert(!basis->rows.at[rows->at[i]].is_tight);
        basis->rows.at[rows->at[i]] = (RowState){0};
    }
    for (int v = 0; v < basis->model->variable_count; v++)
        basis->columns[v].first_term = -1;
    basis->terms.count = 0;
    int kept = 0;
    for (int i = 0; i < basis->held.count; i++)
        if (basis->rows.at[basis->held.at[i]].is_held)
            list_terms(basis, basis->held.at[kept++] = basis->held.at[i]);
    basis->held.count = kept;
}

void basis_set_dual(Basis *basis, int row, double dual) {
    const Row *const header = basis_row(basis, row);
    const Term *const terms = row_terms(basis->model->rows, header);
    const double change = dual - basis->rows.at[row].dual;
    basis->rows.at[row].dual = dual;
    basis->value -= change * basis->rows.at[row].excess;
    for (int i = 0; change != 0 && i < header->count; i++)
        basis->columns[terms[i].variable].reduced -= change * terms[i].coefficient;
}

void basis_set_tight(Basis *basis, int row, bool is_tight) {
    RowState *const state = &basis->rows.at[row];
    if (is_tight && !state->is_tight) {
        state->place = basis->tight.count;
        PUSH(basis->arena, basis->tight, row);
    } else if (!is_tight && state->is_tight) {
        const int last = basis->tight.at[--basis->tight.count];
        basis->tight.at[basis->rows.at[last].place = state->place] = last;
    }
    if (state->is_tight || is_tight)
        state->last_solve = basis->solves;
    state->is_tight = is_tight;
    if (state->owned >= 0 && !(is_tight && basis->columns[state->owned].is_basic)) {
        basis->columns[state->owned].owner = -1;
        state->owned = -1;
    }
}

/* ---- Variables ---- */

void basis_set_value(Basis *basis, int variable, double value) {
    Column *const column = &basis->columns[variable];
    const double change = value - column->value;
    if (fabs(change) < LEAST_CHANGE && (column->is_basic || change == 0))
        return;
    column->value = value;
    basis->value += change * column->reduced;
    for (int t = column->first_term; t >= 0; t = basis->terms.at[t].next) {
        const ColumnTerm term = basis->terms.at[t];
        RowState *const state = &basis->rows.at[term.row];
        const bool was_unsettled = row_is_unsettled(state);
        state->excess += change * term.coefficient;
        if (!was_unsettled && row_is_unsettled(state))
            list_unsettled(basis, term.row);
    }
}

/* The row takes the variable from which the search reached it, whose old owner does the same. */
static void pass_on_variables(Basis *basis, int row) {
    while (row >= 0) {
        RowState *const state = &basis->rows.at[row];
        Column *const column = &basis->columns[state->owned = state->via];
        const int old_owner = column->owner;
        column->owner = row;
        row = old_owner;
    }
}

/* This is a breadth-first search for an augmenting path in a bipartite matching. There is one,
 * because a regular matrix has a term of its determinant that is not 0. */
void basis_find_owner(Basis *basis, int variable) {
    const int64_t search = ++basis->searches;
    basis->queue.count = 0;
    PUSH(basis->arena, basis->queue, variable);
    for (int i = 0; i < basis->queue.count; i++)
        for (int t = basis->columns[basis->queue.at[i]].first_term; t >= 0;
             t = basis->terms.at[t].next) {
            RowState *const state = &basis->rows.at[basis->terms.at[t].row];
            if (!state->is_tight || !state->in_part || state->seen == search)
                continue;
            state->seen = search;
            state->via = basis->queue.at[i];
            if (state->owned < 0) {
                pass_on_variables(basis, basis->terms.at[t].row);
                return;
            }
            PUSH(basis->arena, basis->queue, state->owned);
        }
    arena_fail(basis->arena, "GLPK has left a singular basis");
}

/* Returns whether the variable has any. */
static bool make_equations_stale(Basis *basis, const Column *column) {
    bool any = false;
    for (int t = column->first_term; t >= 0; t = basis->terms.at[t].next)
        if (basis->rows.at[basis->terms.at[t].row].is_equation) {
            basis_make_stale(basis, basis->terms.at[t].row);
            any = true;
        }
    return any;
}

/* A new domain can set free thousands of candidates for an end that all have a positive reduced
 * gain. To use them all would unsettle rows all over the board. So they stay unused, and the
 * equation that allows only one of them is solved first, which raises its dual. */
void basis_review(Basis *basis, int variable) {
    const Column *const column = &basis->columns[variable];
    const bool is_tied = fabs(column->reduced) < LEAST_REDUCED;
    if (column->is_basic) {
        if (!is_tied || column->domain != FREE)
            basis_make_stale(basis, column->owner);
    } else if (column->domain != FREE) {
        basis_set_value(basis, variable, column->domain);
    } else if (!is_tied && column->value != (column->reduced > 0)) {
        const bool is_new_end = column->reduced > 0 && basis->model->end_of[variable] != NO_END;
        if (!is_new_end || !make_equations_stale(basis, column))
            basis_set_value(basis, variable, column->reduced > 0);
    }
}
