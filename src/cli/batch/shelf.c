#include "cli/batch/shelf.h"

#include "certificate/checker/verify.h"
#include "cli/input.h"
#include "cli/many/folder.h"
#include "cli/reserve.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define CERTIFICATE_ENDING ".cert"

bool shelf_open(Shelf *shelf, const Store *store, const char *name, Failure *failure) {
    return (path_join(shelf->result, store->folder, name, RESULT_ENDING) &&
            path_join(shelf->answer, store->folder, name, ".answer") &&
            path_join(shelf->certificate, store->folder, name, CERTIFICATE_ENDING) &&
            folder_make_for(shelf->result)) ||
           fail_errno(failure, CODE_FAULT, shelf->result, "write");
}

static bool is_better(const Reference *a, const Reference *b) {
    return !b->result || a->strength > b->strength ||
           (a->strength == b->strength && a->bound < b->bound);
}

bool shelf_recall(const Shelf *shelf, const Store *store, const em_board *board,
                  Reference *reference, Failure *failure) {
    json_t *result = reference_load(shelf->result);
    const bool newer = reference_is_newer(result);
    if (reference_from(result, board, reference))
        reference->file = shelf->result;
    json_decref(result);
    if (newer)
        return fail(failure, CODE_USAGE, shelf->result,
                    "written by a later release of exactmirrors, and left as it is");
    Reference other;
    if (reference->proved || !references_find(store->earlier, board, &other))
        return true;
    if (is_better(&other, reference)) {
        reference_free(reference);
        *reference = other;
    } else {
        reference_free(&other);
    }
    return true;
}

char *shelf_certificate(const Reference *reference, const em_board *board) {
    char path[PATH_MAX];
    const int stem = (int)(strlen(reference->file) - strlen(RESULT_ENDING));
    (void)snprintf(path, sizeof path, "%.*s" CERTIFICATE_ENDING, stem, reference->file);
    Input input;
    Failure ignored;
    if (!input_read(path, CERTIFICATE_MAX_BYTES, &input, &ignored))
        return NULL;
    Claim claim;
    const bool proves =
        verify_certificate(board, input.bytes, input.size, &claim, &ignored.error) == EM_OK &&
        claim.kind == (reference->strength ? CLAIM_OPTIMUM : CLAIM_NO_BEAM) &&
        claim.number == reference->strength;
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
    if (holds(path, text, size) ||
        (output_prepare(&output, path, failure) && output_write(&output, text, size, failure)))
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
bool shelf_put(const Shelf *shelf, const json_t *result, const em_answer *answer,
               const char *certificate, Failure *failure) {
    if (!put_answer(shelf->answer, answer, failure))
        return false;
    const bool certified = certificate
                               ? put(shelf->certificate, certificate, strlen(certificate), failure)
                               : discard(shelf->certificate, failure);
    return put_result(shelf->result, result, failure) && certified;
}

bool shelf_restore(const Shelf *shelf, const Reference *reference, const char *certificate,
                   Failure *failure) {
    if (certificate || reference->file != shelf->result)
        return shelf_put(shelf, reference->result, reference->answer, certificate, failure);
    return put_answer(shelf->answer, reference->answer, failure) &&
           put_result(shelf->result, reference->result, failure);
}
