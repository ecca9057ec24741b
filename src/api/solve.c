#include "search/plan.h"
#include "text/error.h"

#include <stdlib.h>
#include <string.h>

em_code em_solve(const em_board *board, const em_options *options, em_result **result,
                 em_error *error) {
    *result = NULL;
    options = options ? options : &DEFAULT_OPTIONS;
    em_verdict verdict;
    if (options->start && !em_check(board, options->start, &verdict))
        return error_set(error, EM_ERROR_ARGUMENT, "the start is not a valid answer: %s",
                         verdict.reason);
    em_result *const outcome = malloc(sizeof *outcome);
    if (!outcome)
        return error_set(error, EM_ERROR_MEMORY, "%s", OUT_OF_MEMORY);

    Record record;
    record_open(&record, board, options);
    plan_run(&record);
    record_close(&record);
    *outcome = record.result;
    if (record.failure && record.failure != OUT_OF_MEMORY) {
        em_result_free(outcome);
        return error_set(error, EM_ERROR_INTERNAL, "%s", record.failure);
    }
    *result = outcome;
    if (outcome->stopped_by == EM_STOP_MEMORY)
        return error_set(error, EM_ERROR_MEMORY, "%s", OUT_OF_MEMORY);
    return EM_OK;
}

em_result *em_result_copy(const em_result *result) {
    em_result *const copy = malloc(sizeof *copy);
    if (!copy)
        return NULL;
    *copy = *result;
    copy->answer = result->answer ? answer_copy(result->answer) : NULL;
    copy->certificate = result->certificate ? strdup(result->certificate) : NULL;
    if ((result->answer && !copy->answer) || (result->certificate && !copy->certificate)) {
        em_result_free(copy);
        return NULL;
    }
    return copy;
}

void em_result_free(em_result *result) {
    if (!result)
        return;
    answer_free(result->answer);
    free(result->certificate);
    free(result);
}

em_status em_result_status(const em_result *result) {
    if (result->target > 0) {
        if (result->strength >= result->target)
            return EM_STATUS_REACHABLE;
        return result->bound < result->target ? EM_STATUS_UNREACHABLE : EM_STATUS_UNKNOWN;
    }
    if (result->strength == result->bound)
        return result->answer ? EM_STATUS_OPTIMAL : EM_STATUS_INFEASIBLE;
    return result->answer ? EM_STATUS_FEASIBLE : EM_STATUS_UNKNOWN;
}

int em_result_strength(const em_result *result) {
    return result->strength;
}

int em_result_bound(const em_result *result) {
    return result->bound;
}

const em_answer *em_result_answer(const em_result *result) {
    return result->answer;
}

const char *em_result_certificate(const em_result *result) {
    return result->certificate;
}

em_backend em_result_backend(const em_result *result) {
    return result->backend;
}

em_encoding em_result_encoding(const em_result *result) {
    return result->encoding;
}

em_stop em_result_stopped_by(const em_result *result) {
    return result->stopped_by;
}

double em_result_seconds(const em_result *result) {
    return result->seconds;
}
