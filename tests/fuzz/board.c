/* A board that is accepted is written and read again unchanged, with nothing to reinterpret. */
#include "board/fingerprint.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Board *board, *again;
    em_error error;
    const em_code code = board_read((const char *)data, size, &board, &error);
    if (code != EM_OK) {
        insist_on_refusal(code, &error);
        return 0;
    }
    const size_t length = em_board_format(board, NULL, 0);
    char *text = malloc(length + 1);
    em_board_format(board, text, length + 1);
    insist(board_read(text, length, &again, NULL) == EM_OK && again->notes.count == 0);
    insist(strcmp(board_fingerprint(board).text, board_fingerprint(again).text) == 0);
    free(text);
    board_free(board);
    board_free(again);
    return 0;
}
