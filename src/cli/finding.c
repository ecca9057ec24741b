#include "cli/finding.h"

#include "cli/input.h"

#include <stdio.h>

bool finding_make(const CommonSettings *settings, const char *path, const em_board *board,
                  bool lenient, Finding *finding, Failure *failure) {
    em_answer *answer = NULL;
    *finding = (Finding){0};
    if (!input_answer(settings, path, board, lenient ? EM_READ_LENIENT : EM_READ_STRICT, &answer,
                      failure)) {
        finding->flaw = *failure;
        finding->malformed = failure->error.code == EM_ERROR_INPUT;
        return finding->malformed;
    }
    finding->valid = em_check(board, answer, &finding->verdict);
    em_answer_free(answer);
    return true;
}

const char *finding_reason(const Finding *finding) {
    return finding->malformed ? finding->flaw.error.message : finding->verdict.reason;
}

void finding_describe(const Finding *finding, char text[FINDING_TEXT_SIZE]) {
    const bool placed = !finding->valid && !finding->malformed;
    (void)snprintf(text, FINDING_TEXT_SIZE, placed ? "%s at (%d, %d)" : "%s",
                   finding_reason(finding), finding->verdict.x, finding->verdict.y);
    em_text_clean(text, EM_CLEAN_PRINTABLE);
}
