#include "commands/line.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

json_t *line_for(const char *path, json_t *object) {
    json_t *line = json_pack("{si so}", "schema", REPORT_SCHEMA, "board", report_string(path));
    if (json_object_update_new(line, object) == 0)
        return line;
    json_decref(line);
    return NULL;
}

json_t *line_of_failure(const char *path, const Failure *failure) {
    Failure named = *failure;
    named.file = named.file ? named.file : path;
    return line_for(path, failure_json(&named));
}

bool line_has_failed(const json_t *line) {
    return strcmp(report_text(line, "status"), "error") == 0;
}

ExitCode line_code(const json_t *line) {
    if (json_object_get(line, "exit_code"))
        return (ExitCode)report_int(line, "exit_code");
    return *report_text(line, "stopped_by") ? CODE_LIMIT : CODE_YES;
}

em_answer *line_answer(json_t *result, const em_board *board) {
    em_answer *answer = NULL;
    json_t *rows = NULL;
    int x = 0;
    int y = 0;
    bool fine = json_unpack(result, "{s[ii!] so}", "entry", &x, &y, "rows", &rows) == 0 &&
                json_array_size(rows) == (size_t)em_board_height(board) &&
                em_answer_new(board, &answer, NULL) == EM_OK;
    const int width = em_board_width(board);
    for (int row = 0; fine && row < em_board_height(board); row++) {
        const json_t *cells = json_array_get(rows, (size_t)row);
        fine = json_string_length(cells) == (size_t)width;
        for (int column = 0; fine && column < width; column++)
            fine =
                em_answer_set_cell(answer, row, column, json_string_value(cells)[column]) == EM_OK;
    }
    if (fine)
        em_answer_set_entry(answer, x, y);
    em_verdict verdict;
    if (fine && em_check(board, answer, &verdict) &&
        verdict.strength == report_int(result, "strength"))
        return answer;
    em_answer_free(answer);
    return NULL;
}

uint64_t line_fingerprint(const json_t *line) {
    return strtoull(report_text(line, "fingerprint"), NULL, 16);
}

int result_compare(int strength, int bound, int other_strength, int other_bound) {
    if (strength != other_strength)
        return strength > other_strength ? 1 : -1;
    return (bound < other_bound) - (bound > other_bound);
}

static void make_whole(json_t *parent, const char *key, size_t index) {
    const json_t *value = key ? json_object_get(parent, key) : json_array_get(parent, index);
    const double number = json_real_value(value);
    if (json_is_real(value) && number >= 0 && number <= INT_MAX && number == (int)number)
        (void)(key ? json_object_set_new(parent, key, json_integer((int)number))
                   : json_array_set_new(parent, index, json_integer((int)number)));
}

/* Some programs write 30 back as 30.0. */
json_t *line_parse(const char *text, size_t size) {
    json_t *result = json_loadb(text, size, 0, NULL);
    make_whole(result, "schema", 0);
    make_whole(result, "strength", 0);
    make_whole(result, "bound", 0);
    make_whole(json_object_get(result, "entry"), NULL, 0);
    make_whole(json_object_get(result, "entry"), NULL, 1);
    return result;
}
