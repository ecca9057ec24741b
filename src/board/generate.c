#include "board/generate.h"

#include "base/random.h"
#include "board/designs.h"
#include "board/trace.h"
#include "text/error.h"

enum { ROOMS = 7, PILLARS, CHECKER };

const char *const FAMILY_NAMES[] = {"mixed",  "open",   "dense", "sparse",  "walls",
                                    "cross",  "wild",   "rooms", "pillars", "checker",
                                    "knight", "tiling", "maze",  NULL};

static const struct {
    int shares[CELL_KINDS];
    int holes; /* percent of the border, on average */
    void (*design)(Random *random, Board *board);
} FAMILIES[FAMILY_COUNT] = {
    {{55, 20, 14, 4, 7}, 25, NULL},        {{100, 0, 0, 0, 0}, 10, NULL},
    {{80, 6, 6, 2, 6}, 15, NULL},          {{30, 48, 18, 1, 3}, 40, NULL},
    {{82, 0, 0, 0, 18}, 10, NULL},         {{50, 50, 0, 0, 0}, 10, NULL},
    {{35, 20, 20, 15, 10}, 50, NULL},      {{88, 6, 4, 2, 0}, 10, NULL},
    {{94, 3, 3, 0, 0}, 10, NULL},          {{0, 55, 45, 0, 0}, 20, NULL},
    {{100, 0, 0, 0, 0}, 4, design_knight}, {{66, 10, 10, 2, 12}, 8, design_tiling},
    {{100, 0, 0, 0, 0}, 8, design_maze}};

static int total_of(const int *shares) {
    int total = 0;
    for (int kind = 0; kind < CELL_KINDS; kind++)
        total += shares[kind];
    return total;
}

static char draw_cell(Random *random, const int *shares) {
    static const char CELLS[CELL_KINDS][3] = {"??", "..", "/\\", "|-", "@@"};
    int kind = 0;
    for (int lot = random_below(random, total_of(shares)); lot >= shares[kind]; kind++)
        lot -= shares[kind];
    return CELLS[kind][random_below(random, 2)];
}

static char with_pattern(Random *random, int family, int row, int column, char cell) {
    if (family == ROOMS && (row % 5 == 4 || column % 5 == 4) && random_below(random, 100) < 62)
        return '@';
    if (family == PILLARS && (column + 2 * row) % 5 == 0 && random_below(random, 100) < 85)
        return '@';
    return (char)(family == CHECKER && (row + column) % 2 == 0 ? '?' : cell);
}

/* From 0.3 to 1.7 times the family's share of the border. */
static int draw_hole_count(Random *random, int family, int border) {
    const int thousandths = 300 + random_below(random, 1401);
    const int count = (border * FAMILIES[family].holes * thousandths + 50000) / 100000;
    return count > 0 ? count : 1;
}

static void draw_board(Random *random, const Recipe *recipe, Board *board) {
    const int *const shares =
        total_of(recipe->shares) > 0 ? recipe->shares : FAMILIES[recipe->family].shares;
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            board->cells[row * board->width + column] =
                with_pattern(random, recipe->family, row, column, draw_cell(random, shares));
    if (FAMILIES[recipe->family].design)
        FAMILIES[recipe->family].design(random, board);
    const int border = 2 * (board->height + board->width);
    int wanted = recipe->holes ? recipe->holes : draw_hole_count(random, recipe->family, border);
    for (int side = 0; side < border; side++) {
        board->is_hole[side] = random_below(random, border - side) < wanted;
        wanted -= board->is_hole[side];
    }
    board_list_holes(board);
}

/* A beam that meets a `?` can be sent back from there. */
static bool has_beam(const Board *board) {
    for (int i = 0; i < board->hole_count; i++) {
        const Beam beam = beam_trace(board, board->cells, board->holes[i]);
        if (beam.state == BEAM_UNFILLED || beam_strength(&beam) > 0)
            return true;
    }
    return false;
}

em_code board_generate(const Recipe *recipe, Board **board, em_error *error) {
    const int height = recipe->height, width = recipe->width;
    *board = NULL;
    if (height < 1 || height > BOARD_MAX_SIDE || width < 1 || width > BOARD_MAX_SIDE)
        return error_set(error, EM_ERROR_ARGUMENT, "a board has 1 to %d rows and columns",
                         BOARD_MAX_SIDE);
    if (recipe->holes > 2 * (height + width))
        return error_set(error, EM_ERROR_ARGUMENT, "a %dx%d board has room for %d holes, not %d",
                         height, width, 2 * (height + width), recipe->holes);
    Board *const made = board_new(height, width);
    if (!made)
        return error_set(error, EM_ERROR_MEMORY, "out of memory");
    Random random = {recipe->seed};
    random.state =
        random_next(&random) + (uint64_t)((recipe->family * 1024 + height) * 1024 + width);
    for (int attempts = 20 + 4000000 / (height * width + 100); attempts > 0; attempts--) {
        draw_board(&random, recipe, made);
        if (recipe->allows_no_beam || has_beam(made)) {
            *board = made;
            return EM_OK;
        }
    }
    board_free(made);
    return error_set(error, EM_ERROR_ARGUMENT,
                     "these cells and holes leave hardly any chance of a valid beam");
}
