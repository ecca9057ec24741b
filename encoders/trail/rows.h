/* The kinds of row in the trail model. A row's first tag is its kind, and the numbers listed beside
 * that kind follow. A certificate names the row by those tags. docs/encodings.md shows why each
 * kind is valid. */
#ifndef ENCODERS_TRAIL_ROWS_H
#define ENCODERS_TRAIL_ROWS_H

#include "encoders/model.h"
#include "graph/graph.h"

typedef enum {
    ROW_FIRST_END,
    ROW_LAST_END,
    ROW_JUNCTION, /* junction, form */
    ROW_ORDER,    /* an entry wire */
    /* whether the set holds the source, whether it holds the sink, its number of junctions, those
     * junctions, and then a junction and a side for each idle wire that crosses its border */
    ROW_PARITY,
    ROW_CONNECTED /* junction, form, junctions */
} RowKind;

/* A form is a weighted sum of what one junction uses. It has a coefficient for each of the four
 * sides, and one for the stop. As tags, those are five numbers in that order. */
typedef struct {
    int side[4], stop;
} Form;

enum { FORM_TAGS = 5 };

/* The trail model's state. Variable w is wire w. */
typedef struct {
    const Graph *graph;
    bool *inside; /* by node; all false between calls */
    int *bonus;   /* by wire: see rematch.c. NULL before the first rematch. */
} Trail;

/* Says that exactly one end of that list, FIRST_END or LAST_END, is used. */
void trail_row_ends(Model *model, int end);
/* Says that the form, at this junction, is at most the limit. */
void trail_row_junction(Model *model, int junction, Form form, int limit);
/* Forbids entering by this entry's hole or a later one while leaving by that hole or an earlier
 * one. Of a beam between two holes and its reverse, the one that enters by the earlier hole obeys
 * every such row. */
void trail_row_order(Model *model, int entry);
/* Writes the parity row of a set of nodes, which may hold the source and the sink. An inner wire
 * that crosses the set's border is idle if `idle` marks it, and otherwise busy; `idle` may be NULL.
 * The row says that a beam leaves a busy wire unused, or crosses by a wire that is not busy. The
 * busy wires, with the source and the sink if they are in the set, must be odd in number. */
void trail_row_parity(Model *model, const int *nodes, int count, const bool *idle);
/* Says that the form at `junction` is at most the number of wires in use that leave the set
 * `junctions`, which must hold it. On every beam the form must be even and at most 2, and 0 if the
 * junction is not visited. */
void trail_row_connected(Model *model, const int *junctions, int count, int junction, Form form);

#endif
