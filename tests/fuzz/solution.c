/* An outside solver's output decodes to a true beam or not at all. The byte after the board chooses
 * the export's format and encoding. */
#include "encoders/decode/decode.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Board *board = take_small_board(&data, &size);
    if (board && size > 0) {
        const int choice = data[0] - '0' < 0 ? 0 : (data[0] - '0') % 10;
        const ExportRequest request = {.format = (ExportFormat)(choice % 5),
                                       .encoding = (em_encoding)(choice / 5),
                                       .target = 1,
                                       .board_name = ""};
        Decoded decoded;
        em_error error;
        em_verdict verdict;
        const em_code code =
            decode_solution(board, &request, (const char *)data + 1, size - 1, &decoded, &error);
        insist(code == EM_OK || (code == EM_ERROR_INPUT && error.message[0]));
        if (code == EM_OK && decoded.kind == DECODED_BEAM) {
            insist(em_check(board, decoded.answer, &verdict) &&
                   verdict.strength == decoded.strength);
            answer_free(decoded.answer);
        }
    }
    board_free(board);
    return 0;
}
