#include "cli/input.h"

#include "board/read.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 4096 };

const char *input_path(const Settings *settings) {
    return settings->operand_count ? settings->operands[0] : "-";
}

bool input_is_stdin(const char *path) {
    return strcmp(path, "-") == 0;
}

const char *input_name(const char *path) {
    return input_is_stdin(path) ? "<stdin>" : path;
}

static bool refuse_size(const char *name, size_t max_size, Failure *failure) {
    fail(failure, CODE_USAGE, name, "larger than the limit of %zu MiB", max_size >> 20U);
    failure->error.code = EM_ERROR_INPUT;
    return false;
}

/* As read, but waits even on a descriptor that was handed over non-blocking. */
static ssize_t read_some(int file, char *bytes, size_t size) {
    for (;;) {
        const ssize_t count = read(file, bytes, size);
        if (count >= 0 || (errno != EINTR && errno != EAGAIN))
            return count;
        (void)poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, -1);
    }
}

static bool read_all(int file, const char *name, size_t max_size, Input *input, Failure *failure) {
    struct stat status;
    const off_t expected =
        fstat(file, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    if ((uintmax_t)expected > max_size)
        return refuse_size(name, max_size, failure);
    size_t capacity = 0;
    for (;;) {
        if (input->size > max_size)
            return refuse_size(name, max_size, failure);
        if (input->size == capacity) {
            capacity = capacity ? 2 * capacity : (size_t)expected + FIRST_CAPACITY;
            capacity = capacity >= max_size ? max_size + 1 : capacity;
            char *bytes = realloc(input->bytes, capacity);
            if (!bytes)
                return fail_memory(failure);
            input->bytes = bytes;
        }
        const ssize_t count = read_some(file, input->bytes + input->size, capacity - input->size);
        if (count <= 0)
            return count == 0 || fail_errno(failure, CODE_USAGE, name, "read");
        input->size += (size_t)count;
    }
}

bool input_read(const char *path, size_t max_size, Input *input, Failure *failure) {
    *input = (Input){0};
    const bool standard = input_is_stdin(path);
    const int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return fail_errno(failure, CODE_USAGE, path, "open");
    const bool complete = read_all(file, input_name(path), max_size, input, failure);
    if (!standard)
        (void)close(file);
    if (!complete) {
        free(input->bytes);
        *input = (Input){0};
    }
    return complete;
}

void input_say_notes(const Settings *settings, const char *path, const Notes *notes) {
    for (int i = 0; !settings->quiet && i < notes->count; i++)
        say("%s: note: %s", input_name(path), notes->sentences[i]);
}

static bool fits_mission(int number, const char *name, const em_board *board, Failure *failure) {
    const int height = em_board_height(board);
    const int width = em_board_width(board);
    em_mission mission;
    if (!em_mission_get(number, &mission) || (height == mission.height && width == mission.width))
        return true;
    return fail(failure, CODE_USAGE, name, "the board is %dx%d, but mission %d is %dx%d", height,
                width, number, mission.height, mission.width);
}

bool input_board(const Settings *settings, const char *path, em_board **board, Failure *failure) {
    const char *name = input_name(path);
    Input input;
    em_error error;
    if (!input_read(path, BOARD_MAX_BYTES, &input, failure))
        return false;
    const em_code code = em_board_parse(input.bytes, input.size, board, &error);
    free(input.bytes);
    if (code != EM_OK)
        return fail_library(failure, name, &error);
    input_say_notes(settings, path, &(*board)->notes);
    if (fits_mission(settings->mission, name, *board, failure))
        return true;
    em_board_free(*board);
    *board = NULL;
    return false;
}

bool input_answer(const Settings *settings, const char *path, const em_board *board,
                  em_reading reading, em_answer **answer, Failure *failure) {
    Input input;
    em_error error;
    if (!input_read(path, BOARD_MAX_BYTES, &input, failure))
        return false;
    const em_code code = em_answer_parse(board, input.bytes, input.size, reading, answer, &error);
    free(input.bytes);
    if (code != EM_OK)
        return fail_library(failure, input_name(path), &error);
    input_say_notes(settings, path, &(*answer)->notes);
    return true;
}

bool input_start(const Settings *settings, const char *path, const em_board *board,
                 em_answer **answer, int *strength, Failure *failure) {
    em_verdict verdict;
    if (!input_answer(settings, path, board, EM_READ_LENIENT, answer, failure))
        return false;
    if (em_check(board, *answer, &verdict)) {
        *strength = verdict.strength;
        return true;
    }
    em_answer_free(*answer);
    *answer = NULL;
    return fail(failure, CODE_USAGE, input_name(path),
                "not a valid answer to start from: %s at (%d, %d)", verdict.reason, verdict.x,
                verdict.y);
}
