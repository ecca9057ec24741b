/* Pairs a board with its answer in a folder, by name. */
#ifndef CLI_MANY_PAIRING_H
#define CLI_MANY_PAIRING_H

#include "cli/many/boards.h"
#include "cli/output.h"

typedef enum {
    PAIRING_NONE,
    PAIRING_SHARED, /* the only files that fit could as well be another board's */
    PAIRING_FOUND
} Pairing;

/* Unless there is none, `path` gets the file. */
Pairing pairing_find(const char *folder, const BoardFiles *files, size_t index,
                     char path[PATH_MAX]);
/* Fails if writing would replace a file that fits any board's name. The folder may be NULL. */
bool pairing_spared(const char *folder, const BoardFiles *files, const Output *output,
                    Failure *failure);

#endif
