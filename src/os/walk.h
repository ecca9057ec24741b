/* Walks through a folder and those below it. */
#ifndef OS_WALK_H
#define OS_WALK_H

#include <stdbool.h>

typedef struct {
    /* Gets each regular file with an `error` of 0, and whatever cannot be examined with its errno.
     * False ends the walk. */
    bool (*visit)(const char *path, int error, void *user);
    void *user;
    const char *skipped[2]; /* folders that are not entered, unless as the root; each may be NULL */
    bool thorough;          /* hidden names too, but then no symbolic links */
    bool shallow;           /* no folder is entered */
} Walk;

/* Depth first, in the order of the names' bytes. A link back to a folder above is passed over.
 * False if `visit` ended the walk. */
bool walk_folder(const char *root, const Walk *walk);

#endif
