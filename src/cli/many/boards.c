#include "cli/many/boards.h"

#include "cli/input.h"
#include "cli/many/folder.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* What is kept beside boards: answers, results, certificates, pictures and notes. */
static const char *const OTHER_ENDINGS[] = {".answer", ".ans", ".out",  ".json", ".jsonl",
                                            ".cert",   ".svg", ".html", ".png",  ".md",
                                            ".csv",    ".tsv", ".log",  "~",     NULL};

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

static bool add(Collector *collector, const char *path, int error) {
    BoardFiles *boards = collector->boards;
    if (boards->count == boards->capacity) {
        BoardFile *grown = realloc(boards->at, (2 * boards->capacity + 16) * sizeof *grown);
        if (!grown)
            return false;
        boards->at = grown;
        boards->capacity = 2 * boards->capacity + 16;
    }
    BoardFile *file = &boards->at[boards->count++];
    *file = (BoardFile){.path = strdup(path), .error = error};
    file->name = name_of(collector, path, &file->error);
    if (!file->path || !file->name)
        return false;
    const char *below = file->path + collector->operand_length;
    file->inner = below > file->path ? below + strspn(below, "/") : path_last_part(below);
    return true;
}

static bool visit(const char *path, int error, void *user) {
    for (const char *const *ending = OTHER_ENDINGS; *ending; ending++)
        if (path_ends_with(path, *ending) && (!error || error == ENOENT))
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
        if (is_folder ? !folder_walk(operand, &(Walk){visit, collector, skipped, false})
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
