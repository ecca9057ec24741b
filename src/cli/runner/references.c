#include "cli/runner/references.h"

#include "cli/input.h"
#include "cli/runner/spool.h"
#include "os/walk.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { RESULT_MAX_BYTES = 16 << 20 };

/* The stored answer, if it is valid and has this strength. */
static em_answer *retrace(json_t *result, const em_board *board, int strength) {
    em_answer *answer = NULL;
    json_t *rows = NULL;
    int x = 0;
    int y = 0;
    bool fine = json_unpack(result, "{s[ii!] so}", "entry", &x, &y, "rows", &rows) == 0 &&
                json_array_size(rows) == (size_t)em_board_height(board) &&
                em_answer_new(board, &answer, NULL) == EM_OK;
    const int width = em_board_width(board);
    for (int row = 0; fine && row < em_board_height(board); row++) {
        const json_t *cells = json_array_get(rows, (size_t)row);
        fine = json_string_length(cells) == (size_t)width;
        for (int column = 0; fine && column < width; column++)
            fine =
                em_answer_set_cell(answer, row, column, json_string_value(cells)[column]) == EM_OK;
    }
    if (fine)
        em_answer_set_entry(answer, x, y);
    em_verdict verdict;
    if (fine && em_check(board, answer, &verdict) && verdict.strength == strength)
        return answer;
    em_answer_free(answer);
    return NULL;
}

static bool status_fits(const char *status, int strength, int bound) {
    static const char *const NAMES[] = {[EM_STATUS_UNKNOWN] = "unknown",
                                        [EM_STATUS_FEASIBLE] = "feasible",
                                        [EM_STATUS_OPTIMAL] = "optimal",
                                        [EM_STATUS_INFEASIBLE] = "infeasible"};
    return strength >= 0 && bound >= strength &&
           strcmp(status, NAMES[em_status_of(strength, bound, 0)]) == 0;
}

bool reference_from(json_t *result, const em_board *board, Reference *reference) {
    int schema = 0;
    const char *fingerprint = NULL;
    const char *status = NULL;
    Reference found = {0};
    *reference = found;
    if (json_unpack(result, "{si ss ss si si}", "schema", &schema, "fingerprint", &fingerprint,
                    "status", &status, "strength", &found.strength, "bound", &found.bound) != 0)
        return false;
    if (schema != REPORT_SCHEMA || strtoull(fingerprint, NULL, 16) != em_board_fingerprint(board) ||
        !status_fits(status, found.strength, found.bound))
        return false;
    found.answer = found.strength ? retrace(result, board, found.strength) : NULL;
    if (found.strength && !found.answer)
        return false;
    found.result = json_incref(result);
    *reference = found;
    return true;
}

void reference_free(Reference *reference) {
    em_answer_free(reference->answer);
    json_decref(reference->result);
    *reference = (Reference){0};
}

static void make_whole(json_t *parent, const char *key, size_t index) {
    const json_t *value = key ? json_object_get(parent, key) : json_array_get(parent, index);
    const double number = json_real_value(value);
    if (json_is_real(value) && number >= 0 && number <= INT_MAX && number == (int)number)
        (void)(key ? json_object_set_new(parent, key, json_integer((int)number))
                   : json_array_set_new(parent, index, json_integer((int)number)));
}

/* Some programs write 30 back as 30.0. */
static json_t *parse(const char *text, size_t size, json_error_t *error) {
    json_t *result = json_loadb(text, size, 0, error);
    make_whole(result, "schema", 0);
    make_whole(result, "strength", 0);
    make_whole(result, "bound", 0);
    make_whole(json_object_get(result, "entry"), NULL, 0);
    make_whole(json_object_get(result, "entry"), NULL, 1);
    return result;
}

json_t *reference_load(const char *path) {
    Input input;
    Failure ignored;
    if (!input_read(path, RESULT_MAX_BYTES, &input, &ignored))
        return NULL;
    json_t *result = parse(input.bytes, input.size, NULL);
    free(input.bytes);
    return result;
}

bool reference_is_newer(const json_t *result) {
    return json_integer_value(json_object_get(result, "schema")) > REPORT_SCHEMA;
}

typedef struct {
    uint64_t fingerprint;
    int strength, bound;
    char *file; /* NULL for a line, which is in the spool */
    off_t offset;
    size_t size;
} IndexEntry;

struct References {
    IndexEntry *at;
    size_t count, capacity;
    Spool lines; /* a copy, since they may come from a pipe */
};

typedef struct {
    References *references;
    const char *path;
    bool forgiving;
    Failure *failure;
} IndexReader;

/* NULL if the object is a result, or else what is wrong with it. */
static const char *describe(json_t *result, IndexEntry *entry) {
    const char *fingerprint = NULL;
    if (reference_is_newer(result))
        return "written by a later release of exactmirrors";
    if (json_unpack(result, "{ss}", "fingerprint", &fingerprint) != 0)
        return "not a result of 'exactmirrors batch'";
    if (json_unpack(result, "{si}", "strength", &entry->strength) != 0)
        return "not a result of 'exactmirrors batch': \"strength\" must be a whole number";
    if (json_unpack(result, "{si}", "bound", &entry->bound) != 0)
        return "not a result of 'exactmirrors batch': \"bound\" must be a whole number";
    entry->fingerprint = strtoull(fingerprint, NULL, 16);
    return NULL;
}

static bool add(References *references, IndexEntry entry) {
    if (references->count == references->capacity) {
        IndexEntry *grown =
            realloc(references->at, (2 * references->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        references->at = grown;
        references->capacity = 2 * references->capacity + 16;
    }
    references->at[references->count++] = entry;
    return true;
}

static bool take_file(const char *path, int error, void *user) {
    const IndexReader *reading = user;
    if (!path_ends_with(path, RESULT_ENDING) && (!error || error == ENOENT))
        return true;
    IndexEntry entry = {0};
    json_t *result = error ? NULL : reference_load(path);
    const char *fault = error ? strerror(error) : describe(result, &entry);
    json_decref(result);
    if (fault)
        return reading->forgiving || fail(reading->failure, CODE_USAGE, reading->path, "%s: %s",
                                          path_last_part(path), fault);
    entry.file = strdup(path);
    if (entry.file && add(reading->references, entry))
        return true;
    free(entry.file);
    return fail_memory(reading->failure);
}

static bool refuse_line(const IndexReader *reading, int number, const char *cause) {
    fail(reading->failure, CODE_USAGE, input_name(reading->path), "%s", cause);
    reading->failure->error.line = number;
    return false;
}

static bool take_line(const IndexReader *reading, const char *line, size_t size, int number) {
    References *references = reading->references;
    IndexEntry entry = {.offset = references->lines.size, .size = size};
    json_error_t error;
    errno = 0;
    json_t *result = parse(line, size, &error);
    if (!result && errno == ENOMEM)
        return fail_memory(reading->failure);
    const char *status = json_string_value(json_object_get(result, "status"));
    const bool harmless = strspn(line, " \t") == size || (status && !strcmp(status, "error"));
    const char *fault = describe(result, &entry);
    char cause[2 * JSON_ERROR_TEXT_LENGTH];
    if (fault && (reference_is_newer(result) || json_object_get(result, "fingerprint")))
        (void)snprintf(cause, sizeof cause, "%s", fault);
    else if (fault)
        (void)snprintf(cause, sizeof cause, "%s; %s", fault,
                       result ? "each line must be one object, as it was written" : error.text);
    json_decref(result);
    if (fault)
        return harmless || reading->forgiving || refuse_line(reading, number, cause);
    return (spool_add(&references->lines, line, size) && add(references, entry)) ||
           fail_errno(reading->failure, CODE_FAULT, NULL, "write a temporary file");
}

static bool take_saved_line(const IndexReader *reading, const char *line, size_t size, int number) {
    if (size > RESULT_MAX_BYTES)
        return refuse_line(reading, number, "the line is longer than the limit of 16 MiB");
    if (memchr(line, 0, size))
        return refuse_line(
            reading, number,
            "JSON must be UTF-8, and this looks like UTF-16; write it with 'batch -o FILE'");
    char *text = NULL;
    em_error error;
    const bool taken = em_text_decode(line, size, &text, &size, &error) == EM_OK
                           ? take_line(reading, text, size, number)
                           : fail_library(reading->failure, reading->path, &error);
    em_text_free(text);
    return taken;
}

/* Drops the LF, CRLF or CR. Returns the length; a line stops one byte past the limit. */
static size_t read_line(FILE *file, char *line) {
    size_t size = 0;
    int byte = 0;
    while (size <= RESULT_MAX_BYTES && (byte = getc(file)) != EOF && byte != '\n' && byte != '\r')
        line[size++] = (char)byte;
    if (byte == '\r' && (byte = getc(file)) != '\n')
        (void)ungetc(byte, file);
    line[size] = '\0';
    return size;
}

static bool take_lines(const IndexReader *reading) {
    FILE *file = input_is_stdin(reading->path) ? stdin : fopen(reading->path, "re");
    if (!file)
        return fail_errno(reading->failure, CODE_USAGE, reading->path, "open");
    char *line = malloc(RESULT_MAX_BYTES + 2);
    bool going = line || fail_memory(reading->failure);
    for (int number = 1; line && going && !feof(file); number++) {
        const size_t size = read_line(file, line);
        going = ferror(file) ? fail_errno(reading->failure, CODE_USAGE, reading->path, "read")
                             : take_saved_line(reading, line, size, number);
    }
    free(line);
    if (file != stdin)
        (void)fclose(file);
    return going;
}

static int by_board_best_first(const void *a, const void *b) {
    const IndexEntry *first = a;
    const IndexEntry *second = b;
    if (first->fingerprint != second->fingerprint)
        return first->fingerprint < second->fingerprint ? -1 : 1;
    if (first->strength != second->strength)
        return first->strength > second->strength ? -1 : 1;
    return (first->bound > second->bound) - (first->bound < second->bound);
}

References *references_read(const char *path, bool forgiving, Failure *failure) {
    References *references = calloc(1, sizeof *references);
    if (!references) {
        fail_memory(failure);
        return NULL;
    }
    IndexReader reading = {references, path, forgiving, failure};
    bool taken = folder_exists(path) ? walk_folder(path, &(Walk){take_file, &reading, NULL, false})
                                     : take_lines(&reading);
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

static json_t *load(const References *references, const IndexEntry *entry) {
    if (entry->file)
        return reference_load(entry->file);
    char *line = spool_read(&references->lines, entry->offset, entry->size);
    json_t *result = line ? parse(line, entry->size, NULL) : NULL;
    free(line);
    return result;
}

static size_t first_from(const References *references, uint64_t fingerprint) {
    size_t low = 0;
    for (size_t high = references->count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (references->at[middle].fingerprint < fingerprint)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void references_improve(const References *references, const em_board *board, Reference *reference) {
    const IndexEntry held = {em_board_fingerprint(board), reference->strength, reference->bound,
                             .file = NULL};
    for (size_t i = first_from(references, held.fingerprint); i < references->count; i++) {
        const IndexEntry *entry = &references->at[i];
        if (entry->fingerprint != held.fingerprint ||
            (reference->result && by_board_best_first(entry, &held) >= 0))
            return;
        json_t *result = load(references, entry);
        Reference found;
        const bool fits = reference_from(result, board, &found);
        json_decref(result);
        if (fits) {
            reference_free(reference);
            *reference = found;
            reference->file = entry->file;
            return;
        }
    }
}

typedef struct {
    const Output *output;
    Failure *failure;
} Sparing;

static bool spare_file(const char *path, int error, void *user) {
    const Sparing *sparing = user;
    return error || !path_ends_with(path, RESULT_ENDING) ||
           output_spares(sparing->output, path, "a stored result", sparing->failure);
}

bool references_spared(const char *path, const Output *output, Failure *failure) {
    if (!path || !output->replaceable)
        return true;
    return folder_exists(path)
               ? walk_folder(path, &(Walk){spare_file, &(Sparing){output, failure}, NULL, false})
               : output_spares(output, path, "the references", failure);
}

void references_free(References *references) {
    if (!references)
        return;
    for (size_t i = 0; i < references->count; i++)
        free(references->at[i].file);
    free(references->at);
    spool_free(&references->lines);
    free(references);
}
