/* What a strict reading accepts, a lenient one accepts with the same strength. */
#include "fuzz/fuzz.h"

static int strength_by(em_reading reading, const Board *board, const uint8_t *data, size_t size) {
    Answer *answer;
    em_error error;
    em_verdict verdict = {.strength = -1};
    const em_code code = answer_read(board, (const char *)data, size, reading, &answer, &error);
    if (code == EM_OK)
        insist(em_check(board, answer, &verdict) == (verdict.strength > 0));
    else
        insist_on_refusal(code, &error);
    answer_free(answer);
    return verdict.strength;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Board *board = take_small_board(&data, &size);
    if (!board)
        return 0;
    const int strict = strength_by(EM_READ_STRICT, board, data, size);
    const int lenient = strength_by(EM_READ_LENIENT, board, data, size);
    insist(strict < 0 || strict == lenient);
    board_free(board);
    return 0;
}
