/* What an export is asked for, and the types that its parts share. */
#ifndef ENCODERS_EXPORT_REQUEST_H
#define ENCODERS_EXPORT_REQUEST_H

#include "encoders/model.h"
#include "exactmirrors.h"
#include "graph/graph.h"

enum { EXPORT_VERSION = 2 };

typedef enum { FORMAT_CNF, FORMAT_WCNF, FORMAT_OPB, FORMAT_LP, FORMAT_MPS } ExportFormat;

static inline bool format_has_clauses(ExportFormat format) {
    return format != FORMAT_LP && format != FORMAT_MPS;
}

typedef struct {
    ExportFormat format;
    em_encoding encoding;
    int target;             /* only beams at least this strong are solutions; 0 for any beam */
    bool wcnf_2022;         /* `h` for a hard clause, and no `p` line */
    const char *board_name; /* for the header; any bytes */
    bool opb_2024;          /* `#equal=` and `intsize=` on the first line */
    /* Writes the board as a wide one, whatever its size. Version 1 wrote every board so. */
    bool as_wide;
} ExportRequest;

/* In every format the model's variable v is number v + 1. The variable after the model's is always
 * 0, and is used wherever a format has no way to write an empty clause or sum. */
typedef struct {
    Arena *arena;
    const Board *board;
    ExportRequest request;
    const Graph *graph; /* NULL for `flow` */
    const Model *model;
    int zero; /* that variable, counted from 0 as the model's are */
    /* A wide board would need too many clauses for vertex elimination and a unary count, so it gets
     * ranks and an adder. */
    bool is_wide;
} Export;

typedef struct {
    int variables;
    int64_t constraints;
} ExportSize;

/* Takes the next piece of the text; false stops the export. */
typedef bool (*ExportSink)(void *context, const char *bytes, size_t size);

extern const char SINK_REFUSED[];

#endif
