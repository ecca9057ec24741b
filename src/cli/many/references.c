#include "cli/many/references.h"

#include "board/fingerprint.h"
#include "cli/input.h"
#include "cli/many/folder.h"
#include "cli/many/spool.h"
#include "text/cursor.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    uint64_t fingerprint;
    int strength, bound;
    char *file; /* NULL for a line, which is in the spool */
    off_t offset;
    size_t size;
} Entry;

struct References {
    Entry *at;
    size_t count, capacity;
    Spool lines; /* a copy, since they may come from a pipe */
};

typedef struct {
    References *references;
    const char *path;
    bool forgiving;
    Failure *failure;
} Reading;

/* NULL if the object is a result, or else what is wrong with it. */
static const char *describe(json_t *result, Entry *entry) {
    const char *fingerprint = NULL;
    if (reference_is_newer(result))
        return "written by a later release of exactmirrors";
    if (json_unpack(result, "{ss si si}", "fingerprint", &fingerprint, "strength", &entry->strength,
                    "bound", &entry->bound) != 0)
        return "not a result of 'exactmirrors batch'";
    entry->fingerprint = strtoull(fingerprint, NULL, 16);
    return NULL;
}

static bool add(References *references, Entry entry) {
    if (references->count == references->capacity) {
        Entry *grown = realloc(references->at, (2 * references->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        references->at = grown;
        references->capacity = 2 * references->capacity + 16;
    }
    references->at[references->count++] = entry;
    return true;
}

static bool take_file(const char *path, int error, void *user) {
    const Reading *reading = user;
    if (!path_ends_with(path, RESULT_ENDING) && (!error || error == ENOENT))
        return true;
    Entry entry = {0};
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

static bool refuse_line(const Reading *reading, int number, const char *cause) {
    fail(reading->failure, CODE_USAGE, input_name(reading->path), "%s", cause);
    reading->failure->error.line = number;
    return false;
}

static bool take_line(const Reading *reading, const char *line, size_t size, int number) {
    References *references = reading->references;
    Entry entry = {.offset = references->lines.size, .size = size};
    json_error_t error;
    errno = 0;
    json_t *result = json_loadb(line, size, 0, &error);
    if (!result && errno == ENOMEM)
        return fail_memory(reading->failure);
    const char *status = json_string_value(json_object_get(result, "status"));
    const bool harmless = strspn(line, " \t") == size || (status && !strcmp(status, "error"));
    const char *fault = describe(result, &entry);
    char cause[2 * JSON_ERROR_TEXT_LENGTH];
    if (fault && reference_is_newer(result))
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

static bool take_saved_line(const Reading *reading, const char *line, size_t size, int number) {
    const Cursor start = cursor_start(line, size);
    if (start.charset != CHARSET_UTF8)
        return refuse_line(
            reading, number,
            "JSON must be UTF-8, and this looks like UTF-16; write it with 'batch -o FILE'");
    if (size > RESULT_MAX_BYTES)
        return refuse_line(reading, number, "the line is longer than the limit of 16 MiB");
    return take_line(reading, line + start.offset, size - start.offset, number);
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

static bool take_lines(const Reading *reading) {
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
    const Entry *first = a;
    const Entry *second = b;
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
    Reading reading = {references, path, forgiving, failure};
    bool taken = folder_exists(path) ? folder_walk(path, &(Walk){take_file, &reading, NULL, false})
                                     : take_lines(&reading);
    if (taken && references->count == 0 && !forgiving)
        taken = fail(failure, CODE_USAGE, input_name(path), "no results of 'batch' found");
    if (!taken) {
        references_free(references);
        return NULL;
    }
    if (references->count)
        qsort(references->at, references->count, sizeof(Entry), by_board_best_first);
    return references;
}

static json_t *load(const References *references, const Entry *entry) {
    if (entry->file)
        return reference_load(entry->file);
    char *line = spool_read(&references->lines, entry->offset, entry->size);
    json_t *result = line ? json_loads(line, 0, NULL) : NULL;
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

bool references_find(const References *references, const em_board *board, Reference *reference) {
    const Fingerprint text = board_fingerprint(board);
    const uint64_t fingerprint = strtoull(text.text, NULL, 16);
    *reference = (Reference){0};
    for (size_t i = first_from(references, fingerprint);
         i < references->count && references->at[i].fingerprint == fingerprint; i++) {
        json_t *result = load(references, &references->at[i]);
        const bool trusted = reference_from(result, board, reference);
        json_decref(result);
        if (trusted) {
            reference->file = references->at[i].file;
            return true;
        }
    }
    return false;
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
               ? folder_walk(path, &(Walk){spare_file, &(Sparing){output, failure}, NULL, false})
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
