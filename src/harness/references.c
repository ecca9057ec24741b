#include "harness/references.h"

#include "cli/input.h"
#include "os/walk.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_MAX_BYTES = 16 << 20 };

void reference_improve(Reference *reference, const em_board *board, json_t *line,
                       const char *file) {
    Reference found = {line, .file = file};
    const bool better =
        json_unpack(line, "{si si}", "strength", &found.strength, "bound", &found.bound) == 0 &&
        report_int(line, "schema") == REPORT_SCHEMA &&
        line_fingerprint(line) == em_board_fingerprint(board) && found.strength >= 0 &&
        found.bound >= found.strength &&
        strcmp(report_text(line, "status"),
               em_status_name(em_status_of(found.strength, found.bound, 0))) == 0 &&
        (!reference->line ||
         result_compare(found.strength, found.bound, reference->strength, reference->bound) > 0) &&
        (!found.strength || (found.answer = line_answer(line, board)));
    reference_free(better ? reference : &found);
    if (better)
        *reference = found;
}

void reference_free(Reference *reference) {
    em_answer_free(reference->answer);
    json_decref(reference->line);
    *reference = (Reference){0};
}

static json_t *load(const char *path) {
    Text input;
    Failure ignored;
    if (!input_read(path, RESULT_MAX_BYTES, &input, &ignored))
        return NULL;
    json_t *result = line_parse(input.bytes, input.size);
    text_free(&input);
    return result;
}

static bool is_newer(const json_t *line) {
    return report_int(line, "schema") > REPORT_SCHEMA;
}

bool reference_improve_from(Reference *reference, const em_board *board, const char *path) {
    json_t *line = load(path);
    const bool newer = is_newer(line);
    reference_improve(reference, board, line, path);
    return !newer;
}

/* The sweep asks about every 0.1 ms. Counting these, and not time, gives every run the same result.
 */
static bool has_had_its_turn(void *polls) {
    enum { MOST_POLLS = 500 };
    return ++*(int *)polls > MOST_POLLS;
}

int reference_prove_again(const Reference *reference, const em_board *board, const char *path) {
    em_options options = options_default();
    em_result *result = NULL;
    options.backend = EM_BACKEND_SWEEP;
    options.start = reference->answer;
    options.cancel = has_had_its_turn;
    options.cancel_user = &(int){0};
    const bool proved = em_solve(board, &options, &result, NULL) == EM_OK &&
                        em_result_strength(result) == em_result_bound(result);
    const int optimum = proved ? em_result_strength(result) : NOT_PROVED_AGAIN;
    if (optimum > reference->bound)
        say("%s: the stored bound of %d is false, and is not used: the optimum is %d", path,
            reference->bound, optimum);
    em_result_free(result);
    return optimum;
}

/* ---- The index ---- */

typedef struct {
    uint64_t fingerprint;
    int strength, bound;
    char *file;       /* in a folder */
    const char *line; /* or else among the lines */
} IndexEntry;

struct References {
    IndexEntry *at; /* sorted by board, and for each the best first */
    size_t count, capacity;
    char *lines; /* the text of a file of lines */
    const char *path;
    bool forgiving;
    Failure *failure; /* while it is being read */
};

static const char NOT_A_RESULT[] = "not a result of 'exactmirrors batch'";

/* Adds the line, and frees it. If it is no result, the failure says so, without its place. */
static bool add(References *references, json_t *line, const char *file, const char *text) {
    IndexEntry entry = {line_fingerprint(line), report_int(line, "strength"),
                        report_int(line, "bound"), NULL, text};
    const char *unfit = !json_is_integer(json_object_get(line, "strength")) ? "strength"
                        : !json_is_integer(json_object_get(line, "bound"))  ? "bound"
                                                                            : NULL;
    const bool newer = is_newer(line), is_batchs = *report_text(line, "fingerprint");
    const bool harmless = references->forgiving || (text && line_has_failed(line));
    Failure *failure = references->failure;
    json_decref(line);
    if (newer)
        return references->forgiving ||
               fail(failure, CODE_USAGE, NULL, "written by a later release of exactmirrors");
    if (!is_batchs)
        return harmless || fail(failure, CODE_USAGE, NULL, "%s%s", NOT_A_RESULT,
                                text ? "; each line must be one object, as it was written" : "");
    if (unfit)
        return harmless || fail(failure, CODE_USAGE, NULL, "%s: \"%s\" must be a whole number",
                                NOT_A_RESULT, unfit);
    if (references->count == references->capacity) {
        IndexEntry *grown =
            realloc(references->at, (2 * references->capacity + 16) * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        references->at = grown;
        references->capacity = 2 * references->capacity + 16;
    }
    entry.file = file ? strdup(file) : NULL;
    references->at[references->count++] = entry;
    return entry.file || !file || fail_memory(failure);
}

static bool take_file(const char *path, int error, void *user) {
    static char blamed[PATH_SIZE];
    References *references = user;
    if (!path_ends_in(path, (const char *const[]){RESULT_ENDING, NULL}) &&
        (!error || error == ENOENT))
        return true;
    errno = error;
    if (error ? references->forgiving || fail_errno(references->failure, CODE_USAGE, NULL, "read")
              : add(references, load(path), path, NULL))
        return true;
    (void)snprintf(blamed, sizeof blamed, "%s", path);
    references->failure->file = blamed;
    return false;
}

/* Files that have been joined may each begin with a byte order mark. */
static bool take_line(References *references, const char *line, size_t size) {
    static const char MARK[] = "\xEF\xBB\xBF";
    const size_t skipped = strncmp(line, MARK, strlen(MARK)) == 0 ? strlen(MARK) : 0;
    if (size > RESULT_MAX_BYTES)
        return fail(references->failure, CODE_USAGE, NULL,
                    "the line is longer than the limit of 16 MiB");
    return skipped + strspn(line + skipped, " \t") == size ||
           add(references, line_parse(line + skipped, size - skipped), NULL, line + skipped);
}

static bool take_lines(References *references) {
    Failure *failure = references->failure;
    const char *name = input_name(references->path);
    size_t size = 0;
    if (!input_text(references->path, EM_MAX_TEXT_BYTES, &references->lines, &size, failure))
        return false;
    char *line = references->lines;
    for (int number = 1; line < references->lines + size; number++) {
        char *end = memchr(line, '\n', size - (size_t)(line - references->lines));
        end = end ? end : references->lines + size;
        *end = '\0';
        if (!take_line(references, line, (size_t)(end - line))) {
            failure->file = name;
            failure->error.line = number;
            return false;
        }
        line = end + 1;
    }
    return true;
}

static int by_board_best_first(const void *a, const void *b) {
    const IndexEntry *first = a, *second = b;
    if (first->fingerprint != second->fingerprint)
        return first->fingerprint < second->fingerprint ? -1 : 1;
    return result_compare(second->strength, second->bound, first->strength, first->bound);
}

References *references_read(const char *path, bool forgiving, Failure *failure) {
    References *references = calloc(1, sizeof *references);
    if (!references) {
        fail_memory(failure);
        return NULL;
    }
    *references = (References){.path = path, .forgiving = forgiving, .failure = failure};
    bool taken = folder_exists(path)
                     ? walk_folder(path, &(Walk){.visit = take_file, .user = references})
                     : take_lines(references);
    if (taken && references->count == 0 && !forgiving)
        taken = fail(failure, CODE_USAGE, input_name(path), "no results of 'batch' found");
    if (!taken) {
        references_free(references);
        return NULL;
    }
    if (references->count)
        qsort(references->at, references->count, sizeof(IndexEntry), by_board_best_first);
    return references;
}

static const IndexEntry *entry_for(const References *references, const em_board *board,
                                   size_t rank) {
    const uint64_t fingerprint = em_board_fingerprint(board);
    size_t low = 0;
    for (size_t high = references->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (references->at[middle].fingerprint < fingerprint)
            low = middle + 1;
        else
            high = middle;
    }
    low += rank;
    return low < references->count && references->at[low].fingerprint == fingerprint
               ? &references->at[low]
               : NULL;
}

Reference references_find(const References *references, const em_board *board) {
    Reference best = {0};
    const IndexEntry *entry;
    for (size_t rank = 0; !best.line && (entry = entry_for(references, board, rank)); rank++)
        reference_improve(&best, board,
                          entry->file ? load(entry->file)
                                      : line_parse(entry->line, strlen(entry->line)),
                          entry->file);
    return best;
}

const char *references_file(const References *references, const em_board *board, size_t rank) {
    const IndexEntry *entry = entry_for(references, board, rank);
    return entry ? entry->file : NULL;
}

void references_free(References *references) {
    if (!references)
        return;
    for (size_t i = 0; i < references->count; i++)
        free(references->at[i].file);
    free(references->at);
    em_text_free(references->lines);
    free(references);
}
