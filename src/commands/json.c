#include "commands/json.h"

#include <inttypes.h>
#include <string.h>

json_t *report_string(const char *text) {
    char copy[FAILURE_TEXT_SIZE];
    (void)snprintf(copy, sizeof copy, "%s", text);
    em_text_clean(copy, EM_CLEAN_VALID);
    return json_string(copy);
}

json_t *report_string_or_null(const char *text) {
    return text ? report_string(text) : json_null();
}

bool report_is_utf8(const char *text) {
    json_t *string = json_string(text);
    json_decref(string);
    return string != NULL;
}

json_t *report_seconds(double seconds) {
    return json_real((double)(int64_t)(seconds * 1e6) / 1e6);
}

json_t *report_count(size_t count) {
    return json_integer((json_int_t)count);
}

json_t *report_mean(double sum, size_t count) {
    return count ? json_real(sum / (double)count) : json_null();
}

json_t *report_digits(uint64_t number) {
    return json_sprintf("%" PRIu64, number);
}

json_t *report_fingerprint(uint64_t fingerprint) {
    return json_sprintf("%016" PRIx64, fingerprint);
}

int report_int(const json_t *object, const char *key) {
    return (int)json_integer_value(json_object_get(object, key));
}

double report_amount(const json_t *object, const char *key) {
    const json_t *const value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : -1;
}

const char *report_text(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

void report_append(json_t **array, json_t *value) {
    if (json_array_append_new(*array, value) != 0) {
        json_decref(*array);
        *array = NULL;
    }
}

static json_t *report_rows(const char *cells, int height, int width) {
    json_t *rows = json_array();
    for (int row = 0; rows && row < height; row++)
        report_append(&rows, json_stringn(cells + row * width, width));
    return rows;
}

static json_t *report_holes(const em_board *board) {
    json_t *holes = json_array();
    for (int index = 0, x = 0, y = 0; holes && em_board_hole(board, index, &x, &y); index++)
        report_append(&holes, json_pack("[ii]", x, y));
    return holes;
}

void report_add(json_t **object, const char *key, json_t *value) {
    if (json_object_set_new(*object, key, value) != 0) {
        json_decref(*object);
        *object = NULL;
    }
}

void report_add_answer(json_t **object, const em_answer *answer) {
    int x = 0, y = 0;
    if (answer)
        em_answer_entry(answer, &x, &y);
    report_add(object, "entry", answer ? json_pack("[ii]", x, y) : json_null());
    report_add(object, "rows",
               answer ? report_rows(em_answer_cells(answer), em_answer_height(answer),
                                    em_answer_width(answer))
                      : json_null());
}

void report_add_board(json_t **object, const em_board *board) {
    report_add(object, "rows",
               report_rows(em_board_cells(board), em_board_height(board), em_board_width(board)));
    report_add(object, "holes", report_holes(board));
}

void report_add_place(json_t **object, const Failure *failure) {
    if (failure->file)
        report_add(object, "file", report_string(failure->file));
    if (failure->error.line > 0)
        report_add(object, "line", json_integer(failure->error.line));
    if (failure->error.column > 0)
        report_add(object, "column", json_integer(failure->error.column));
}

char *report_line(const json_t *object, size_t *size) {
    /* Fifteen digits print 5.4 as 5.4. */
    char *text = object ? json_dumps(object, JSON_REAL_PRECISION(15)) : NULL;
    if (text) {
        *size = strlen(text) + 1;
        text[*size - 1] = '\n';
    }
    return text;
}

json_t *failure_json(const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    json_t *object = json_pack("{si ss}", "schema", REPORT_SCHEMA, "status", "error");
    report_add(&object, "message", report_string(text));
    report_add(&object, "exit_code", json_integer(failure->code));
    report_add_place(&object, failure);
    return object;
}
