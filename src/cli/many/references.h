/* The results of `batch`, from its folder or its JSON lines, found by a board's fingerprint. Only
 * an index is held in memory. */
#ifndef CLI_MANY_REFERENCES_H
#define CLI_MANY_REFERENCES_H

#include "cli/many/reference.h"
#include "cli/output.h"

typedef struct References References;

/* Passes over the lines of failed boards. Anything else that is no result fails the call, as does
 * finding none, unless it is `forgiving`. NULL after a failure. */
References *references_read(const char *path, bool forgiving, Failure *failure);
/* The strongest result that reference_from accepts, and of those the one with the least bound.
 * Workers may call it. */
bool references_find(const References *references, const em_board *board, Reference *reference);
/* Fails if writing would replace the lines, or a result in the folder. The path may be NULL. */
bool references_spared(const char *path, const Output *output, Failure *failure);
/* Accepts NULL. */
void references_free(References *references);

#endif
