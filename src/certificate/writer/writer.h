/* Writes a finished proof in the format of docs/certificates.md. It searches for nothing. */
#ifndef CERTIFICATE_WRITER_WRITER_H
#define CERTIFICATE_WRITER_WRITER_H

#include "solvers/case.h"

typedef struct {
    em_status status;
    int target, bound;
    const Answer *answer; /* may be NULL */
} Conclusion;

/* Why the conclusion's bound holds. A reached target needs none of it. */
typedef struct {
    const Graph *graph;
    const Case *all_beams; /* the root of the cases */
    const Rows *rows;      /* those that the cases' trees name; NULL if there are no trees */
    bool by_rooms; /* the checker is to work out the root's components, in place of any tree */
} Argument;

/* Returns the text, for `free`. */
char *certificate_write(Arena *arena, const Board *board, const Conclusion *conclusion,
                        const Argument *argument);

#endif
