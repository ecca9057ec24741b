#include "cli/output.h"

#include "cli/input.h"
#include "cli/reserve.h"

#include <assert.h>
#include <errno.h>
#include <string.h>

const Output TO_STANDARD_OUTPUT = {.file = {.name = STDOUT_NAME, .stream = STANDARD_OUTPUT}};

bool output_prepare(Output *output, const char *path, Contents kind, Failure *failure) {
    *output = TO_STANDARD_OUTPUT;
    output->kind = kind;
    if (!path || strcmp(path, "-") == 0)
        return true;
    return (file_prepare(&output->file, path) || fail_errno(failure, CODE_USAGE, path, "write")) &&
           (!output->file.replaceable || replacing_allows(path, kind, failure));
}

bool output_locate(Output *output, const char *path, Contents kind, const em_board *board,
                   Failure *failure) {
    *output = (Output){.kind = kind, .board = board};
    return file_locate(&output->file, path) || fail_errno(failure, CODE_FAULT, path, "write");
}

bool output_make_folder(const char *path, Failure *failure) {
    return folder_make(path) || fail_errno(failure, CODE_USAGE, path, "make the folder");
}

bool output_differs_from(const Output *output, const char *input, const char *what,
                         Failure *failure) {
    uv_stat_t source, written;
    return !input || !output->file.replaceable || !file_status(output->file.path, &written) ||
           !input_stat(input, &source) || !is_same_file(&source, &written) ||
           fail(failure, CODE_USAGE, output->file.name, "the output would overwrite %s", what);
}

/* It is said even under --quiet, since the file is not what the user expects. */
static bool conclude(const Output *output, OldFile old, const char *aside, bool written,
                     Failure *failure) {
    const char *const name = output->file.name;
    if (!written)
        return fail_errno(failure, CODE_FAULT, name, "write");
    if (old == OLD_STAYS && !output->is_quiet)
        say("%s: left as it is, since it holds a better result than this run's", name);
    if (old == OLD_MOVES)
        say("%s: what it held is now in %s", name, aside);
    if ((old == OLD_GOES || old == OLD_MOVES) && output->written)
        (void)file_status(output->file.path, output->written);
    return true;
}

bool output_write(const Output *output, const char *text, size_t size, Failure *failure) {
    char aside[PATH_SIZE];
    const OldFile old = replacing_decide(output, text, size, aside);
    const bool written =
        old == OLD_STAYS || file_save(&output->file, old == OLD_MOVES ? aside : NULL, text, size);
    return conclude(output, old, aside, written, failure);
}

bool output_remove(const Output *output, Failure *failure) {
    char aside[PATH_SIZE];
    const char *const path = output->file.path;
    const OldFile old = replacing_decide(output, "", 0, aside);
    const bool removed = old == OLD_MOVES
                             ? file_rename(path, aside)
                             : old == OLD_STAYS || file_remove(path) || errno == ENOENT;
    return old == OLD_STAYS || conclude(output, old, aside, removed, failure);
}

bool output_text(const Output *output, Text *text, Failure *failure) {
    const bool written = text->failed ? fail_memory(failure)
                                      : output_write(output, text->bytes, text->size, failure);
    text_free(text);
    return written;
}

/* A pipe is opened even for nothing, since its reader waits for that. */
bool output_answer(const Output *output, const em_answer *answer, Failure *failure) {
    if (!answer)
        return output->file.replaceable || output_write(output, "", 0, failure);
    const size_t size = em_answer_format(answer, NULL, 0);
    char *text = reserve_allocate(size + 1);
    const bool written =
        text ? output_write(output, text, em_answer_format(answer, text, size + 1), failure)
             : fail_memory(failure);
    reserve_free(text);
    return written;
}

bool output_stream(const Output *output, Producer produce, void *context, Failure *failure) {
    char aside[PATH_SIZE];
    const OldFile old = replacing_decide(output, "", 0, aside);
    assert(old != OLD_STAYS);
    const bool written =
        file_stream(&output->file, old == OLD_MOVES ? aside : NULL, produce, context);
    return conclude(output, old, aside, written, failure);
}

bool report_write(const Output *output, json_t *object, Failure *failure) {
    size_t size = 0;
    char *line = report_line(object, &size);
    json_decref(object);
    const bool written = line ? output_write(output, line, size, failure) : fail_memory(failure);
    reserve_free(line);
    return written;
}

ExitCode report_failure(const CommonSettings *settings, const Failure *failure) {
    failure_print(failure);
    /* Never to the -o file, whose content a failure must not cost. */
    if (settings->json)
        (void)report_write(&TO_STANDARD_OUTPUT, failure_json(failure), &(Failure){0});
    return failure->code;
}

static bool write_reply(Output *output, bool json, Reply *reply, Failure *failure) {
    output->board = reply->board;
    if (json)
        return report_write(output, json_incref(reply->json), failure);
    if (output->kind == CONTENTS_ANSWER && !reply->text.size && !reply->text.failed)
        return output_answer(output, NULL, failure);
    return output_text(output, &reply->text, failure);
}

ExitCode output_reply(const CommonSettings *settings, Responder respond, Contents kind) {
    Output output;
    Reply reply = {0};
    Failure failure;
    const bool written =
        output_prepare(&output, settings->output, kind, &failure) &&
        output_differs_from(&output, input_path(settings), "the input", &failure) &&
        respond(settings, &reply, &failure) &&
        write_reply(&output, settings->json, &reply, &failure);
    if (written && reply.flaw.code)
        failure_print(&reply.flaw);
    if (written && reply.summary.size && !settings->quiet)
        say("%s", reply.summary.bytes);
    reply_free(&reply);
    return written ? reply.code : report_failure(settings, &failure);
}
