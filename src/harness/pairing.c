#include "harness/pairing.h"

#include "cli/input.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { KEY_SIZE = 3 * PATH_SIZE };
/* A name or a number that more boards share does not single any out, and to try each file on them
 * all would take quadratic time. */
enum { MOST_SHARING = 16 };

/* ---- The index: from a name or a number to the list of the boards that have it ---- */

/* macOS saves a name such as a Korean one as separate letters, and other systems compose them. */
static void name_key(char key[KEY_SIZE], const char *name) {
    char *const composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)name);
    (void)snprintf(key, KEY_SIZE, "%s", composed ? composed : name);
    free(composed);
}

/* No name begins with a slash. */
static const char *number_key(char key[KEY_SIZE], int number) {
    (void)snprintf(key, KEY_SIZE, "/%d", number);
    return key;
}

static size_t place_at(const json_t *list, size_t index) {
    return (size_t)json_integer_value(json_array_get(list, index));
}

/* Adds the place, unless it has just been added. False when out of memory. */
static bool add_place(json_t *list, size_t place) {
    const size_t size = json_array_size(list);
    return (size > 0 && place_at(list, size - 1) == place) ||
           json_array_append_new(list, json_integer((json_int_t)place)) == 0;
}

static bool add_key(json_t *index, const char *key, size_t board) {
    if (!json_object_get(index, key))
        (void)json_object_set_new_nocheck(index, key, json_array());
    return add_place(json_object_get(index, key), board);
}

/* A board goes by three paths, each with and without its ending, and by its numbers. */
static bool index_boards(json_t *index, const FoundFiles *boards, const Numbers *numbers) {
    char key[KEY_SIZE];
    bool fine = numbers != NULL;
    for (size_t i = 0; fine && i < boards->count; i++) {
        const FoundFile *const board = &boards->at[i];
        const char *const names[] = {board->name, board->inner, path_last_part(board->path), NULL};
        for (const char *const *name = names; *name; name++) {
            name_key(key, *name);
            fine &= add_key(index, key, i);
            key[path_stem_length(key)] = '\0';
            fine &= add_key(index, key, i);
        }
        for (int k = 0; k < numbers[i].count; k++)
            fine &= add_key(index, number_key(key, numbers[i].at[k]), i);
    }
    return fine;
}

/* Drops the last ending, or a mark such as a browser's in `a (1)`. False if there is neither. */
static bool shorten(char *name) {
    char *mark = strrchr(name, '(');
    const bool is_copy = mark && strcmp(mark + 1 + strspn(mark + 1, "0123456789"), ")") == 0;
    char *const end =
        is_copy ? mark - (mark > name && mark[-1] == ' ') : name + path_stem_length(name);
    const bool shorter = *end != '\0';
    *end = '\0';
    return shorter;
}

static bool has_all(const Numbers *numbers, const Numbers *wanted) {
    for (int i = 0; i < wanted->count; i++)
        if (!numbers_have(numbers, wanted->at[i]))
            return false;
    return true;
}

/* Of the many boards with one number, it takes those whose other numbers the file has too. */
static json_t *boards_by_number(const json_t *index, const Numbers *of_boards,
                                const FoundFile *file) {
    char key[KEY_SIZE];
    json_t *const list = json_array();
    const Numbers numbers = numbers_in(file->inner);
    for (int i = 0; i < numbers.count; i++) {
        const json_t *const boards = json_object_get(index, number_key(key, numbers.at[i]));
        const size_t count = json_array_size(boards);
        for (size_t k = 0; k < count; k++)
            if (count <= MOST_SHARING || has_all(&numbers, &of_boards[place_at(boards, k)]))
                (void)add_place(list, place_at(boards, k));
    }
    return list;
}

/* A new list of the boards that the file is named after. NULL when out of memory. */
static json_t *candidates_of(const json_t *index, const Numbers *of_boards, FoundFile *file) {
    char key[KEY_SIZE];
    name_key(key, file->inner);
    while (!json_object_get(index, key) && shorten(key))
        continue;
    json_t *const named = json_object_get(index, key);
    json_t *const numbered = named && json_array_size(named) <= MOST_SHARING
                                 ? NULL
                                 : boards_by_number(index, of_boards, file);
    file->has_boards_name = named && json_array_size(numbered) == 0;
    if (!file->has_boards_name)
        return numbered;
    json_decref(numbered);
    return json_incref(named);
}

/* ---- The files ---- */

/* A board in a pipe can be read only once, so its file is not tried here. */
static bool is_valid(const FoundFile *board_file, const FoundFile *file) {
    em_board *board = NULL;
    em_answer *answer = NULL;
    const bool valid = !input_is_stdin(board_file->path) &&
                       input_is_within(board_file->path, SIZE_MAX) &&
                       input_board(&QUIET, board_file->path, &board, &(Failure){0}) &&
                       input_start(&QUIET, file->path, board, &answer, &(int){0}, &(Failure){0});
    em_answer_free(answer);
    em_board_free(board);
    return valid;
}

/* Returns whether it is valid on any of them. Litter is never used, but is then named. */
static bool count_where_valid(Pairing *pairing, FoundFiles *boards, size_t place,
                              const json_t *candidates) {
    const FoundFile *const file = &pairing->files.at[place];
    bool valid = false;
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const size_t board = place_at(candidates, i);
        if (!is_valid(&boards->at[board], file))
            continue;
        valid = true;
        if (!is_litter(file->path) && !add_place(json_array_get(pairing->answers, board), place))
            return false;
    }
    if (valid && is_litter(file->path))
        found_skip(boards, file->path, "is a valid answer, but has the wrong ending");
    return valid;
}

static bool has_answers_name(const FoundFile *file, const FoundFile *board) {
    return path_ends_in(file->path, ANSWER_ENDINGS) ||
           path_ends_in(file->path, (const char *[]){".txt", path_last_part(board->path), NULL});
}

/* The place in the list of the only board, or of the only one with no answer; else the list's size.
 */
static size_t likeliest(const Pairing *pairing, const json_t *candidates) {
    const size_t count = json_array_size(candidates);
    size_t found = count;
    for (size_t i = 0; count > 1 && i < count; i++) {
        if (pairing_answer(pairing, place_at(candidates, i), 0))
            continue;
        if (found < count && place_at(candidates, found) != place_at(candidates, i))
            return count;
        found = i;
    }
    return count == 1 ? 0 : found;
}

/* A file that has only a board's number may answer a board that was not given, so it is held
 * against this one only if that has no other. */
static void report_invalid(Pairing *pairing, FoundFiles *boards, size_t place,
                           const json_t *candidates) {
    const FoundFile *const file = &pairing->files.at[place];
    const size_t count = json_array_size(candidates);
    const size_t chosen = likeliest(pairing, candidates);
    const size_t index = place_at(candidates, chosen < count ? chosen : 0);
    const FoundFile *const board = &boards->at[index];
    json_t *const answers = json_array_get(pairing->answers, index);
    const bool is_wanted = chosen < count && json_array_size(answers) == 0;
    Text reason = {0};
    if (file->error)
        text_print(&reason, "cannot be read: %s", strerror(file->error));
    else if (!path_ends_in(file->path, ANSWER_ENDINGS) && holds_board(file->path))
        text_put(&reason, is_wanted && !paths_are_same(file->path, board->path)
                              ? "holds a board, and not an answer"
                              : "");
    else if (count == 0)
        text_print(&reason, "has no board's name or number%s",
                   report_is_utf8(file->inner) ? "" : ", and its name is not in UTF-8");
    else if (chosen == count || !(file->has_boards_name || is_wanted) ||
             !has_answers_name(file, board) || !add_place(answers, place))
        text_print(&reason, "is no valid answer to %s%s", board->path,
                   count > 1 ? ", or to the other boards that it is named after" : "");
    if (reason.size || reason.failed)
        found_skip(boards, file->path, reason.failed ? "is not used" : reason.bytes);
    text_free(&reason);
}

bool pairing_make(const char *folder, const char *except, FoundFiles *boards, Pairing *pairing,
                  Failure *failure) {
    *pairing = (Pairing){.answers = json_array()};
    json_t *const index = json_object();
    Numbers *const numbers = found_numbers(boards);
    json_t *invalid = json_array(); /* for each file: its candidates, or null if it is dealt with */
    for (size_t i = 0; i < boards->count; i++)
        report_append(&pairing->answers, json_array());
    const bool indexed =
        found_in_folder(folder, except, &pairing->files) && index_boards(index, boards, numbers);
    for (size_t i = 0; indexed && i < pairing->files.count; i++) {
        json_t *const candidates = candidates_of(index, numbers, &pairing->files.at[i]);
        const bool done = count_where_valid(pairing, boards, i, candidates) ||
                          is_litter(pairing->files.at[i].path);
        report_append(&invalid, done ? json_null() : json_incref(candidates));
        json_decref(candidates);
    }
    for (size_t i = 0; i < json_array_size(invalid); i++)
        if (json_is_array(json_array_get(invalid, i)))
            report_invalid(pairing, boards, i, json_array_get(invalid, i));
    const bool made = indexed && invalid && pairing->answers && boards->skipped;
    json_decref(invalid);
    json_decref(index);
    free(numbers);
    return made || fail_memory(failure);
}

const FoundFile *pairing_answer(const Pairing *pairing, size_t board, size_t rank) {
    const json_t *const list = json_array_get(pairing->answers, board);
    return rank < json_array_size(list) ? &pairing->files.at[place_at(list, rank)] : NULL;
}

void pairing_free(Pairing *pairing) {
    found_free(&pairing->files);
    json_decref(pairing->answers);
}
