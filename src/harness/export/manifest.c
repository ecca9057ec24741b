#include "harness/export/manifest.h"

#include "cli/input.h"
#include "cli/reserve.h"
#include "commands/line.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

/* Raised only if a key is removed or changes its meaning. */
enum { MANIFEST_VERSION = 1 };

static const struct {
    const char *format, *variant, *ending;
} FORMATS[] = {[EM_FORMAT_CNF] = {"cnf", NULL, "cnf"},
               [EM_FORMAT_WCNF] = {"wcnf", NULL, "wcnf"},
               [EM_FORMAT_OPB] = {"opb", NULL, "opb"},
               [EM_FORMAT_LP] = {"lp", NULL, "lp"},
               [EM_FORMAT_MPS] = {"mps", NULL, "mps"},
               [EM_FORMAT_WCNF_2022] = {"wcnf", "wcnf-2022", "2022.wcnf"},
               [EM_FORMAT_OPB_2024] = {"opb", "opb-2024", "2024.opb"}};

/* ---- One file's name and line ---- */

bool manifest_name_file(char file[PATH_SIZE], const char *name, const Instance *instance,
                        Failure *failure) {
    const em_export_request *const request = &instance->request;
    char target[24] = "", ending[64];
    if (instance->named_target)
        (void)snprintf(target, sizeof target, ".optimum%s",
                       instance->named_target == TARGET_ABOVE_OPTIMUM ? "+1" : "");
    else if (request->target)
        (void)snprintf(target, sizeof target, ".target%d", request->target);
    (void)snprintf(ending, sizeof ending, ".%s%s.%s", em_encoding_name(request->encoding), target,
                   FORMATS[request->format].ending);
    if (!report_is_utf8(name))
        return fail(failure, CODE_USAGE, request->board_name,
                    "the manifest cannot hold a name that is not UTF-8; rename the board");
    return path_join(file, "", name, ending) ||
           fail_errno(failure, CODE_USAGE, request->board_name, "name its export");
}

const char *manifest_expected(const Instance *instance) {
    if (instance->optimum == NOT_PROVED)
        return "unknown";
    return instance->optimum > 0 && instance->optimum >= instance->request.target ? "satisfiable"
                                                                                  : "unsatisfiable";
}

/* contents.c recognises a manifest by the first two keys. */
static json_t *line_of(const char *file, const Instance *instance) {
    const em_export_request *const request = &instance->request;
    json_t *line = json_pack(
        "{si ss so so so ss ss? ss}", "version", MANIFEST_VERSION, "file", file, "board",
        report_string(request->board_name), "fingerprint",
        report_fingerprint(em_board_fingerprint(instance->board)), "size",
        json_sprintf("%dx%d", em_board_height(instance->board), em_board_width(instance->board)),
        "format", FORMATS[request->format].format, "variant", FORMATS[request->format].variant,
        "encoding", em_encoding_name(request->encoding));
    report_add(&line, "target", request->target ? json_integer(request->target) : json_null());
    report_add(&line, "variables", json_integer(instance->size.variables));
    report_add(&line, "constraints", json_integer(instance->size.constraints));
    report_add(&line, "optimum",
               instance->optimum == NOT_PROVED ? json_null() : json_integer(instance->optimum));
    report_add(&line, "expected", json_string(manifest_expected(instance)));
    return line;
}

/* A run that has not proved the optimum must not cost what an earlier one proved of that board. */
static void keep_proved_result(json_t *line, const json_t *old) {
    if (json_is_null(json_object_get(line, "optimum")) &&
        line_fingerprint(line) == line_fingerprint(old)) {
        (void)json_object_set(line, "optimum", json_object_get(old, "optimum"));
        (void)json_object_set(line, "expected", json_object_get(old, "expected"));
    }
}

/* ---- The manifest ---- */

bool manifest_open(Manifest *manifest, const char *folder, Failure *failure) {
    *manifest = (Manifest){.lock = -1};
    if (!path_join(manifest->path, folder, "manifest.jsonl", "") ||
        !path_join(manifest->lock_path, folder, ".manifest.lock", ""))
        return fail_errno(failure, CODE_USAGE, folder, "write");
    if (!output_make_folder(folder, failure) ||
        !output_prepare(&manifest->output, manifest->path, CONTENTS_MANIFEST, failure))
        return false;
    manifest->output.written = &manifest->written;
    return manifest->output.file.replaceable ||
           fail(failure, CODE_USAGE, manifest->path, "the manifest must be a file of its own");
}

/* NULL unless the line is that file's. A manifest may be long, so a line is parsed only if it has
 * the name, or an escape that may stand for part of it. */
static json_t *parse_if_for(const char *text, const char *file) {
    json_t *const line =
        strstr(text, file) || strchr(text, '\\') ? line_parse(text, strlen(text)) : NULL;
    if (strcmp(report_text(line, "file"), file) == 0)
        return line;
    json_decref(line);
    return NULL;
}

/* Takes the file's own line into `old`, and every other as it stands into the manifest's lines. */
static bool read_lines(Manifest *manifest, const char *file, json_t **old, Failure *failure) {
    if (!file_status(manifest->path, &(uv_stat_t){0}) && errno == ENOENT)
        return true;
    Text text;
    const bool read = input_read(manifest->path, EM_MAX_TEXT_BYTES, &text, failure);
    for (size_t at = 0, length = 0; read && at < text.size; at += length + 1) {
        char *const line = text.bytes + at;
        length = strcspn(line, "\n");
        line[length] = '\0';
        json_t *const own = parse_if_for(line, file);
        if (own) {
            json_decref(*old);
            *old = own;
        } else {
            text_add(&manifest->lines, line, length);
            text_put(&manifest->lines, "\n");
        }
    }
    text_free(&text);
    return read;
}

static bool write_lines(const Manifest *manifest, Failure *failure) {
    const Text *const lines = &manifest->lines;
    if (lines->failed)
        return fail_memory(failure);
    return output_write(&manifest->output, lines->size ? lines->bytes : "", lines->size, failure);
}

bool manifest_begin(Manifest *manifest, const char *file, const Instance *instance,
                    Failure *failure) {
    manifest->lock = file_open(manifest->lock_path, UV_FS_O_RDWR | UV_FS_O_CREAT);
    if (manifest->lock < 0)
        return fail_errno(failure, CODE_FAULT, manifest->lock_path, "write");
    system_await_lock(manifest->lock);
    json_t *old = NULL;
    manifest->line = line_of(file, instance);
    bool ready = manifest->line ? read_lines(manifest, file, &old, failure) : fail_memory(failure);
    if (ready && old && line_fingerprint(old) != line_fingerprint(manifest->line))
        say("note: %s replaces the export of a different board with the same name", file);
    keep_proved_result(manifest->line, old);
    if (json_equal(manifest->line, old)) {
        json_decref(manifest->line);
        manifest->line = NULL;
    } else if (ready && old) {
        ready = write_lines(manifest, failure);
    }
    json_decref(old);
    return ready;
}

static bool add_line(Manifest *manifest, Failure *failure) {
    size_t size = 0;
    char *const text = report_line(manifest->line, &size);
    if (!text)
        return fail_memory(failure);
    text_add(&manifest->lines, text, size);
    reserve_free(text);
    return write_lines(manifest, failure);
}

bool manifest_end(Manifest *manifest, bool written, Failure *failure) {
    const bool listed = written && (!manifest->line || add_line(manifest, failure));
    if (manifest->lock >= 0)
        (void)file_close(manifest->lock, true);
    manifest->lock = -1;
    json_decref(manifest->line);
    manifest->line = NULL;
    text_free(&manifest->lines);
    return listed;
}
