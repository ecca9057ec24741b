#include "harness/batch/store.h"

#include "cli/input.h"
#include "cli/reserve.h"

#include "os/walk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define CERTIFICATE_ENDING ".cert"

bool store_open(Store *store, const char *folder, Failure *failure) {
    char path[PATH_SIZE];
    const int lock = path_join(path, folder, ".exactmirrors.lock", "") && folder_make(folder)
                         ? file_open(path, UV_FS_O_RDWR | UV_FS_O_CREAT)
                         : -1;
    if (lock < 0)
        return fail_errno(failure, CODE_USAGE, folder, "write");
    system_lock_shared(lock);
    *store = (Store){folder, lock, references_read(folder, true, failure)};
    return store->earlier != NULL;
}

static bool remove_if_draft(const char *path, int error, void *unused) {
    (void)unused;
    if (!error && file_is_draft(path))
        (void)file_remove(path);
    return true;
}

void store_close(Store *store) {
    if (!store->folder)
        return;
    if (system_lock_alone(store->lock))
        (void)walk_folder(store->folder, &(Walk){.visit = remove_if_draft, .thorough = true});
    (void)file_close(store->lock, true);
    references_free(store->earlier);
}

bool store_locate(const char *folder, const char *name, const em_board *board, StoredFiles *files,
                  Failure *failure) {
    files->board = board;
    return (path_join(files->result, folder, name, RESULT_ENDING) &&
            path_join(files->answer, folder, name, ".answer") &&
            path_join(files->certificate, folder, name, CERTIFICATE_ENDING) &&
            folder_make_for(files->result)) ||
           fail_errno(failure, CODE_FAULT, files->result, "write");
}

char *store_certificate(const Reference *reference, const em_board *board, em_claim *claim) {
    char path[PATH_SIZE];
    const int stem = (int)(strlen(reference->file) - strlen(RESULT_ENDING));
    (void)snprintf(path, sizeof path, "%.*s" CERTIFICATE_ENDING, stem, reference->file);
    Text input;
    Failure ignored;
    if (!input_read(path, EM_MAX_CERTIFICATE_BYTES, &input, &ignored))
        return NULL;
    const bool proves =
        em_verify(board, input.bytes, input.size, claim, NULL) == EM_OK && claim->bound >= 0;
    if (!proves)
        text_free(&input);
    return input.bytes;
}

static bool holds(const char *path, const char *text, size_t size) {
    Text input;
    Failure ignored;
    const bool same = input_read(path, size, &input, &ignored) && input.size == size &&
                      memcmp(input.bytes, text, size) == 0;
    text_free(&input);
    return same;
}

/* Writes the file unless it holds this text already. A NULL text removes it. */
static bool put_text(const StoredFiles *files, Contents kind, const char *text, size_t size,
                     Failure *failure) {
    const char *const path = kind == CONTENTS_ANSWER  ? files->answer
                             : kind == CONTENTS_LINES ? files->result
                                                      : files->certificate;
    Output output;
    return (text && holds(path, text, size)) ||
           (output_locate(&output, path, kind, files->board, failure) &&
            (text ? output_write(&output, text, size, failure) : output_remove(&output, failure)));
}

static bool put_answer(const StoredFiles *files, const em_answer *answer, Failure *failure) {
    if (!answer)
        return put_text(files, CONTENTS_ANSWER, NULL, 0, failure);
    const size_t size = em_answer_format(answer, NULL, 0);
    char *text = reserve_allocate(size + 1);
    if (!text)
        return fail_memory(failure);
    const bool written =
        put_text(files, CONTENTS_ANSWER, text, em_answer_format(answer, text, size + 1), failure);
    reserve_free(text);
    return written;
}

static bool put_result(const StoredFiles *files, const json_t *result, Failure *failure) {
    size_t size = 0;
    char *line = report_line(result, &size);
    const bool written =
        line ? put_text(files, CONTENTS_LINES, line, size, failure) : fail_memory(failure);
    reserve_free(line);
    return written;
}

/* The result is written even if the certificate cannot be, so that the search is not lost. */
bool store_put(const StoredFiles *files, const json_t *result, const em_answer *answer,
               const char *certificate, Failure *failure) {
    if (!put_answer(files, answer, failure))
        return false;
    const bool certified = put_text(files, CONTENTS_CERTIFICATE, certificate,
                                    certificate ? strlen(certificate) : 0, failure);
    return put_result(files, result, failure) && certified;
}

bool store_restore(const StoredFiles *files, const Reference *reference, const char *certificate,
                   Failure *failure) {
    if (certificate || reference->file != files->result)
        return store_put(files, reference->line, reference->answer, certificate, failure);
    return put_answer(files, reference->answer, failure) &&
           put_result(files, reference->line, failure);
}
