#include "cli/report.h"

#include "cli/reserve.h"

#include <string.h>

json_t *report_string(const char *text) {
    char *copy = reserve_allocate(strlen(text) + 1);
    if (!copy)
        return NULL;
    memcpy(copy, text, strlen(text) + 1);
    em_text_clean(copy, EM_CLEAN_VALID);
    json_t *string = json_string(copy);
    reserve_free(copy);
    return string;
}

json_t *report_seconds(double seconds) {
    return json_real((double)(int64_t)(seconds * 1e6) / 1e6);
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

bool report_write(const Output *output, json_t *object, Failure *failure) {
    size_t size = 0;
    char *line = report_line(object, &size);
    json_decref(object);
    const bool written = line ? output_write(output, line, size, failure) : fail_memory(failure);
    reserve_free(line);
    return written;
}

json_t *failure_json(const Failure *failure) {
    char text[FAILURE_TEXT_SIZE];
    failure_describe(failure, text);
    json_t *object = json_pack("{si ss}", "schema", REPORT_SCHEMA, "status", "error");
    report_add(&object, "message", report_string(text));
    report_add_place(&object, failure);
    return object;
}

ExitCode report_failure(const CommonSettings *settings, const Failure *failure) {
    failure_print(failure);
    /* Never to the -o file, whose content a failure must not cost. */
    Output output;
    Failure ignored;
    if (settings->json && output_prepare(&output, NULL, &ignored))
        (void)report_write(&output, failure_json(failure), &ignored);
    return failure->code;
}
