/* The text of a certificate, and its names for junctions, wires, sets and rows. */
#ifndef SEARCH_SCRIPT_H
#define SEARCH_SCRIPT_H

#include "encoders/model.h"
#include "graph/graph.h"
#include "text/error.h"

typedef struct {
    Arena *arena;
    const Board *board;
    VECTOR(char) text;

    const Graph *graph;
    Ints free_cells; /* every `?`, whether a hole reaches it or not */
    int *rank;       /* by junction: its place among those */
    Ints set;        /* of such places, until it is written */

    const Rows *rows;
    int *row_number; /* by row: its number in the text, or -1 */
    int rows_written;
} Script;

void script_print(Script *script, const char *format, ...) PRINTF_LIKE(2, 3);

/* Needed by all that follows. `rows` may be NULL if no sum has any. */
void script_use(Script *script, const Graph *graph, const Rows *rows);
void script_wire(Script *script, int wire);
/* A set is gathered junction by junction, and then written. */
void script_gather(Script *script, int junction);
void script_set(Script *script);
/* Whole lines: a sum, after those of its rows that are new. */
void script_sum(Script *script, const Combination *combination);
/* A whole line, if there are `?` cells that no hole reaches. */
void script_unlit(Script *script);

#endif
