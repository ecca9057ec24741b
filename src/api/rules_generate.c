/* The public functions for seeded boards. */
#include "board/generate.h"
#include "text/error.h"

#include <string.h>

const char *em_family_name(int index) {
    return index >= 0 && index < FAMILY_COUNT ? FAMILY_NAMES[index] : NULL;
}

em_code em_board_from_recipe(const em_recipe *recipe, em_board **board, em_error *error) {
    if (board)
        *board = NULL;
    if (!board || !recipe || !recipe->family)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (recipe->holes < 0)
        return error_set(error, EM_ERROR_ARGUMENT, "the number of holes is negative");
    Recipe checked = {.height = recipe->height,
                      .width = recipe->width,
                      .seed = recipe->seed,
                      .holes = recipe->holes,
                      .allows_no_beam = recipe->allow_no_beam};
    for (int kind = 0; kind < CELL_KINDS; kind++) {
        checked.shares[kind] = recipe->shares[kind];
        if (recipe->shares[kind] < 0 || recipe->shares[kind] > EM_MAX_SHARE)
            return error_set(error, EM_ERROR_ARGUMENT, "a share is from 0 to %d", EM_MAX_SHARE);
    }
    for (; checked.family < FAMILY_COUNT; checked.family++)
        if (strcmp(FAMILY_NAMES[checked.family], recipe->family) == 0)
            return board_generate(&checked, board, error);
    return error_set(error, EM_ERROR_ARGUMENT, "there is no family of that name");
}

em_code em_board_generate(const char *family, int height, int width, uint64_t seed,
                          em_board **board, em_error *error) {
    const em_recipe recipe = {.family = family, .height = height, .width = width, .seed = seed};
    return em_board_from_recipe(&recipe, board, error);
}
