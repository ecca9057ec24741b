#include "certificate/writer/syntax.h"

#include "encoders/trail/rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_PIECE = BOARD_MAX_SIDE + 64 };

void script_print(Script *script, const char *format, ...) {
    while (script->text.capacity - script->text.count < LONGEST_PIECE)
        script->text.at = arena_grow(script->arena, script->text.at, &script->text.capacity, 1);
    va_list arguments;
    va_start(arguments, format);
    script->text.count +=
        vsnprintf(script->text.at + script->text.count, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static int cell_of(const Script *script, int junction) {
    const Point centre = script->graph->junctions[junction].centre;
    return centre.y / 2 * script->board->width + centre.x / 2;
}

void script_use(Script *script, const Graph *graph, const Rows *rows) {
    const Board *const board = script->board;
    script->graph = graph;
    script->rows = rows;
    script->row_number = new_ints(script->arena, rows ? rows->rows.count : 0, -1);
    script->rank = NEW(script->arena, int, graph->junction_count);
    for (int cell = 0, junction = 0; cell < board->height * board->width; cell++) {
        if (junction < graph->junction_count && cell_of(script, junction) == cell)
            script->rank[junction++] = script->free_cells.count;
        if (board->cells[cell] == '?')
            PUSH(script->arena, script->free_cells, cell);
    }
}

void script_wire(Script *script, int wire) {
    const Wire *const at = &script->graph->wires[wire];
    const int port = at->kind == WIRE_STOP ? 8 : at->from_side + (at->kind == WIRE_EXIT ? 4 : 0);
    script_print(script, " %d %d", cell_of(script, at->from), port);
}

void script_gather(Script *script, int junction) {
    PUSH(script->arena, script->set, script->rank[junction]);
}

static int ascending(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

/* A range may span cells that are not `?`. */
void script_set(Script *script) {
    const int *const set = script->set.at, *const cells = script->free_cells.at;
    if (script->set.count > 1)
        qsort(script->set.at, script->set.count, sizeof *set, ascending);
    script_print(script, " {");
    for (int first = 0, last = 0; first < script->set.count; first = ++last) {
        while (last + 1 < script->set.count && set[last + 1] == set[last] + 1)
            last++;
        script_print(script, last > first ? " %d-%d" : " %d", cells[set[first]], cells[set[last]]);
    }
    script_print(script, " }");
    script->set.count = 0;
}

void script_unlit(Script *script) {
    for (int rank = 0, junction = 0; rank < script->free_cells.count; rank++) {
        if (junction < script->graph->junction_count && script->rank[junction] == rank)
            junction++;
        else
            PUSH(script->arena, script->set, rank);
    }
    if (script->set.count == 0)
        return;
    script_print(script, "dead");
    script_set(script);
    script_print(script, "\n");
}

static void write_junctions(Script *script, const int *junctions, int count) {
    for (int i = 0; i < count; i++)
        script_gather(script, junctions[i]);
    script_set(script);
}

static void write_form(Script *script, const char *kind, const int *tags) {
    script_print(script, "row %s %d %d %d %d %d %d", kind, cell_of(script, tags[0]), tags[1],
                 tags[2], tags[3], tags[4], tags[5]);
}

/* encoders/trail/rows.h lists each kind's tags. */
static void write_row(Script *script, RowKind kind, const int *tags, int count) {
    if (kind == ROW_JUNCTION) {
        write_form(script, "junction", tags);
    } else if (kind == ROW_CONNECTED) {
        write_form(script, "connected", tags);
        write_junctions(script, tags + 1 + FORM_TAGS, count - 1 - FORM_TAGS);
    } else if (kind == ROW_ORDER) {
        script_print(script, "row order");
        script_wire(script, tags[0]);
    } else {
        script_print(script, "row parity %d %d", tags[0], tags[1]);
        write_junctions(script, tags + 3, tags[2]);
        for (int i = 3 + tags[2]; i < count; i += 2)
            script_print(script, " %d %d", cell_of(script, tags[i]), tags[i + 1]);
    }
    script_print(script, "\n");
}

/* The rows that ask for one end of each kind are left out: the checker picks one of each anyway. */
void script_sum(Script *script, const Combination *combination) {
    for (int i = 0; i < combination->count; i++) {
        const Row *const row = &script->rows->rows.at[combination->at[i].row];
        const int *const tags = script->rows->origins.at + row->origin;
        int *const number = &script->row_number[combination->at[i].row];
        if (row->sense != EXACTLY && *number < 0) {
            write_row(script, (RowKind)tags[0], tags + 1, row->origin_count - 1);
            *number = script->rows_written++;
        }
    }
    script_print(script, "sum");
    for (int i = 0; i < combination->count; i++) {
        const Multiple multiple = combination->at[i];
        if (script->row_number[multiple.row] >= 0)
            script_print(script, " %d %" PRId64, script->row_number[multiple.row], multiple.times);
    }
    script_print(script, "\n");
}
