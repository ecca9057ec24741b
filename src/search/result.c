#include "search/result.h"

#include <stdlib.h>
#include <string.h>

em_result *result_copy(const em_result *result) {
    em_result *const copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *result;
    copy->answer = result->answer ? answer_copy(result->answer) : NULL;
    copy->certificate = result->certificate ? strdup(result->certificate) : NULL;
    const size_t trace_size = result->step_count * sizeof *result->steps;
    copy->steps = trace_size ? malloc(trace_size) : NULL;
    if (copy->steps)
        memcpy(copy->steps, result->steps, trace_size);
    if (!copy->answer == !result->answer && !copy->certificate == !result->certificate &&
        !copy->steps == !trace_size)
        return copy;
    result_clear(copy);
    free(copy);
    return NULL;
}

void result_clear(em_result *result) {
    answer_free(result->answer);
    free(result->certificate);
    free(result->steps);
    *result = (em_result){0};
}
