/* The kinds of row in the trail model. Each is tagged with its kind and then the numbers listed
 * here, from which a certificate names it. docs/encodings.md gives the argument for each. */
#ifndef ENCODERS_TRAIL_ROWS_H
#define ENCODERS_TRAIL_ROWS_H

#include "encoders/model.h"
#include "graph/graph.h"

typedef enum {
    ROW_FIRST_END,
    ROW_LAST_END,
    ROW_JUNCTION, /* junction, form */
    ROW_ORDER,    /* an entry wire */
    /* holds source, holds sink, size, junctions, then (junction, side) of each idle wire */
    ROW_PARITY,
    ROW_CONNECTED /* junction, form, junctions */
} RowKind;

/* A weighted sum of what one junction uses: its four sides, and its stop. */
typedef struct {
    int side[4], stop;
} Form;

enum { FORM_TAGS = 5 };

/* The trail model's state. Variable w is wire w. */
typedef struct {
    const Graph *graph;
    bool *inside; /* by node; all false between calls */
} Trail;

void trail_row_ends(Model *model, int end);
void trail_row_junction(Model *model, int junction, Form form, int limit);
/* Of a beam between two holes and its reverse, keeps the one that enters by the earlier wire. */
void trail_row_order(Model *model, int entry);
/* `nodes` may hold the source and the sink. Crossing wires count as busy unless `idle` marks them
 * (NULL: none). The busy ones, the source and the sink must be odd in number. */
void trail_row_parity(Model *model, const int *nodes, int count, const bool *idle);
/* The form, which is even and at most 2, at a junction among the `junctions`. */
void trail_row_connected(Model *model, const int *junctions, int count, int junction, Form form);

#endif
