#include "encoders/rows.h"

#include <assert.h>
#include <stdlib.h>

Rows *rows_new(Arena *arena, int variable_count) {
    Rows *const rows = NEW(arena, Rows, 1);
    rows->arena = arena;
    rows->slot = new_ints(arena, variable_count, -1);
    rows->terms.at = arena_grow(arena, NULL, &rows->terms.capacity, sizeof(Term));
    return rows;
}

void rows_term(Rows *rows, int variable, int coefficient) {
    if (rows->slot[variable] >= 0) {
        rows->terms.at[rows->slot[variable]].coefficient += coefficient;
        return;
    }
    rows->slot[variable] = rows->terms.count;
    PUSH(rows->arena, rows->terms, (Term){variable, coefficient});
}

void rows_tag(Rows *rows, int number) {
    PUSH(rows->arena, rows->origins, number);
}

bool row_holds(const Rows *rows, int row, const bool *values) {
    const Row *const header = &rows->rows.at[row];
    const Term *const terms = row_terms(rows, header);
    int slack = header->limit;
    for (int i = 0; i < header->count; i++)
        slack -= terms[i].coefficient * values[terms[i].variable];
    if (header->sense == EXACTLY)
        return slack == 0;
    return slack >= 0 && (header->sense == AT_MOST || slack % 2 == 0);
}

static void check_known(const Rows *rows, int row) {
    if (rows->known && !row_holds(rows, row, rows->known))
        arena_fail(rows->arena, "a row excludes the known beam");
}

void rows_watch(Rows *rows, const bool *known) {
    rows->known = known;
    for (int row = 0; row < rows->rows.count; row++)
        check_known(rows, row);
}

void rows_close(Rows *rows, Sense sense, int limit) {
    int kept = rows->open_terms, weight = abs(limit);
    for (int i = rows->open_terms; i < rows->terms.count; i++) {
        const Term term = rows->terms.at[i];
        rows->slot[term.variable] = -1;
        weight += abs(term.coefficient);
        if (term.coefficient != 0)
            rows->terms.at[kept++] = term;
    }
    PUSH(rows->arena, rows->rows,
         (Row){rows->open_terms, kept - rows->open_terms, sense, limit, weight, rows->open_origin,
               rows->origins.count - rows->open_origin});
    rows->open_terms = rows->terms.count = kept;
    rows->open_origin = rows->origins.count;
    check_known(rows, rows->rows.count - 1);
    arena_poll_at(rows->arena, rows->rows.count);
}

void rows_retract(Rows *rows) {
    assert(rows->rows.count > 0 && rows->terms.count == rows->open_terms);
    const Row row = rows->rows.at[--rows->rows.count];
    rows->open_terms = rows->terms.count = row.first;
    rows->open_origin = rows->origins.count = row.origin;
}

/* Moves the terms and the tags of the rows from `first` on down to these places, with no gaps. */
static void pack(Rows *rows, int first, int terms, int origins) {
    assert(rows->terms.count == rows->open_terms);
    for (int r = first; r < rows->rows.count; r++) {
        Row *const row = &rows->rows.at[r];
        for (int i = 0; i < row->count; i++)
            rows->terms.at[terms + i] = rows->terms.at[row->first + i];
        for (int i = 0; i < row->origin_count; i++)
            rows->origins.at[origins + i] = rows->origins.at[row->origin + i];
        row->first = terms;
        row->origin = origins;
        terms += row->count;
        origins += row->origin_count;
    }
    rows->open_terms = rows->terms.count = terms;
    rows->open_origin = rows->origins.count = origins;
}

void rows_drop_newest(Rows *rows, int first, const bool *dropped) {
    if (first == rows->rows.count)
        return;
    const Row oldest = rows->rows.at[first];
    int kept = first;
    for (int r = first; r < rows->rows.count; r++)
        if (!dropped[r - first])
            rows->rows.at[kept++] = rows->rows.at[r];
    rows->rows.count = kept;
    pack(rows, first, oldest.first, oldest.origin);
}

void rows_empty(Rows *rows, const Ints *emptied) {
    for (int i = 0; i < emptied->count; i++)
        rows->rows.at[emptied->at[i]] = (Row){.sense = AT_MOST};
    pack(rows, 0, 0, 0);
}

double row_excess(const Rows *rows, int row, const double *point) {
    const Row *const header = &rows->rows.at[row];
    const Term *const terms = row_terms(rows, header);
    double excess = -header->limit;
    for (int i = 0; i < header->count; i++)
        excess += terms[i].coefficient * point[terms[i].variable];
    return excess;
}

void rows_keep_if_violated(Rows *rows, const double *point) {
    if (row_excess(rows, rows->rows.count - 1, point) <= VIOLATED)
        rows_retract(rows);
}

bool multiple_counts(const Rows *rows, Multiple multiple, int64_t *room) {
    const Row *const row = &rows->rows.at[multiple.row];
    int64_t size;
    if ((multiple.times < 0 && row->sense != EXACTLY) ||
        __builtin_mul_overflow(llabs(multiple.times), row->weight, &size) || size > *room)
        return false;
    *room -= size;
    return true;
}

int64_t rows_subtract(const Rows *rows, const Combination *combination, int64_t *reduced) {
    int64_t limits = 0, room = COMBINATION_ROOM;
    for (int i = 0; i < combination->count; i++) {
        const Multiple multiple = combination->at[i];
        const Row *const row = &rows->rows.at[multiple.row];
        const Term *const terms = row_terms(rows, row);
        if (!multiple_counts(rows, multiple, &room))
            continue;
        limits += multiple.times * row->limit;
        for (int k = 0; k < row->count; k++)
            reduced[terms[k].variable] -= multiple.times * terms[k].coefficient;
    }
    return limits;
}
