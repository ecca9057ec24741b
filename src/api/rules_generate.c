#include "board/generate.h"
#include "text/error.h"

#include <string.h>

em_code em_board_generate(const char *family, int height, int width, uint64_t seed,
                          em_board **board, em_error *error) {
    if (board)
        *board = NULL;
    if (!board || !family)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    for (int index = 0; index < FAMILY_COUNT; index++)
        if (strcmp(FAMILY_NAMES[index], family) == 0)
            return board_generate(
                &(Recipe){.family = index, .height = height, .width = width, .seed = seed}, board,
                error);
    return error_set(error, EM_ERROR_ARGUMENT, "there is no family of that name");
}
