/* Explanations, against the oracle's optima and against wires that this file traces by itself. */
#include "support/optima.h"
#include "support/solving.h"
#include "support/unit.h"

#include <string.h>

enum { SMALL_BOARDS = 3000, ROOM_BOARDS = 150, GENERATED_BOARDS = 1000, STOPPED_BOARDS = 30 };
enum { MOST_CELLS = ORACLE_MAX_SIDE * ORACLE_MAX_SIDE, MOST_POINTS = 2 * ORACLE_MAX_SIDE + 1 };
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

static const int DX[] = {1, 0, -1, 0};

static Run run_of_side(const OracleBoard *board, int cell, int side) {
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
    bool dark[MOST_POINTS][MOST_POINTS]; /* by the y and x of the middle of a cell's side */
} Darkness;

static int cell_with_centre(const OracleBoard *board, int x, int y) {
    return x % 2 && y % 2 ? board->cells[y / 2][x / 2] : 0;
}

static bool may_end_wire(const OracleBoard *board, int x, int y, int dx) {
    const int cell = cell_with_centre(board, x, y);
    return cell == '?' || cell == (dx ? '|' : '-') || is_hole(board, x, y);
}

/* A beam goes through an empty or a free cell, and is turned by a free cell or a mirror. */
static void expect_passage(int cell, int dx, int dy, int next_dx, int next_dy) {
    const int turn = cell == '/' ? -1 : 1;
    if (cell == '/' || cell == '\\')
        assert_true(next_dx == turn * dy && next_dy == turn * dx);
    else if (cell != '?')
        assert_true((cell == '.' || cell == 0) && next_dx == dx && next_dy == dy);
}

/* Walks the path by the rules, and darkens each side that it crosses, which must not be dark. */
static void darken_path(Darkness *darkness, const em_path *path) {
    int x = path->points[0], y = path->points[1], dx = 0, dy = 0, length = 0;
    for (int i = 2; i < 2 * path->point_count; i += 2) {
        const int to_x = path->points[i], to_y = path->points[i + 1];
        assert_true((x == to_x) != (y == to_y));
        for (; x != to_x || y != to_y; x += dx, y += dy, length++) {
            const int next_dx = (to_x > x) - (to_x < x), next_dy = (to_y > y) - (to_y < y);
            if (length == 0)
                assert_true(may_end_wire(darkness->board, x, y, next_dx));
            else
                expect_passage(cell_with_centre(darkness->board, x, y), dx, dy, next_dx, next_dy);
            dx = next_dx, dy = next_dy;
            bool *const side = x % 2 && y % 2 ? &darkness->dark[y + dy][x + dx]
                               : length == 0  ? &darkness->dark[y][x]
                                              : &(bool){false};
            assert_false(*side);
            *side = true;
        }
    }
    assert_true(may_end_wire(darkness->board, x, y, dx));
    assert_int_equal(length, path->length);
}

/* The wire at a free cell's side, unless an earlier step has darkened it. */
static Run run_left(const Darkness *darkness, int cell, int side) {
    const int x = cell % darkness->board->width * 2 + 1, y = cell / darkness->board->width * 2 + 1;
    return darkness->dark[y + DX[3 - side]][x + DX[side]]
               ? (Run){ABSORBED, 0}
               : run_of_side(darkness->board, cell, side);
}

static int wires_left_at(const Darkness *darkness, int cell) {
    int count = 0;
    for (int side = 0; side < 4; side++)
        count += run_left(darkness, cell, side).end != ABSORBED;
    return count;
}

static int count_within(const em_reason *step, const bool *inside) {
    int count = 0;
    for (int i = 0; i < step->cell_count; i++)
        count += inside[step->cells[i]];
    return count;
}

/* Each region holds an odd number of odd cells, and no wire crosses more cost than its length. */
static void expect_regions(const Darkness *darkness, const em_reason *step) {
    int charge[4 * MOST_CELLS] = {0}, costs = 0;
    for (const em_region *at = step->regions; at < step->regions + step->region_count; at++) {
        bool inside[MOST_CELLS] = {0};
        for (int i = 0; i < at->cell_count; i++)
            inside[at->cells[i]] = true;
        assert_int_equal(count_within(step, inside) % 2, 1);
        for (int i = 0; i < 4 * darkness->board->height * darkness->board->width; i++) {
            const Run run = run_left(darkness, i / 4, i % 4);
            charge[i] += run.end >= 0 && inside[i / 4] != inside[run.end] ? at->cost : 0;
            assert_true(charge[i] <= run.length);
        }
        costs += at->cost;
    }
    assert_int_equal(costs, step->loss);
}

/* How many wires that are left lead out of the step's cells. */
static int count_ways_in(const Darkness *darkness, const em_reason *step) {
    bool inside[MOST_CELLS] = {0};
    int ways = 0;
    for (int i = 0; i < step->cell_count; i++)
        inside[step->cells[i]] = true;
    for (int i = 0; i < 4 * step->cell_count; i++) {
        const Run run = run_left(darkness, step->cells[i / 4], i % 4);
        ways += run.end != ABSORBED && (run.end < 0 || !inside[run.end]);
    }
    return ways;
}

static bool is_kind(const em_reason *step, const char *kind) {
    return strcmp(step->kind, kind) == 0;
}

static void expect_true_step(Darkness *darkness, const em_reason *step,
                             const em_evidence *evidence) {
    int lengths = 0;
    if (is_kind(step, "unreachable"))
        assert_int_equal(count_ways_in(darkness, step), 0);
    if (is_kind(step, "pairs")) {
        for (int i = 0; i < step->cell_count; i++)
            assert_int_equal(wires_left_at(darkness, step->cells[i]), 3);
        assert_int_equal(2 * evidence->path_count, step->cell_count);
        expect_regions(darkness, step);
    }
    for (int i = 0; i < evidence->path_count; i++) {
        darken_path(darkness, &evidence->paths[i]);
        lengths += evidence->paths[i].length;
    }
    assert_true(is_kind(step, "search") ? lengths > 0 && step->loss > 0 : lengths == step->loss);
    assert_int_equal(step->text[strlen(step->text) - 1], '.');
    assert_in_range(strlen(evidence->title), 1, 32);
}

/* Returns whether it needed a search. */
static bool expect_explanation(const OracleBoard *board, int optimum) {
    em_board *const parsed = to_board(board);
    em_result *result = NULL;
    assert_int_equal(em_explain(parsed, NULL, &result, NULL), EM_OK);
    assert_true(em_result_verified(result));
    assert_int_equal(traced_strength(board, result), optimum);
    Darkness darkness = {.board = board};
    int left = length_of_all_wires(board), holes = 0;
    bool searched = false;
    assert_int_equal(em_result_total(result), left);
    em_reason step;
    em_evidence evidence;
    for (int i = 0; em_result_reason(result, i, &step); i++) {
        assert_true(em_result_evidence(result, i, &evidence));
        searched |= is_kind(&step, "search");
        holes += is_kind(&step, "hole");
        assert_int_equal(step.left, left -= step.loss);
        expect_true_step(&darkness, &step, &evidence);
    }
    assert_string_equal(step.kind, "conclusion");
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
    assert_in_range(searched, 0, SMALL_BOARDS / 10);
}

TEST(boards_of_rooms_add_up) {
    for (uint64_t seed = 0; seed < ROOM_BOARDS; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 9, 14, "????./\\");
        expect_explanation(&board, solved_optimum(&board, (Request){0}));
    }
}

TEST(generated_boards_of_every_family_add_up) {
    int families = 1;
    while (em_family_name(families))
        families++;
    for (int seed = 0; seed < GENERATED_BOARDS; seed++) {
        em_board *made = NULL;
        assert_int_equal(em_board_generate(em_family_name(seed % families), 9 - seed % 5,
                                           20 - seed % 7, (uint64_t)seed, &made, NULL),
                         EM_OK);
        const OracleBoard board = from_board(made);
        expect_explanation(&board, solved_optimum(&board, (Request){0}));
        em_board_free(made);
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

/* An early stop leaves a choice with loops in its dead ends, as the limit on a large board does. */
static void expect_true_stops(const OracleBoard *board, int optimum) {
    em_board *const parsed = to_board(board);
    em_options *const options = em_options_new();
    for (int most = 0, polls = 0; most < 60; polls = ++most) {
        em_result *result = NULL;
        em_reason step = {0};
        em_evidence evidence;
        Darkness darkness = {.board = board};
        assert_int_equal(em_options_set_cancel(options, count_down, &polls), EM_OK);
        assert_int_equal(em_explain(parsed, options, &result, NULL), EM_OK);
        em_result *const copy = em_result_copy(result);
        em_result_free(result);
        for (int i = 0; em_result_reason(copy, i, &step) && em_result_evidence(copy, i, &evidence);
             i++)
            for (int p = 0; p < evidence.path_count; p++)
                darken_path(&darkness, &evidence.paths[p]);
        assert_in_range(step.left, optimum, em_result_bound(copy));
        em_result_free(copy);
    }
    em_options_free(options);
    em_board_free(parsed);
}

TEST(a_stopped_explanation_ends_at_a_true_bound) {
    const KnownBoard known = known_board("standins/08");
    expect_true_stops(&known.board, known.optimum);
    for (uint64_t seed = 0; seed < STOPPED_BOARDS; seed++) {
        const OracleBoard board = oracle_rooms_board(seed, 9, 14, "????./\\");
        expect_true_stops(&board, solved_optimum(&board, (Request){0}));
    }
}
