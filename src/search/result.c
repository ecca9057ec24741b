#include "search/result.h"

#include <stdlib.h>
#include <string.h>

/* NULL for NULL, and when out of memory, which clears `ok`. */
static void *duplicate(const void *from, size_t size, bool *ok) {
    void *const copy = from && size ? malloc(size) : NULL;
    *ok &= copy || !from || !size;
    return copy ? memcpy(copy, from, size) : NULL;
}

static Answer *duplicate_answer(const Answer *answer, bool *ok) {
    Answer *const copy = answer ? answer_copy(answer) : NULL;
    *ok &= copy || !answer;
    return copy;
}

em_result *result_copy(const em_result *result) {
    bool ok = true;
    em_result *const copy = duplicate(result, sizeof *result, &ok);
    if (!copy)
        return NULL;
    const size_t ranks = result->ranked_count;
    copy->answer = duplicate_answer(result->answer, &ok);
    copy->certificate = duplicate(result->certificate,
                                  result->certificate ? strlen(result->certificate) + 1 : 0, &ok);
    copy->steps = duplicate(result->steps, result->step_count * sizeof(em_step), &ok);
    copy->counts = duplicate(result->counts, result_counts_size(result), &ok);
    copy->ranked_strengths = duplicate(result->ranked_strengths, ranks * sizeof(int), &ok);
    copy->ranked = duplicate(result->ranked, ranks * sizeof(Answer *), &ok);
    copy->ranked_count = copy->ranked ? result->ranked_count : 0;
    for (int i = 0; i < copy->ranked_count; i++)
        copy->ranked[i] = duplicate_answer(result->ranked[i], &ok);
    if (ok)
        return copy;
    result_clear(copy);
    free(copy);
    return NULL;
}

void result_clear(em_result *result) {
    answer_free(result->answer);
    for (int i = 0; i < result->ranked_count; i++)
        answer_free(result->ranked[i]);
    free(result->ranked);
    free(result->ranked_strengths);
    free(result->counts);
    free(result->certificate);
    free(result->steps);
    *result = (em_result){0};
}
