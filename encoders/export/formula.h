/* The clauses of an export. They are made anew on each call and never stored, so a writer counts
 * them for its header in one call and prints them in another. */
#ifndef ENCODERS_EXPORT_FORMULA_H
#define ENCODERS_EXPORT_FORMULA_H

#include "encoders/export/request.h"

/* Receives one clause, which is never empty. */
typedef void (*ClauseVisit)(void *context, const int *literals, int count);

typedef struct {
    ExportSize size; /* without the softs */
    /* For WCNF: literals and their weights. Those that a beam makes true add up to its strength. */
    VECTOR(Term) softs;
} Formula;

/* Calls `visit`, unless it is NULL, for each clause. OPB can state the model's rows directly,
 * so for that format the clauses leave them out. */
Formula formula_emit(const Export *export, ClauseVisit visit, void *context);

#endif
