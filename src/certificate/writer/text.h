/* The text of a certificate, and its names for junctions, wires, sets and rows. */
#ifndef CERTIFICATE_WRITER_TEXT_H
#define CERTIFICATE_WRITER_TEXT_H

#include "encoders/model.h"
#include "graph/graph.h"
#include "text/error.h"

typedef struct {
    Arena *arena;
    const Board *board;
    VECTOR(char) bytes;

    const Graph *graph;
    Ints free_cells; /* every `?`, whether a hole reaches it or not */
    int *rank;       /* by junction: its place among those */
    Ints set;        /* of such places, until it is written */

    const Rows *rows;
    int *row_number; /* by row: its number in the text, or -1 */
    int rows_written;
} ProofText;

void proof_text_print(ProofText *text, const char *format, ...) PRINTF_LIKE(2, 3);

/* Needed by all that follows. `rows` may be NULL if no sum has any. */
void proof_text_use(ProofText *text, const Graph *graph, const Rows *rows);
void proof_text_wire(ProofText *text, int wire);
/* A set is gathered junction by junction, and then written. */
void proof_text_gather(ProofText *text, int junction);
void proof_text_set(ProofText *text);
/* Whole lines: a sum, after those of its rows that are new. */
void proof_text_sum(ProofText *text, const Combination *combination);
/* A whole line, if there are `?` cells that no hole reaches. */
void proof_text_unreached(ProofText *text);

#endif
