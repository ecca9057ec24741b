#include "cli/many/pairing.h"

#include "cli/many/folder.h"

#include <stdio.h>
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

/* Each way is tried with the whole name, and then with its stem. */
static size_t length_tried(const BoardFile *file, int turn) {
    const char *name = name_by(file, turn / 2);
    return turn % 2 ? stem_length(name) : strlen(name);
}

static bool find_ending(const char *folder, const BoardFile *file, int turn, char path[PATH_MAX]) {
    char start[PATH_MAX];
    (void)snprintf(start, sizeof start, "%.*s", (int)length_tried(file, turn),
                   name_by(file, turn / 2));
    for (const char *const *ending = ENDINGS; *ending; ending++)
        if (path_join(path, folder, start, *ending) && is_answer(path, file->path))
            return true;
    return false;
}

Pairing pairing_find(const char *folder, const BoardFiles *files, size_t index,
                     char path[PATH_MAX]) {
    const BoardFile *file = &files->at[index];
    Pairing pairing = PAIRING_NONE;
    for (int turn = 0; turn < 2 * WAY_COUNT && pairing != PAIRING_FOUND; turn++) {
        char found[PATH_MAX];
        if (!find_ending(folder, file, turn, found))
            continue;
        memcpy(path, found, strlen(found) + 1);
        pairing = is_shared(files, index, turn / 2, length_tried(file, turn)) ? PAIRING_SHARED
                                                                              : PAIRING_FOUND;
    }
    return pairing;
}

bool pairing_spared(const char *folder, const BoardFiles *files, const Output *output,
                    Failure *failure) {
    for (size_t i = 0; folder && output->replaceable && i < files->count; i++)
        for (int turn = 0; turn < 2 * WAY_COUNT; turn++) {
            char path[PATH_MAX];
            if (find_ending(folder, &files->at[i], turn, path) &&
                !output_spares(output, path, "an answer", failure))
                return false;
        }
    return true;
}
