/* The beams of any box pair its holes. */
#include "companions/box.h"
#include "fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static int exits[4 * BOARD_MAX_SIDE];
    Board *box;
    em_error error;
    const em_code code = box_read((const char *)data, size, &box, &error);
    if (code != EM_OK) {
        insist_on_refusal(code, &error);
        return 0;
    }
    box_pair_holes(box, exits);
    for (int hole = 1; hole <= box->hole_count; hole++)
        insist(exits[hole - 1] != hole && exits[exits[hole - 1] - 1] == hole);
    board_free(box);
    return 0;
}
