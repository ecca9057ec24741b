#include "cli/many/folder.h"

#include <dirent.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The folders that must not be entered: those above, and the skipped one. */
typedef struct Barred {
    struct stat status;
    const struct Barred *next;
} Barred;

bool path_join(char path[PATH_MAX], const char *folder, const char *name, const char *ending) {
    const char *slash = path_ends_with(folder, "/") ? "" : "/";
    if (snprintf(path, PATH_MAX, "%s%s%s%s", folder, slash, name, ending) < PATH_MAX)
        return true;
    errno = ENAMETOOLONG;
    return false;
}

bool path_ends_with(const char *path, const char *ending) {
    const size_t length = strlen(path);
    return length >= strlen(ending) && strcmp(path + length - strlen(ending), ending) == 0;
}

const char *path_last_part(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static bool is_barred(const struct stat *status, const Barred *barred) {
    for (; barred; barred = barred->next)
        if (barred->status.st_dev == status->st_dev && barred->status.st_ino == status->st_ino)
            return true;
    return false;
}

static bool is_wanted(const char *name, const Walk *walk) {
    return name[0] != '.' || (walk->thorough && strcmp(name, ".") != 0 && strcmp(name, "..") != 0);
}

static int by_bytes(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

// NOLINTBEGIN(misc-no-recursion): PATH_MAX bounds the depth
static bool walk_folder(const char *folder, const Barred *barred, const Walk *walk);

static bool walk_entry(const char *path, const Barred *barred, const Walk *walk) {
    Barred here = {.next = barred};
    if ((walk->thorough ? lstat : stat)(path, &here.status) != 0)
        return errno == ELOOP || walk->visit(path, errno, walk->user);
    if (S_ISDIR(here.status.st_mode))
        return is_barred(&here.status, barred) || walk_folder(path, &here, walk);
    return !S_ISREG(here.status.st_mode) || walk->visit(path, 0, walk->user);
}

static bool walk_folder(const char *folder, const Barred *barred, const Walk *walk) {
    struct dirent **entries = NULL;
    char *path = malloc(PATH_MAX);
    const int count = path ? scandir(folder, &entries, NULL, by_bytes) : -1;
    bool going = count >= 0 || walk->visit(folder, errno, walk->user);
    for (int i = 0; i < count; i++) {
        const char *name = entries[i]->d_name;
        if (going && is_wanted(name, walk))
            going = path_join(path, folder, name, "") ? walk_entry(path, barred, walk)
                                                      : walk->visit(path, errno, walk->user);
        free(entries[i]);
    }
    free((void *)entries);
    free(path);
    return going;
}
// NOLINTEND(misc-no-recursion)

bool folder_walk(const char *root, const Walk *walk) {
    Barred skipped = {0};
    Barred top = {0};
    if (walk->skipped && stat(walk->skipped, &skipped.status) == 0)
        top.next = &skipped;
    if (stat(root, &top.status) != 0)
        return walk->visit(root, errno, walk->user);
    return walk_folder(root, &top, walk);
}
