#include "cli/runner/boards.h"

#include "cli/input.h"
#include "os/walk.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const ANSWER_ENDINGS[] = {".answer", ".ans", ".out", NULL};
static const char *const OTHER_ENDINGS[] = {".json", ".jsonl", ".cert", ".svg", ".html", ".png",
                                            ".md",   ".csv",   ".tsv",  ".log", "~",     NULL};

static bool has_ending(const char *path, const char *const *endings) {
    while (*endings && !path_ends_with(path, *endings))
        endings++;
    return *endings != NULL;
}

bool name_is_kept_beside(const char *path) {
    return has_ending(path, OTHER_ENDINGS);
}

typedef struct {
    BoardFiles *boards;
    char working[PATH_MAX]; /* the working folder, with no final slash even if it is the root */
    size_t operand_length;  /* 0 while the operand is itself the board */
} Collector;

/* Takes `path` from the folder in `full`. Links keep their names, except that `..` leads up from
 * where a link points. */
static bool follow(char full[PATH_MAX], const char *path) {
    for (const char *part = path; *part; part += strspn(part, "/")) {
        const size_t length = strcspn(part, "/");
        const size_t used = strlen(full);
        char real[PATH_MAX];
        if (used + length + 2 > PATH_MAX) {
            errno = ENAMETOOLONG;
            return false;
        }
        if (length > 1 || (length == 1 && *part != '.'))
            (void)snprintf(full + used, PATH_MAX - used, "/%.*s", (int)length, part);
        if (path_ends_with(full, "/..")) {
            if (!realpath(full, real))
                return false;
            (void)snprintf(full, PATH_MAX, "%s", real[1] ? real : "");
        }
        part += length;
    }
    return true;
}

/* A first part that is all underscores gets one more, which leaves `_` for the root. */
static char *name_of(const Collector *collector, const char *path, int *error) {
    char full[PATH_MAX + 1] = "_";
    const size_t length = strlen(collector->working);
    if (path[0] != '/')
        memcpy(full + 1, collector->working, length + 1);
    if (!follow(full + 1, path)) {
        *error = errno;
        return strdup("");
    }
    if (strncmp(full + 1, collector->working, length) != 0 || full[length + 1] != '/')
        return strdup(full);
    char *inside = full + length + 2;
    if (strspn(inside, "_") == strcspn(inside, "/"))
        *--inside = '_';
    return strdup(inside);
}

BoardFile *boards_append(BoardFiles *boards) {
    if (boards->count == boards->capacity) {
        BoardFile *grown = realloc(boards->at, (2 * boards->capacity + 16) * sizeof *grown);
        if (!grown)
            return NULL;
        boards->at = grown;
        boards->capacity = 2 * boards->capacity + 16;
    }
    boards->at[boards->count] = (BoardFile){0};
    return &boards->at[boards->count++];
}

static bool add(Collector *collector, const char *path, int error) {
    BoardFile *file = boards_append(collector->boards);
    if (!file)
        return false;
    *file = (BoardFile){.path = strdup(path), .error = error};
    file->name = name_of(collector, path, &file->error);
    if (!file->path || !file->name)
        return false;
    const char *below = file->path + collector->operand_length;
    file->inner = below > file->path ? below + strspn(below, "/") : path_last_part(below);
    return true;
}

static bool visit(const char *path, int error, void *user) {
    if ((has_ending(path, ANSWER_ENDINGS) || name_is_kept_beside(path)) &&
        (!error || error == ENOENT))
        return true;
    return add(user, path, error);
}

static int by_name_then_place(const void *a, const void *b) {
    const BoardFile *first = *(BoardFile *const *)a;
    const BoardFile *second = *(BoardFile *const *)b;
    const int order = strcmp(first->name, second->name);
    return order ? order : (first > second) - (first < second);
}

static bool drop_repeats(BoardFiles *boards) {
    BoardFile **sorted = (BoardFile **)calloc(boards->count, sizeof(BoardFile *));
    if (!sorted)
        return false;
    for (size_t i = 0; i < boards->count; i++)
        sorted[i] = &boards->at[i];
    qsort((void *)sorted, boards->count, sizeof(BoardFile *), by_name_then_place);
    for (size_t i = boards->count - 1; i > 0; i--)
        if (sorted[i]->name[0] && strcmp(sorted[i]->name, sorted[i - 1]->name) == 0) {
            free(sorted[i]->path);
            free(sorted[i]->name);
            *sorted[i] = (BoardFile){0};
        }
    free((void *)sorted);
    size_t kept = 0;
    for (size_t i = 0; i < boards->count; i++)
        if (boards->at[i].path)
            boards->at[kept++] = boards->at[i];
    boards->count = kept;
    return true;
}

static bool collect(const CommonSettings *settings, const char *skipped, Collector *collector,
                    Failure *failure) {
    if (!getcwd(collector->working, PATH_MAX))
        return fail_errno(failure, CODE_USAGE, NULL, "find the working folder");
    if (!collector->working[1])
        collector->working[0] = '\0';
    for (int i = 0; i < settings->operand_count; i++) {
        const char *operand = settings->operands[i];
        const bool is_folder = !input_is_stdin(operand) && folder_exists(operand);
        collector->operand_length = is_folder ? strlen(operand) : 0;
        if (is_folder ? !walk_folder(operand, &(Walk){visit, collector, skipped, false})
                      : !add(collector, operand, 0))
            return fail_memory(failure);
    }
    if (collector->boards->count == 0)
        return fail(failure, CODE_USAGE,
                    settings->operand_count == 1 ? settings->operands[0] : NULL, "no boards found");
    return drop_repeats(collector->boards) || fail_memory(failure);
}

bool boards_collect(const CommonSettings *settings, const char *skipped, BoardFiles *boards,
                    Failure *failure) {
    *boards = (BoardFiles){0};
    if (collect(settings, skipped, &(Collector){.boards = boards}, failure))
        return true;
    boards_free(boards);
    return false;
}

void boards_free(BoardFiles *boards) {
    for (size_t i = 0; i < boards->count; i++) {
        free(boards->at[i].path);
        free(boards->at[i].name);
    }
    free(boards->at);
    *boards = (BoardFiles){0};
}

bool boards_read(const CommonSettings *settings, const BoardFile *file, em_board **board,
                 Failure *failure) {
    errno = file->error;
    return file->error ? fail_errno(failure, CODE_USAGE, file->path, "open")
                       : input_board(settings, file->path, board, failure);
}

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
bool is_other_file(const char *path, const char *board_path) {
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
        if (path_join(path, folder, start, *ending) && is_other_file(path, file->path))
            return true;
    return false;
}

AnswerMatch boards_find_answer(const char *folder, const BoardFiles *files, size_t index,
                               char path[PATH_MAX]) {
    const BoardFile *file = &files->at[index];
    AnswerMatch match = MATCH_NONE;
    for (int turn = 0; turn < 2 * WAY_COUNT && match != MATCH_FOUND; turn++) {
        char found[PATH_MAX];
        if (!find_ending(folder, file, turn, found))
            continue;
        memcpy(path, found, strlen(found) + 1);
        match = is_shared(files, index, turn / 2, length_tried(file, turn)) ? MATCH_SHARED
                                                                            : MATCH_FOUND;
    }
    return match;
}

bool boards_spared(const char *answers, const BoardFiles *files, const Output *output,
                   Failure *failure) {
    for (size_t i = 0; output->replaceable && i < files->count; i++) {
        if (!output_spares(output, files->at[i].path, "a board", failure))
            return false;
        char path[PATH_MAX];
        for (int turn = 0; answers && turn < 2 * WAY_COUNT; turn++)
            if (find_ending(answers, &files->at[i], turn, path) &&
                !output_spares(output, path, "an answer", failure))
                return false;
    }
    return true;
}
