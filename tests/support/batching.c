#include "batching.h"

#include "unit.h"

#include <stdlib.h>
#include <string.h>

json_t *lines_of(const char *text) {
    json_t *lines = json_array();
    for (const char *end = strchr(text, '\n'); end; text = end + 1, end = strchr(text, '\n')) {
        json_t *line = json_loadb(text, (size_t)(end - text), 0, NULL);
        assert_true(json_is_object(line));
        json_array_append_new(lines, line);
    }
    assert_string_equal(text, "");
    return lines;
}

json_t *batch_lines(const char *arguments, int code) {
    char line[1024];
    (void)snprintf(line, sizeof line, "batch %s", arguments);
    Process process = command_run((Launch){.line = line});
    if (process.code != code)
        fail_msg("%s\nexpected exit %d, got %d and\n%s", line, code, process.code, process.err);
    json_t *lines = lines_of(process.out);
    command_free(&process);
    return lines;
}

/* A missing key counts as null. */
static bool has_all(const json_t *line, json_t *keys) {
    for (void *pair = json_object_iter(keys); pair; pair = json_object_iter_next(keys, pair)) {
        const json_t *found = json_object_get(line, json_object_iter_key(pair));
        if (!json_equal(json_object_iter_value(pair), found ? found : json_null()))
            return false;
    }
    return true;
}

void expect_lines(json_t *lines, const char *expected) {
    json_t *wanted = json_quoted(expected);
    bool same = json_array_size(wanted) == json_array_size(lines);
    for (size_t i = 0; same && i < json_array_size(lines); i++)
        same = has_all(json_array_get(lines, i), json_array_get(wanted, i));
    if (!same)
        fail_msg("expected %s, got %.2000s", expected, json_dumps(lines, 0));
    json_decref(wanted);
    json_decref(lines);
}

void expect_batch(const char *arguments, int code, const char *expected) {
    expect_lines(batch_lines(arguments, code), expected);
}
