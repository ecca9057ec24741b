#include "cli/batch/store.h"

#include "cli/input.h"
#include "cli/reserve.h"
#include "os/walk.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define CERTIFICATE_ENDING ".cert"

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
        (void)walk_folder(store->folder, &(Walk){.visit = sweep, .thorough = true});
    (void)close(store->lock);
    references_free(store->earlier);
}

bool store_locate(const Store *store, const char *name, StoredFiles *files, Failure *failure) {
    return (path_join(files->result, store->folder, name, RESULT_ENDING) &&
            path_join(files->answer, store->folder, name, ".answer") &&
            path_join(files->certificate, store->folder, name, CERTIFICATE_ENDING) &&
            folder_make_for(files->result)) ||
           fail_errno(failure, CODE_FAULT, files->result, "write");
}

bool store_recall(const Store *store, const StoredFiles *files, const em_board *board,
                  Reference *reference, Failure *failure) {
    json_t *result = reference_load(files->result);
    const bool newer = reference_is_newer(result);
    if (reference_from(result, board, reference))
        reference->file = files->result;
    json_decref(result);
    if (newer)
        return fail(failure, CODE_USAGE, files->result,
                    "written by a later release of exactmirrors, and left as it is");
    references_improve(store->earlier, board, reference);
    return true;
}

em_answer *store_stronger_answer(const StoredFiles *files, const em_board *board, int *strength) {
    Input input;
    Failure ignored;
    if (!input_read(files->answer, EM_MAX_BOARD_BYTES, &input, &ignored))
        return NULL;
    em_answer *answer = NULL;
    em_verdict verdict;
    const bool stronger =
        em_answer_parse(board, input.bytes, input.size, EM_READ_LENIENT, &answer, NULL) == EM_OK &&
        em_check(board, answer, &verdict) && verdict.strength > *strength;
    free(input.bytes);
    if (!stronger) {
        em_answer_free(answer);
        return NULL;
    }
    *strength = verdict.strength;
    return answer;
}

char *store_certificate(const Reference *reference, const em_board *board, em_claim *claim) {
    char path[PATH_MAX];
    const int stem = (int)(strlen(reference->file) - strlen(RESULT_ENDING));
    (void)snprintf(path, sizeof path, "%.*s" CERTIFICATE_ENDING, stem, reference->file);
    Input input;
    Failure ignored;
    if (!input_read(path, EM_MAX_CERTIFICATE_BYTES, &input, &ignored))
        return NULL;
    const bool proves =
        em_verify(board, input.bytes, input.size, claim, NULL) == EM_OK && claim->bound >= 0;
    char *text = proves ? strndup(input.bytes, input.size) : NULL;
    free(input.bytes);
    return text;
}

static bool holds(const char *path, const char *text, size_t size) {
    Input input;
    Failure ignored;
    const bool same = input_read(path, size, &input, &ignored) && input.size == size &&
                      memcmp(input.bytes, text, size) == 0;
    free(input.bytes);
    return same;
}

static bool put(const char *path, const char *text, size_t size, Failure *failure) {
    Output output;
    if (holds(path, text, size))
        return true;
    if (!file_locate(&output, path))
        return fail_errno(failure, CODE_FAULT, path, "write");
    if (output_write(&output, text, size, failure))
        return true;
    failure->code = CODE_FAULT;
    return false;
}

static bool discard(const char *path, Failure *failure) {
    return unlink(path) == 0 || errno == ENOENT || fail_errno(failure, CODE_FAULT, path, "remove");
}

static bool put_answer(const char *path, const em_answer *answer, Failure *failure) {
    if (!answer)
        return discard(path, failure);
    const size_t size = em_answer_format(answer, NULL, 0);
    char *text = reserve_allocate(size + 1);
    if (!text)
        return fail_memory(failure);
    const bool written = put(path, text, em_answer_format(answer, text, size + 1), failure);
    reserve_free(text);
    return written;
}

static bool put_result(const char *path, const json_t *result, Failure *failure) {
    size_t size = 0;
    char *line = report_line(result, &size);
    const bool written = line ? put(path, line, size, failure) : fail_memory(failure);
    reserve_free(line);
    return written;
}

/* The result is written even if the certificate cannot be, so that the search is not lost. */
bool store_put(const StoredFiles *files, const json_t *result, const em_answer *answer,
               const char *certificate, Failure *failure) {
    if (!put_answer(files->answer, answer, failure))
        return false;
    const bool certified = certificate
                               ? put(files->certificate, certificate, strlen(certificate), failure)
                               : discard(files->certificate, failure);
    return put_result(files->result, result, failure) && certified;
}

bool store_restore(const StoredFiles *files, const Reference *reference, const char *certificate,
                   Failure *failure) {
    if (certificate || reference->file != files->result)
        return store_put(files, reference->result, reference->answer, certificate, failure);
    return put_answer(files->answer, reference->answer, failure) &&
           put_result(files->result, reference->result, failure);
}
