#include "judging.h"

#include "unit.h"

#include <stdlib.h>
#include <string.h>

enum { SCRIPT_SIZE = 2048 };

int judging_enter(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("board", "1 2\n??\n1\n0 1\n");
    file_write("best", "0 1\n.|\n");
    file_write("weak", "0 1\n|.\n");
    file_write("closed", "1 1\n@\n1\n0 1\n");
    return 0;
}

Process judge_start(const char *arguments) {
    char script[SCRIPT_SIZE];
    (void)snprintf(script, sizeof script, "exec \"$EM\" judge %s\n", arguments);
    return script_start(script);
}

static Process judge_run(const char *arguments, int code, const char *text) {
    Process process = judge_start(arguments);
    command_wait(&process);
    if (process.code != code || !(strstr(process.out, text) || strstr(process.err, text)))
        fail_msg("judge %s\nexpected exit %d and \"%s\", got exit %d and\n%s%s", arguments, code,
                 text, process.code, process.out, process.err);
    return process;
}

void judge_expect(const char *arguments, int code, const char *text) {
    Process process = judge_run(arguments, code, text);
    command_free(&process);
}

void judge_expect_json(const char *arguments, int code, const char *whole, const char *first) {
    char text[SCRIPT_SIZE];
    (void)snprintf(text, sizeof text, "--json %s", arguments);
    Process process = judge_run(text, code, "\"results\"");
    json_t *object = expect_json(process.out, whole);
    char *result = json_dumps(json_array_get(json_object_get(object, "results"), 0), 0);
    assert_non_null(result);
    (void)snprintf(text, sizeof text, "%s\n", result);
    json_decref(expect_json(text, first));
    free(result);
    json_decref(object);
    command_free(&process);
}
