#include "cli/batch/store.h"

#include "cli/many/folder.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

bool store_open(Store *store, const char *folder, Failure *failure) {
    char path[PATH_MAX];
    *store = (Store){.folder = folder, .lock = -1};
    if (path_join(path, folder, ".exactmirrors.lock", "") && folder_make_for(path))
        store->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (store->lock < 0)
        return fail_errno(failure, CODE_USAGE, folder, "write");
    (void)flock(store->lock, LOCK_SH); /* where there are no locks, nobody sweeps either */
    store->earlier = references_read(folder, true, failure);
    if (!store->earlier)
        (void)close(store->lock);
    return store->earlier != NULL;
}

static bool sweep(const char *path, int error, void *unused) {
    (void)unused;
    if (!error && file_is_draft(path))
        (void)unlink(path);
    return true;
}

void store_close(Store *store) {
    (void)flock(store->lock, LOCK_UN);
    if (flock(store->lock, LOCK_EX | LOCK_NB) == 0)
        (void)folder_walk(store->folder, &(Walk){.visit = sweep, .thorough = true});
    (void)close(store->lock);
    references_free(store->earlier);
}
