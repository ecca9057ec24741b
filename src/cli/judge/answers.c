#include "cli/judge/answers.h"

#include "board/read.h"
#include "cli/many/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* The names that a board goes by, the most particular first. */
enum { BY_NAME, BY_INNER, BY_LAST_PART, WAY_COUNT };

static const char *const ENDINGS[] = {".answer", ".ans", ".out", "", ".txt", NULL};

static const char *name_by(const BoardFile *file, int way) {
    if (way == BY_NAME)
        return file->name;
    return way == BY_INNER ? file->inner : path_last_part(file->path);
}

static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot > path_last_part(name) ? (size_t)(dot - name) : strlen(name);
}

/* Whether another board has as good a claim to this start of the board's name. */
static bool is_shared(const BoardFiles *files, size_t index, int way, size_t length) {
    const char *name = name_by(&files->at[index], way);
    for (size_t i = 0; i < files->count; i++)
        for (int other_way = 0; i != index && other_way <= way; other_way++) {
            const char *other = name_by(&files->at[i], other_way);
            if (strncmp(name, other, length) == 0 &&
                (!other[length] || (name[length] && stem_length(other) == length)))
                return true;
        }
    return false;
}

/* The answers may lie among the boards, and a board is not its own answer. */
static bool is_answer(const char *path, const char *board_path) {
    struct stat answer;
    struct stat board;
    return stat(path, &answer) == 0 && S_ISREG(answer.st_mode) &&
           (stat(board_path, &board) != 0 || board.st_dev != answer.st_dev ||
            board.st_ino != answer.st_ino);
}

static bool find_ending(const char *folder, const BoardFile *file, const char *start,
                        char path[PATH_MAX]) {
    for (const char *const *ending = ENDINGS; *ending; ending++)
        if (path_join(path, folder, start, *ending) && is_answer(path, file->path))
            return true;
    return false;
}

static Trial read_answer(const char *path, const em_board *board, em_reading reading) {
    Input text;
    Failure failure;
    if (!input_read(path, BOARD_MAX_BYTES, &text, &failure))
        return failure.error.code == EM_ERROR_INPUT
                   ? trial_refused(TRIAL_INVALID, "%s", failure.error.message)
                   : trial_of_failure(&failure);
    const Trial trial = trial_of_text(board, &text, reading);
    free(text.bytes);
    return trial;
}

Trial answers_try(const char *folder, const BoardFiles *files, size_t index, const em_board *board,
                  em_reading reading) {
    const BoardFile *file = &files->at[index];
    Trial none = trial_refused(TRIAL_NONE, "no answer of that name in %s", folder);
    for (int way = 0; way < WAY_COUNT; way++) {
        const char *name = name_by(file, way);
        const size_t lengths[] = {strlen(name), stem_length(name)};
        for (int i = 0; i < 2; i++) {
            char start[PATH_MAX];
            char path[PATH_MAX];
            (void)snprintf(start, sizeof start, "%.*s", (int)lengths[i], name);
            if (!find_ending(folder, file, start, path))
                continue;
            if (!is_shared(files, index, way, lengths[i]))
                return read_answer(path, board, reading);
            none = trial_refused(TRIAL_NONE, "%s could be another board's answer", path);
        }
    }
    return none;
}
