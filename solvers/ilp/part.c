#include "solvers/ilp/part.h"

#include "base/random.h"

#include <math.h>

/* A part takes more unsettled rows until it has LEAST_ROWS rows, and SHARING times as many as any
 * one of them has brought. A smaller part is quicker for each pivot, but has to be loaded too. */
enum { LEAST_ROWS = 100, SHARING = 10 };
/* A part that has one in MOST_PARTS of the tight rows takes them all, and the rows that were added
 * or tight in the last RECENT_SOLVES solves. That costs little more, and saves many later parts. */
enum { MOST_PARTS = 3, RECENT_SOLVES = 3 };
/* Variables are left out of a part that has more than this many. */
enum { MOST_VARIABLES = 1000 };
enum { PATTERNS = 1024 };

/* Of the variables with one pattern so far, the two that would lose the least by moving. */
typedef struct {
    uint32_t pattern;
    double least, second;
} Rivals;

LpPart part_new(Basis *basis) {
    return (LpPart){basis, .of = NEW(basis->arena, PartVariable, basis->model->variable_count)};
}

static void include_row(LpPart *part, int row) {
    if (!part->basis->rows.at[row].in_part)
        PUSH(part->basis->arena, part->rows, row);
    part->basis->rows.at[row].in_part = true;
}

static void include_terms(LpPart *part, int row) {
    const Basis *const basis = part->basis;
    const Row *const header = basis_row(basis, row);
    const Term *const terms = row_terms(basis->model->rows, header);
    const uint32_t key = (uint32_t)random_next(&(Random){row});
    part->terms += header->count;
    for (int i = 0; i < header->count; i++) {
        const Column *const column = &basis->columns[terms[i].variable];
        PartVariable *const variable = &part->of[terms[i].variable];
        if (column->domain != FREE && !column->is_basic)
            continue;
        variable->pattern += key * (uint32_t)terms[i].coefficient;
        if (variable->column)
            continue;
        variable->column = -1;
        PUSH(basis->arena, part->variables, terms[i].variable);
        if (column->is_basic)
            include_row(part, column->owner);
    }
}

/* A row with thousands of terms, such as that of all the last wires, brings many variables that no
 * other row of the part tells apart. The simplex would move the cheapest of them first, and seldom
 * needs more than two. Returns whether two cheaper ones are in the part already. */
static bool is_outdone(const LpPart *part, int variable, Rivals *table) {
    const Column *const column = &part->basis->columns[variable];
    const bool is_used = column->value > 0;
    const uint32_t pattern = is_used ? ~part->of[variable].pattern : part->of[variable].pattern;
    const double loss = is_used ? column->reduced : -column->reduced;
    Rivals *const rivals = &table[pattern % PATTERNS];
    if (rivals->pattern != pattern || pattern == 0)
        *rivals = (Rivals){pattern, INFINITY, INFINITY};
    if (loss >= rivals->second)
        return true;
    *rivals = (Rivals){pattern, fmin(rivals->least, loss), fmax(rivals->least, loss)};
    return false;
}

static void choose_columns(LpPart *part, bool takes_all) {
    Arena *const arena = part->basis->arena;
    Rivals *const table = takes_all ? NULL : NEW(arena, Rivals, PATTERNS);
    part->columns.count = 0;
    for (int i = 0; i < part->variables.count; i++) {
        const int v = part->variables.at[i];
        if (table && !part->basis->columns[v].is_basic && is_outdone(part, v, table))
            continue;
        PUSH(arena, part->columns, v);
        part->of[v].column = part->columns.count;
    }
    arena_free(table);
}

static void include_recent_rows(LpPart *part) {
    const Basis *const basis = part->basis;
    const int before = part->rows.count;
    for (int i = 0; i < basis->held.count; i++) {
        const RowState *const state = &basis->rows.at[basis->held.at[i]];
        if (state->is_tight ||
            (state->last_solve > 0 && basis->solves - state->last_solve < RECENT_SOLVES))
            include_row(part, basis->held.at[i]);
    }
    for (int i = before; i < part->rows.count; i++)
        include_terms(part, part->rows.at[i]);
}

static void clear(LpPart *part) {
    while (part->variables.count > 0)
        part->of[part->variables.at[--part->variables.count]] = (PartVariable){0};
    while (part->rows.count > 0)
        part->basis->rows.at[part->rows.at[--part->rows.count]].in_part = false;
    part->terms = 0;
}

bool part_choose(LpPart *part, bool careful) {
    if (!careful)
        clear(part);
    bool any = false;
    for (int wanted = LEAST_ROWS, row;
         (careful || part->rows.count < wanted) && (row = basis_next_unsettled(part->basis)) >= 0;
         any = true) {
        const int before = part->rows.count;
        include_row(part, row);
        for (int i = before; i < part->rows.count; i++)
            include_terms(part, part->rows.at[i]);
        wanted = larger(wanted, SHARING * (part->rows.count - before));
    }
    if (any && part->rows.count * MOST_PARTS > part->basis->tight.count)
        include_recent_rows(part);
    choose_columns(part, careful || part->variables.count <= MOST_VARIABLES);
    return any;
}
