/* Paths, and walking through folders. */
#ifndef OS_WALK_H
#define OS_WALK_H

#include <limits.h>
#include <stdbool.h>

typedef struct {
    /* Gets each regular file with an `error` of 0, and whatever cannot be examined with its errno.
     * False ends the walk. */
    bool (*visit)(const char *path, int error, void *user);
    void *user;
    const char *skipped; /* a folder that is not entered unless it is the root; may be NULL */
    bool thorough;       /* hidden names too, but then no symbolic links */
} Walk;

/* Depth first, in the order of the names' bytes. A link back to a folder above is passed over.
 * False if `visit` ended the walk. */
bool walk_folder(const char *root, const Walk *walk);
bool folder_exists(const char *path);

/* `folder/name` and the ending. False, with errno set, if that is too long. */
bool path_join(char path[PATH_MAX], const char *folder, const char *name, const char *ending);
bool path_ends_with(const char *path, const char *ending);
const char *path_last_part(const char *path);

#endif
