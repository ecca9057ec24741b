/* The clauses of an export. They are made anew on each call and never stored, so a writer counts
 * them for its header in one call and prints them in another. */
#ifndef ENCODERS_EXPORT_FORMULA_H
#define ENCODERS_EXPORT_FORMULA_H

#include "encoders/export/export.h"

/* No clause is empty. */
typedef void (*ClauseVisit)(void *context, const int *literals, int count);

/* `visit` may be NULL. OPB states rows and target as they are, so its clauses leave them out. */
ExportSize formula_emit(const Export *export, ClauseVisit visit, void *context);

#endif
