/* The public functions that read a result. */
#include "search/result.h"

#include <stdlib.h>

em_status em_status_of(int strength, int bound, int target) {
    return status_of(strength, bound, target);
}

em_result *em_result_copy(const em_result *result) {
    return result_copy(result);
}

void em_result_free(em_result *result) {
    if (result)
        result_clear(result);
    free(result);
}

em_status em_result_status(const em_result *result) {
    return result_status(result);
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
