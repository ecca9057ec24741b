#include "cli/runner/numbers.h"

#include "os/walk.h"

#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";
enum { MOST_DIGITS = 9 };

int name_number(const char *path) {
    const char *digits = strpbrk(path_last_part(path), DIGITS);
    if (!digits)
        return NO_NUMBER;
    const size_t length = strspn(digits, DIGITS);
    if (strpbrk(digits + length, DIGITS))
        return SEVERAL_NUMBERS;
    return length > MOST_DIGITS ? NO_NUMBER : (int)strtol(digits, NULL, 10);
}

typedef struct {
    const BoardFiles *boards;
    BoardFiles *answers;
} AnswerWalk;

static bool is_board(const BoardFiles *boards, const char *path) {
    const int number = name_number(path);
    for (size_t i = find_number(boards, number, 0); i < boards->count;
         i = find_number(boards, number, i + 1))
        if (!is_other_file(path, boards->at[i].path))
            return true;
    return false;
}

static bool visit_answer(const char *path, int error, void *user) {
    const AnswerWalk *walk = user;
    if (error || name_number(path) < 0 || name_is_kept_beside(path) || is_board(walk->boards, path))
        return true;
    BoardFile *file = boards_append(walk->answers);
    return file && (file->path = strdup(path));
}

bool numbered_answers(const char *folder, const BoardFiles *boards, BoardFiles *answers,
                      Failure *failure) {
    *answers = (BoardFiles){0};
    return walk_folder(folder,
                       &(Walk){visit_answer, &(AnswerWalk){boards, answers}, NULL, false}) ||
           fail_memory(failure);
}

size_t find_number(const BoardFiles *files, int number, size_t from) {
    while (from < files->count && name_number(files->at[from].path) != number)
        from++;
    return from;
}
