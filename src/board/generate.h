/* Seeded boards. A recipe must give the same board on every platform and in every release, so the
 * tables and the order of the draws can never change. */
#ifndef BOARD_GENERATE_H
#define BOARD_GENERATE_H

#include "board/board.h"
#include "exactmirrors.h"

enum { FAMILY_COUNT = 13, CELL_KINDS = 5, MOST_SHARE = EM_MAX_SHARE };

extern const char *const FAMILY_NAMES[FAMILY_COUNT + 1]; /* ends with NULL */

typedef struct {
    int family; /* an index of FAMILY_NAMES */
    int height, width;
    uint64_t seed;
    /* Of free, empty, diagonal, flat and block cells, up to MOST_SHARE; all 0 for the family's. */
    int shares[CELL_KINDS];
    int holes; /* 0 for as many as the family draws */
    bool allows_no_beam;
} Recipe;

em_code board_generate(const Recipe *recipe, Board **board, em_error *error);

#endif
