#include "cli/many/reference.h"

#include "board/fingerprint.h"
#include "cli/input.h"

#include <stdlib.h>
#include <string.h>

static bool copy_rows(const json_t *rows, Answer *answer) {
    const size_t width = (size_t)answer->width;
    if (json_array_size(rows) != (size_t)answer->height)
        return false;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (json_string_length(row) != width || strspn(json_string_value(row), "./\\|-@") != width)
            return false;
        memcpy(answer->cells + i * width, json_string_value(row), width);
    }
    return true;
}

static Answer *retrace(json_t *result, const Board *board, int strength) {
    Answer *answer = answer_blank(board);
    json_t *rows = NULL;
    em_verdict verdict;
    if (answer &&
        json_unpack(result, "{s[ii!] so}", "entry", &answer->entry.x, &answer->entry.y, "rows",
                    &rows) == 0 &&
        copy_rows(rows, answer) && em_check(board, answer, &verdict) &&
        verdict.strength == strength)
        return answer;
    answer_free(answer);
    return NULL;
}

static bool status_fits(const char *status, int strength, int bound) {
    if (strcmp(status, strength ? "optimal" : "infeasible") == 0)
        return bound == strength;
    return strcmp(status, strength ? "feasible" : "unknown") == 0 && bound >= strength;
}

bool reference_from(json_t *result, const em_board *board, Reference *reference) {
    int schema = 0;
    const char *fingerprint = NULL;
    const char *status = NULL;
    Reference found = {0};
    *reference = found;
    if (json_unpack(result, "{si ss ss si si}", "schema", &schema, "fingerprint", &fingerprint,
                    "status", &status, "strength", &found.strength, "bound", &found.bound) != 0)
        return false;
    const Fingerprint expected = board_fingerprint(board);
    if (schema != REPORT_SCHEMA || strcmp(fingerprint, expected.text) != 0 ||
        !status_fits(status, found.strength, found.bound))
        return false;
    found.answer = found.strength ? retrace(result, board, found.strength) : NULL;
    if (found.strength && !found.answer)
        return false;
    found.proved = strcmp(status, "optimal") == 0 || strcmp(status, "infeasible") == 0;
    found.result = json_incref(result);
    *reference = found;
    return true;
}

void reference_free(Reference *reference) {
    answer_free(reference->answer);
    json_decref(reference->result);
    *reference = (Reference){0};
}

json_t *reference_load(const char *path) {
    Input input;
    Failure ignored;
    if (!input_read(path, RESULT_MAX_BYTES, &input, &ignored))
        return NULL;
    json_t *result = json_loadb(input.bytes, input.size, 0, NULL);
    free(input.bytes);
    return result;
}

bool reference_is_newer(const json_t *result) {
    return json_integer_value(json_object_get(result, "schema")) > REPORT_SCHEMA;
}
