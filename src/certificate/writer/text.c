#include "certificate/writer/text.h"

#include "encoders/trail/rows.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_PIECE = BOARD_MAX_SIDE + 64 };

void proof_text_print(ProofText *text, const char *format, ...) {
    while (text->bytes.capacity - text->bytes.count < LONGEST_PIECE)
        text->bytes.at = arena_grow(text->arena, text->bytes.at, &text->bytes.capacity, 1);
    va_list arguments;
    va_start(arguments, format);
    text->bytes.count +=
        vsnprintf(text->bytes.at + text->bytes.count, LONGEST_PIECE, format, arguments);
    va_end(arguments);
}

static int cell_of(const ProofText *text, int junction) {
    const Point centre = text->graph->junctions[junction].centre;
    return centre.y / 2 * text->board->width + centre.x / 2;
}

void proof_text_use(ProofText *text, const Graph *graph, const Rows *rows) {
    const Board *const board = text->board;
    text->graph = graph;
    text->rows = rows;
    text->row_number = new_ints(text->arena, rows ? rows->rows.count : 0, -1);
    text->rank = NEW(text->arena, int, graph->junction_count);
    for (int cell = 0, junction = 0; cell < board->height * board->width; cell++) {
        if (junction < graph->junction_count && cell_of(text, junction) == cell)
            text->rank[junction++] = text->free_cells.count;
        if (board->cells[cell] == '?')
            PUSH(text->arena, text->free_cells, cell);
    }
}

void proof_text_wire(ProofText *text, int wire) {
    const Wire *const at = &text->graph->wires[wire];
    const int port = at->kind == WIRE_STOP ? 8 : at->from_side + (at->kind == WIRE_EXIT ? 4 : 0);
    proof_text_print(text, " %d %d", cell_of(text, at->from), port);
}

void proof_text_gather(ProofText *text, int junction) {
    PUSH(text->arena, text->set, text->rank[junction]);
}

static int ascending(const void *first, const void *second) {
    return *(const int *)first - *(const int *)second;
}

/* A range may span cells that are not `?`. */
void proof_text_set(ProofText *text) {
    const int *const set = text->set.at, *const cells = text->free_cells.at;
    if (text->set.count > 1)
        qsort(text->set.at, text->set.count, sizeof *set, ascending);
    proof_text_print(text, " {");
    for (int first = 0, last = 0; first < text->set.count; first = ++last) {
        while (last + 1 < text->set.count && set[last + 1] == set[last] + 1)
            last++;
        proof_text_print(text, last > first ? " %d-%d" : " %d", cells[set[first]],
                         cells[set[last]]);
    }
    proof_text_print(text, " }");
    text->set.count = 0;
}

void proof_text_unreached(ProofText *text) {
    for (int rank = 0, junction = 0; rank < text->free_cells.count; rank++) {
        if (junction < text->graph->junction_count && text->rank[junction] == rank)
            junction++;
        else
            PUSH(text->arena, text->set, rank);
    }
    if (text->set.count == 0)
        return;
    proof_text_print(text, "dead");
    proof_text_set(text);
    proof_text_print(text, "\n");
}

static void write_junctions(ProofText *text, const int *junctions, int count) {
    for (int i = 0; i < count; i++)
        proof_text_gather(text, junctions[i]);
    proof_text_set(text);
}

static void write_form(ProofText *text, const char *kind, const int *tags) {
    proof_text_print(text, "row %s %d %d %d %d %d %d", kind, cell_of(text, tags[0]), tags[1],
                     tags[2], tags[3], tags[4], tags[5]);
}

/* encoders/trail/rows.h lists each kind's tags. */
static void write_row(ProofText *text, RowKind kind, const int *tags, int count) {
    if (kind == ROW_JUNCTION) {
        write_form(text, "junction", tags);
    } else if (kind == ROW_CONNECTED) {
        write_form(text, "connected", tags);
        write_junctions(text, tags + 1 + FORM_TAGS, count - 1 - FORM_TAGS);
    } else if (kind == ROW_ORDER) {
        proof_text_print(text, "row order");
        proof_text_wire(text, tags[0]);
    } else {
        proof_text_print(text, "row parity %d %d", tags[0], tags[1]);
        write_junctions(text, tags + 3, tags[2]);
        for (int i = 3 + tags[2]; i < count; i += 2)
            proof_text_print(text, " %d %d", cell_of(text, tags[i]), tags[i + 1]);
    }
    proof_text_print(text, "\n");
}

/* The rows that ask for one end of each kind are left out: the checker picks one of each anyway. */
void proof_text_sum(ProofText *text, const Combination *combination) {
    for (int i = 0; i < combination->count; i++) {
        const Row *const row = &text->rows->rows.at[combination->at[i].row];
        const int *const tags = text->rows->origins.at + row->origin;
        int *const number = &text->row_number[combination->at[i].row];
        if (row->sense != EXACTLY && *number < 0) {
            write_row(text, (RowKind)tags[0], tags + 1, row->origin_count - 1);
            *number = text->rows_written++;
        }
    }
    proof_text_print(text, "sum");
    for (int i = 0; i < combination->count; i++) {
        const Multiple multiple = combination->at[i];
        if (text->row_number[multiple.row] >= 0)
            proof_text_print(text, " %d %" PRId64, text->row_number[multiple.row], multiple.times);
    }
    proof_text_print(text, "\n");
}
