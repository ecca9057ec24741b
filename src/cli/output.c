#include "cli/output.h"

#include "cli/input.h"

#include <string.h>
#include <unistd.h>

bool output_prepare(Output *output, const char *path, Failure *failure) {
    if (path && strcmp(path, "-") != 0)
        return file_prepare(output, path) || fail_errno(failure, CODE_USAGE, path, "write");
    *output = (Output){.name = STDOUT_NAME, .stream = STDOUT_FILENO};
    return true;
}

bool output_open(Output *output, const CommonSettings *settings, const char *first,
                 const char *second, Failure *failure) {
    return output_prepare(output, settings->output, failure) &&
           output_spares(output, input_path(settings), first, failure) &&
           (settings->operand_count < 2 ||
            output_spares(output, settings->operands[1], second, failure));
}

bool output_make_folder(const char *path, Failure *failure) {
    return folder_make(path) || fail_errno(failure, CODE_USAGE, path, "make the folder");
}

bool output_spares(const Output *output, const char *input, const char *what, Failure *failure) {
    struct stat source;
    return !input || !output->replaceable || !input_stat(input, &source) ||
           !file_replaces(output, &source) ||
           fail(failure, CODE_USAGE, output->name, "the output would overwrite %s", what);
}

bool output_write(const Output *output, const char *text, size_t size, Failure *failure) {
    return file_save(output, text, size) || fail_errno(failure, CODE_FAULT, output->name, "write");
}

bool output_stream(const Output *output, Producer produce, void *context, Failure *failure) {
    return file_stream(output, produce, context) ||
           fail_errno(failure, CODE_FAULT, output->name, "write");
}
