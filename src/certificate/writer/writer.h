/* Writes a solve's proof in the format of docs/certificates.md. */
#ifndef SEARCH_CERTIFICATE_H
#define SEARCH_CERTIFICATE_H

#include "search/cases.h"
#include "search/record.h"

/* Gives the result a certificate of what it says. The cases must have proved its bound, and may be
 * NULL only if its target is reached. */
void certificate_write(Arena *arena, const Board *board, const Cases *cases, em_result *result);

#endif
