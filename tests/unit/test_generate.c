/* Generated boards are promised for ever: no pinned value here may change. The values come from a
 * separate implementation of the same draws. */
#include "board/fingerprint.h"
#include "board/generate.h"
#include "support/command.h"
#include "support/solving.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void expect_fingerprint(const char *family, int height, int width, uint64_t seed,
                               const char *expected) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate(family, height, width, seed, &board, NULL), EM_OK);
    assert_string_equal(board_fingerprint(board).text, expected);
    em_board_free(board);
}

SCRATCH_TEST(boards_are_pinned) {
    static const char *const PINS[][2] = {
        {"mixed", "2c79f2f7a58f607b"},   {"open", "f6c47b61b7dca626"},
        {"dense", "456db0a27b8c6caa"},   {"sparse", "bbd7b9ab1636b2d5"},
        {"walls", "eede7b88dd161e62"},   {"cross", "9aeb13978e9d7caa"},
        {"wild", "fd6ae118fefa37e2"},    {"rooms", "d1473b0608fe1f51"},
        {"pillars", "f6d25531f701141c"}, {"checker", "847a8a69cae68948"},
        {"knight", "972f3e19800b69f5"},  {"tiling", "8a253ef24e47f419"},
        {"maze", "4e19001f1226eec3"}};
    for (int i = 0; i < FAMILY_COUNT; i++)
        expect_fingerprint(PINS[i][0], 9, 20, 1, PINS[i][1]);
    expect_fingerprint("dense", 300, 1000, UINT64_MAX, "b55d295d970a29df");
    expect_fingerprint("knight", 9, 20, 2, "b9c5ffbe6005c5f7");
    expect_fingerprint("knight", 9, 20, 3, "37fe93ba8be48840");
    expect_fingerprint("knight", 61, 47, 5, "6fccc7f37be66225");
    expect_fingerprint("knight", 200, 200, 0, "21fca81d465dd098");
    expect_fingerprint("tiling", 9, 20, 2, "13681bced69261c8");
    expect_fingerprint("tiling", 9, 20, 3, "09c86ff9f02e22eb");
    expect_fingerprint("tiling", 61, 47, 5, "2fde4491f4976c13");
    expect_fingerprint("tiling", 200, 200, 0, "ae440face1e0ee10");
    expect_fingerprint("maze", 9, 20, 2, "e09c4c180280d3ca");
    expect_fingerprint("maze", 9, 20, 3, "5fc6ddec7fb076bc");
    expect_fingerprint("maze", 61, 47, 5, "9c1c95d957e02583");
    expect_fingerprint("maze", 200, 200, 0, "7977e1aafc84aac7");
    command_expect("generate --size 3x5 --seed 7", 0,
                   "3 5\n.????\n?/..\\\n?.???\n4\n0 1\n1 6\n3 6\n9 0\n");
    command_expect("generate --size 2x4 --seed 3 --shares 1,0,1,0,0 --holes 2", 0,
                   "2 4\n??\\\\\n??\\?\n2\n1 4\n7 0\n");
    /* The first two draws of this seed have no beam. */
    command_expect("generate --size 1x1 --seed 5 --shares 1,0,0,0,3 --holes 1", 0,
                   "1 1\n?\n1\n2 1\n");
    command_expect("generate --size 1x1 --seed 5 --shares 1,0,0,0,3 --holes 1 --allow-no-beam", 0,
                   "1 1\n@\n1\n1 0\n");
}

static int optimum_of(const Recipe *recipe) {
    Board *board = NULL;
    assert_int_equal(board_generate(recipe, &board, NULL), EM_OK);
    const OracleBoard copy = from_board(board);
    assert_true(recipe->holes ? board->hole_count == recipe->holes : board->hole_count > 0);
    board_free(board);
    return oracle_optimum(&copy, NULL);
}

SCRATCH_TEST(every_board_has_a_beam_unless_allowed) {
    int without = 0;
    for (int seed = 0; seed < 2000; seed++) {
        Recipe recipe = {seed % FAMILY_COUNT, 1 + seed % 3, 1 + seed / 3 % 3, seed, {0},
                         seed / 9 % 5,        false};
        assert_true(optimum_of(&recipe) > 0);
        recipe.allows_no_beam = true;
        without += optimum_of(&recipe) == 0;
    }
    assert_true(without > 50);
}

SCRATCH_TEST(shares_are_met) {
    static const char *const KINDS[] = {"?", ".", "/\\", "|-", "@"};
    const Recipe recipe = {0, 200, 200, 1, {40, 0, 30, 20, 10}, 0, false};
    Board *board = NULL;
    assert_int_equal(board_generate(&recipe, &board, NULL), EM_OK);
    for (int kind = 0; kind < CELL_KINDS; kind++) {
        int count = 0;
        for (int cell = 0; cell < 200 * 200; cell++)
            count += strchr(KINDS[kind], board->cells[cell]) != NULL;
        assert_true(abs(count - 400 * recipe.shares[kind]) <= 20 * recipe.shares[kind]);
    }
    board_free(board);
}

static int flood(Board *board, int row, int column) {
    if (row < 0 || row >= board->height || column < 0 || column >= board->width ||
        board->cells[row * board->width + column] != '?')
        return 0;
    board->cells[row * board->width + column] = '@';
    return 1 + flood(board, row - 1, column) + flood(board, row + 1, column) +
           flood(board, row, column - 1) + flood(board, row, column + 1);
}

/* By Euler's formula, a connected region goes round no wall exactly when its cells, less its
 * pairs of neighbours, plus its 2x2 squares, make 1. */
SCRATCH_TEST(a_maze_is_a_tree_at_every_size) {
    for (int seed = 0; seed < 1200; seed++) {
        const int height = 1 + seed % 20, width = 1 + seed / 20 % 20;
        Board *board = NULL;
        assert_int_equal(em_board_generate("maze", height, width, seed, &board, NULL), EM_OK);
        int cells = 0, pairs = 0, squares = 0;
        for (int cell = 0; cell < height * width; cell++) {
            const char *const at = board->cells + cell;
            if (*at == '@')
                continue;
            const bool right = cell % width + 1 < width && at[1] == '?';
            const bool below = cell / width + 1 < height && at[width] == '?';
            cells++;
            pairs += right + below;
            squares += right && below && at[width + 1] == '?';
        }
        assert_int_equal(cells - pairs + squares, 1);
        assert_int_equal(flood(board, 0, 0), cells);
        board_free(board);
    }
}

SCRATCH_TEST(board_i_is_the_board_of_its_seed) {
    command_expect("generate --size 4x6 --family wild --seed 9 --count 2 --out a/b", 0, "2 boards");
    Process single = command_run((Launch){.line = "generate --size 4x6 --family wild --seed 10"});
    file_expect("a/b/wild-4x6-10.txt", single.out);
    command_free(&single);
    assert_true(unlink("a/b/wild-4x6-9.txt") == 0 && unlink("a/b/wild-4x6-10.txt") == 0);
    assert_int_equal(rmdir("a/b"), 0);
    command_expect("generate --size 1x2 --family open --holes 6 --json", 0,
                   "[[0, 1], [1, 0], [1, 2], [3, 0], [3, 2], [4, 1]]");
}

SCRATCH_TEST(lists_give_each_combination_once) {
    Process process = command_run((Launch){
        .line = "generate --family maze,all --size 2x3,3x2,2X3 --seed 9 --count 2 --out . --json"});
    assert_int_equal(process.code, 0);
    assert_non_null(strstr(process.out, "\"count\": 52}"));
    command_free(&process);
    for (int i = 0; i < 52; i++) {
        const int height = 2 + i % 2, seed = 9 + i / 2 % 2;
        char name[64], text[128];
        em_board *board = NULL;
        const char *const family = em_family_name(i / 4);
        assert_int_equal(em_board_generate(family, height, 5 - height, seed, &board, NULL), EM_OK);
        (void)em_board_format(board, text, sizeof text);
        (void)snprintf(name, sizeof name, "%s-%dx%d-%d.txt", family, height, 5 - height, seed);
        file_expect(name, text);
        assert_int_equal(unlink(name), 0);
        em_board_free(board);
    }
    command_expect("generate --family open,open --size 1x1,1x1", 0, "1 1\n?\n");
}

SCRATCH_TEST(bad_recipes_are_refused) {
    static const char *const LINES[][2] = {
        {"generate --size 9", "such as 9x20"},
        {"generate --size 9x20x3", "such as 9x20"},
        {"generate --size 0x5", "1 to 1000"},
        {"generate --size 5x1001", "1 to 1000"},
        {"generate --size 2x2 --holes 9", "room for 8 holes"},
        {"generate --shares 1,2,3", "five whole numbers"},
        {"generate --shares 0,0,0,0,0", "not all 0"},
        {"generate --shares 0,0,0,0,1 --out none", "valid beam"},
        {"generate --family spiral", "--family takes"},
        {"generate --family open,room --out none", "did you mean rooms?"},
        {"generate --family open, --out none", "not ''"},
        {"generate --size 3x3,9 --out none", "such as 9x20, not '9'"},
        {"generate --size 3x3,2x2 --holes 9 --out none", "mixed 2x2: a 2x2 board has room for 8"},
        {"generate --size 3x3,4x4", "sizes need --out"},
        {"generate --family all", "sizes need --out"},
        {"generate --count 2", "needs --out"},
        {"generate --count 2 --out none --seed 18446744073709551615", "the last seed"},
        {"generate --out boards/optima.tsv", "cannot make the folder"}};
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++)
        command_expect(LINES[i][0], 2, LINES[i][1]);
    assert_int_equal(access("none", F_OK), -1);
    em_board *board = NULL;
    assert_int_equal(em_board_generate("spiral", 1, 1, 0, &board, NULL), EM_ERROR_ARGUMENT);
}
