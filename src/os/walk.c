#include "os/walk.h"

#include "os/files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct Folder Folder;

struct Folder {
    const char *path;
    uv_stat_t status;
    const Folder *above;
};

static bool walk_below(const Folder *folder, const Walk *walk);

static bool enters(const Folder *folder, const Walk *walk) {
    for (const Folder *above = folder->above; above; above = above->above)
        if (is_same_file(&above->status, &folder->status))
            return false;
    return !walk->shallow && !paths_are_same(folder->path, walk->skipped[0]) &&
           !paths_are_same(folder->path, walk->skipped[1]);
}

static bool visit_entry(const Folder *above, const uv_dirent_t *entry, const Walk *walk) {
    char path[PATH_SIZE];
    Folder found = {path, .above = above};
    if (walk->thorough ? entry->type == UV_DIRENT_LINK : entry->name[0] == '.')
        return true;
    if (!path_join(path, above->path, entry->name, "") ||
        (entry->type != UV_DIRENT_FILE && !file_status(path, &found.status)))
        return errno == ELOOP || walk->visit(path, errno, walk->user);
    if (entry->type == UV_DIRENT_FILE || is_regular(&found.status))
        return walk->visit(path, 0, walk->user);
    return !is_folder(&found.status) || !enters(&found, walk) || walk_below(&found, walk);
}

static int compare_names(const void *first, const void *second) {
    return strcmp(((const uv_dirent_t *)first)->name, ((const uv_dirent_t *)second)->name);
}

/* libuv sorts the entries on some systems only, and frees each name when it gives the next. Returns
 * how many there are, or -1. The caller frees them and their names. */
static int list_folder(const char *path, uv_dirent_t **entries) {
    uv_fs_t request;
    const int count = uv_fs_scandir(NULL, &request, path, 0, NULL);
    uv_dirent_t *const all = *entries = count < 0 ? NULL : calloc((size_t)count + 1, sizeof *all);
    int copied = 0;
    while (all && uv_fs_scandir_next(&request, &all[copied]) == 0 &&
           (all[copied].name = strdup(all[copied].name)))
        copied++;
    if (!all || copied != count) {
        (void)request_result(count < 0 ? count : UV_ENOMEM, &request);
        return -1;
    }
    uv_fs_req_cleanup(&request);
    qsort(all, (size_t)count, sizeof *all, compare_names);
    return count;
}

static bool walk_below(const Folder *folder, const Walk *walk) {
    uv_dirent_t *entries = NULL;
    const int count = list_folder(folder->path, &entries);
    bool going = count >= 0 || walk->visit(folder->path, errno, walk->user);
    for (int i = 0; going && i < count; i++)
        going = visit_entry(folder, &entries[i], walk);
    for (const uv_dirent_t *entry = entries; entry && entry->name; entry++)
        free((void *)entry->name);
    free(entries);
    return going;
}

bool walk_folder(const char *root, const Walk *walk) {
    Folder folder = {.path = root};
    (void)file_status(root, &folder.status); /* reading it reports any failure */
    return walk_below(&folder, walk);
}
