/* Explanations, against the oracle's optima and against wires that this file traces by itself. */
#include "support/optima.h"
#include "support/solving.h"
#include "support/unit.h"

#include <string.h>

enum { SMALL_BOARDS = 3000, ROOM_BOARDS = 150, MOST_CELLS = ORACLE_MAX_SIDE * ORACLE_MAX_SIDE };
enum { AT_HOLE = -1, AT_MIRROR = -2, ABSORBED = -3 };

typedef struct {
    int end; /* a free cell, or one of the three above */
    int length;
} Run;

static bool is_hole(const OracleBoard *board, int x, int y) {
    for (int i = 0; i < board->hole_count; i++)
        if (board->holes[i].x == x && board->holes[i].y == y)
            return true;
    return false;
}

static Run run_from(const OracleBoard *board, int x, int y, int dx, int dy) {
    for (int length = 1;; length++) {
        x += dx;
        y += dy;
        if (x == 0 || y == 0 || x == 2 * board->width || y == 2 * board->height)
            return (Run){is_hole(board, x, y) ? AT_HOLE : ABSORBED, length};
        const int cell = x % 2 && y % 2 ? board->cells[y / 2][x / 2] : '.', old_dx = dx;
        if (cell == '?')
            return (Run){y / 2 * board->width + x / 2, length};
        if (strchr("|-@", cell))
            return (Run){cell == (dx ? '|' : '-') ? AT_MIRROR : ABSORBED, length};
        dx = cell == '/' ? -dy : cell == '\\' ? dy : dx;
        dy = cell == '/' ? -old_dx : cell == '\\' ? old_dx : dy;
    }
}

static Run run_of_side(const OracleBoard *board, int cell, int side) {
    static const int DX[] = {1, 0, -1, 0};
    if (board->cells[cell / board->width][cell % board->width] != '?')
        return (Run){ABSORBED, 0};
    return run_from(board, cell % board->width * 2 + 1, cell / board->width * 2 + 1, DX[side],
                    DX[3 - side]);
}

/* A wire is met from both ends, unless one is a flat mirror. */
static int twice_length(Run run) {
    return run.end == ABSORBED ? 0 : run.end == AT_MIRROR ? 2 * run.length : run.length;
}

static int length_of_all_wires(const OracleBoard *board) {
    int twice = 0;
    for (int i = 0; i < 4 * board->height * board->width; i++)
        twice += twice_length(run_of_side(board, i / 4, i % 4));
    for (const OraclePoint *at = board->holes; at < board->holes + board->hole_count; at++)
        twice +=
            twice_length(run_from(board, at->x, at->y, (at->x == 0) - (at->x == 2 * board->width),
                                  (at->y == 0) - (at->y == 2 * board->height)));
    return twice / 2;
}

/* What the steps so far have said of the board. */
typedef struct {
    const OracleBoard *board;
    bool gone[MOST_CELLS]; /* out of reach, or off the way */
    int charge[4 *
               MOST_CELLS]; /* by side: the costs of the regions that its wire leaves or enters */
    bool has_pockets;
} Ledger;

/* Charges the region's cost to each wire across its border, and returns how many there are. */
static int charge_region(Ledger *ledger, const em_region *region) {
    const OracleBoard *const board = ledger->board;
    bool inside[MOST_CELLS] = {0};
    int crossing = 0;
    for (int i = 0; i < region->cell_count; i++)
        inside[region->cells[i]] = true;
    for (int i = 0; i < 4 * board->height * board->width; i++) {
        const Run run = run_of_side(board, i / 4, i % 4);
        if (run.end < 0 || ledger->gone[i / 4] || ledger->gone[run.end] ||
            inside[i / 4] == inside[run.end])
            continue;
        crossing += inside[i / 4];
        ledger->charge[i] += region->cost;
        assert_true(ledger->has_pockets || ledger->charge[i] <= run.length);
    }
    return crossing;
}

static void expect_true_step(Ledger *ledger, const em_reason *step) {
    const bool odd = strncmp(step->kind, "odd_", 4) == 0,
               even = strcmp(step->kind, "even_regions") == 0;
    const bool removes = strcmp(step->kind, "route") == 0 || strcmp(step->kind, "unreachable") == 0;
    int costs = 0;
    ledger->has_pockets |= strcmp(step->kind, "pockets") == 0;
    for (int i = 0; removes && i < step->cell_count; i++)
        ledger->gone[step->cells[i]] = true;
    for (int i = 0; i < step->region_count; i++) {
        costs += step->regions[i].cost;
        if (odd || even)
            assert_int_equal(charge_region(ledger, &step->regions[i]) % 2, odd);
    }
    assert_true(step->region_count == 0 || costs == step->loss);
    assert_int_equal(step->text[strlen(step->text) - 1], '.');
}

/* Returns whether it needed a search. */
static bool expect_explanation(const OracleBoard *board, int optimum) {
    em_board *const parsed = to_board(board);
    em_result *result = NULL;
    assert_int_equal(em_explain(parsed, NULL, &result, NULL), EM_OK);
    assert_true(em_result_verified(result));
    assert_int_equal(traced_strength(board, result), optimum);
    Ledger ledger = {.board = board};
    int left = length_of_all_wires(board), holes = 0;
    bool searched = false;
    assert_int_equal(em_result_total(result), left);
    em_reason step;
    for (int i = 0; em_result_reason(result, i, &step); i++) {
        assert_false(searched);
        searched = strcmp(step.kind, "search") == 0;
        holes += strcmp(step.kind, "hole") == 0;
        assert_int_equal(step.left, left -= step.loss);
        expect_true_step(&ledger, &step);
    }
    assert_int_equal(left, optimum);
    assert_int_equal(holes, optimum ? 0 : board->hole_count);
    em_result_free(result);
    em_board_free(parsed);
    return searched;
}

TEST(small_boards_add_up_to_the_oracles_optimum) {
    int searched = 0;
    for (uint64_t seed = 0; seed < SMALL_BOARDS; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        searched += expect_explanation(&board, oracle_optimum(&board, NULL));
    }
    assert_in_range(searched, 1, SMALL_BOARDS / 2);
}

TEST(boards_of_rooms_add_up) {
    for (uint64_t seed = 0; seed < ROOM_BOARDS; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 9, 14, "????./\\");
        expect_explanation(&board, solved_optimum(&board, (Request){0}));
    }
}

static int needed_search;

static void explain_known(const KnownBoard *known, const void *context) {
    (void)context;
    needed_search += expect_explanation(&known->board, known->optimum);
}

TEST(recorded_optima_are_reached_and_half_need_no_search) {
    each_known_board("contest/", 30, explain_known, NULL);
    assert_in_range(needed_search, 1, 15);
    each_known_board("hard/", 8, explain_known, NULL);
    each_known_board("standins/", 12, explain_known, NULL);
    each_known_board("edge/", 15, explain_known, NULL);
}

static bool count_down(void *polls) {
    return (*(int *)polls)-- <= 0;
}

TEST(a_stopped_explanation_ends_at_a_true_bound) {
    const KnownBoard known = known_board("standins/08");
    em_board *const board = to_board(&known.board);
    em_options *const options = em_options_new();
    for (int most = 0, polls = 0; most < 60; polls = ++most) {
        em_result *result = NULL;
        em_reason step = {0};
        assert_int_equal(em_options_set_cancel(options, count_down, &polls), EM_OK);
        assert_int_equal(em_explain(board, options, &result, NULL), EM_OK);
        em_result *const copy = em_result_copy(result);
        em_result_free(result);
        for (int i = 0; em_result_reason(copy, i, &step);)
            i++;
        assert_in_range(step.left, known.optimum, em_result_bound(copy));
        em_result_free(copy);
    }
    em_options_free(options);
    em_board_free(board);
}
