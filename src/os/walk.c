#include "os/walk.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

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

static int by_name(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool is_passed_over(const FTSENT *entry, const Walk *walk, const struct stat *skipped) {
    if (entry->fts_level == FTS_ROOTLEVEL)
        return false;
    return (entry->fts_name[0] == '.' && !walk->thorough) ||
           (entry->fts_info == FTS_D && skipped && entry->fts_statp->st_dev == skipped->st_dev &&
            entry->fts_statp->st_ino == skipped->st_ino);
}

static bool visit(const FTSENT *entry, const Walk *walk) {
    const int kind = entry->fts_info;
    int error = kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS ? entry->fts_errno : 0;
    if (kind == FTS_SLNONE && stat(entry->fts_path, &(struct stat){0}) != 0)
        error = errno;
    return (kind != FTS_F && !error) || error == ELOOP ||
           walk->visit(entry->fts_path, error, walk->user);
}

bool walk_folder(const char *root, const Walk *walk) {
    struct stat status;
    const bool skips = walk->skipped && stat(walk->skipped, &status) == 0;
    const int links = walk->thorough ? FTS_PHYSICAL | FTS_COMFOLLOW : FTS_LOGICAL;
    FTS *tree = fts_open((char *[]){(char *)root, NULL}, links | FTS_NOCHDIR, by_name);
    if (!tree)
        return walk->visit(root, errno, walk->user);
    bool going = true;
    for (FTSENT *entry = NULL; going && (entry = fts_read(tree));)
        if (is_passed_over(entry, walk, skips ? &status : NULL))
            (void)fts_set(tree, entry, FTS_SKIP);
        else
            going = visit(entry, walk);
    going = going && (errno == 0 || walk->visit(root, errno, walk->user));
    (void)fts_close(tree);
    return going;
}
