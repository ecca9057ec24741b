#include "cli/input.h"

#include <errno.h>

const CommonSettings QUIET = {.quiet = true, .read = input_read};

bool input_stat(const char *path, uv_stat_t *status) {
    return input_is_stdin(path) ? stream_status(STANDARD_INPUT, status) : file_status(path, status);
}

bool input_is_within(const char *path, size_t size) {
    uv_stat_t status;
    return input_stat(path, &status) && is_regular(&status) && status.st_size <= size;
}

bool input_read(const char *path, size_t max_size, Text *input, Failure *failure) {
    *input = (Text){0};
    const bool standard = input_is_stdin(path);
    const int file = standard ? STANDARD_INPUT : file_open(path, UV_FS_O_RDONLY);
    if (file < 0)
        return fail_errno(failure, CODE_USAGE, path, "open");
    const bool complete = file_read_all(file, max_size, input);
    if (!complete && errno == EFBIG) {
        fail(failure, CODE_USAGE, input_name(path), "larger than the limit of %zu MiB",
             max_size >> 20U);
        failure->error.code = EM_ERROR_INPUT;
    } else if (!complete) {
        fail_errno(failure, CODE_USAGE, input_name(path), "read");
    }
    if (!standard)
        (void)file_close(file, true);
    return complete;
}

bool input_text(const char *path, size_t max_size, char **text, size_t *size, Failure *failure) {
    Text input;
    em_error error;
    if (!input_read(path, max_size, &input, failure))
        return false;
    const em_code code = em_text_decode(input.bytes, input.size, text, size, &error);
    text_free(&input);
    return code == EM_OK || fail_library(failure, input_name(path), &error);
}
