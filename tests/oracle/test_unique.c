/* Boards with one optimal beam, against the oracle's list of all beams. */
#include "board/fingerprint.h"
#include "board/generate.h"
#include "support/solving.h"
#include "support/unit.h"

#include <string.h>

typedef struct {
    int optimum, visits;
} Visits;

/* The oracle visits a beam between two holes twice, and one that comes back once. */
static void note_beam(const OracleAnswer *answer, int strength, void *context) {
    (void)answer;
    Visits *visits = context;
    if (strength > visits->optimum)
        *visits = (Visits){strength, 0};
    visits->visits += strength == visits->optimum ? 1 + strength % 2 : 0;
}

static Visits visit_beams(const em_board *board) {
    const OracleBoard copy = from_board(board);
    Visits visits = {0};
    oracle_each_beam(&copy, note_beam, &visits);
    return visits;
}

static void expect_only_narrowed(const em_board *plain, const em_board *unique) {
    for (int cell = 0; cell < plain->height * plain->width; cell++)
        assert_true(plain->cells[cell] == '?' || plain->cells[cell] == unique->cells[cell]);
    for (int i = 0; i < unique->hole_count; i++)
        assert_true(board_has_hole(plain, unique->holes[i]));
    assert_int_equal(visit_beams(unique).optimum, visit_beams(plain).optimum);
}

TEST(small_boards_have_one_optimal_beam) {
    int changed = 0;
    for (int seed = 0; seed < 40 * FAMILY_COUNT; seed++) {
        const em_recipe recipe = {FAMILY_NAMES[seed % FAMILY_COUNT], 1 + seed % 4, 1 + seed / 4 % 5,
                                  .seed = seed};
        em_board *plain = NULL, *unique = NULL;
        assert_int_equal(em_board_from_recipe(&recipe, &plain, NULL), EM_OK);
        assert_int_equal(em_board_unique_from_recipe(&recipe, NULL, NULL, &unique, NULL), EM_OK);
        assert_int_equal(visit_beams(unique).visits, 2);
        expect_only_narrowed(plain, unique);
        assert_int_equal(board_hash(plain) == board_hash(unique), visit_beams(plain).visits == 2);
        changed += board_hash(plain) != board_hash(unique);
        em_board_free(plain);
        em_board_free(unique);
    }
    assert_true(changed > 100);
}

TEST(a_given_number_of_holes_is_kept) {
    for (int seed = 0; seed < 200; seed++) {
        const em_recipe recipe = {"wild", 2 + seed % 2, 3, seed, .holes = 4 + seed % 7};
        em_board *unique = NULL;
        em_error error;
        if (em_board_unique_from_recipe(&recipe, NULL, NULL, &unique, &error) != EM_OK)
            fail_msg("seed %d: %s", seed, error.message);
        assert_int_equal(em_board_hole_count(unique), recipe.holes);
        assert_int_equal(visit_beams(unique).visits, 2);
        em_board_free(unique);
    }
}

/* These boards are promised for ever, so no value here may change. The values come from a
 * separate implementation of the same search. */
TEST(boards_are_pinned) {
    static const struct {
        em_recipe recipe;
        const char *fingerprint;
    } PINS[] = {{{"mixed", 9, 20, .seed = 0}, "a3222f48f655a0d0"},
                {{"open", 5, 6, .seed = 1}, "2a5fdcf59dd2e497"},
                {{"rooms", 9, 20, .seed = 2}, "dc36a9f2b2de28f8"},
                {{"knight", 7, 9, .seed = 3}, "4585e95b4460f007"},
                {{"wild", 2, 3, .seed = 41}, "50e0186213625054"},
                {{"wild", 2, 3, .seed = 23, .holes = 8}, "9b9192ca8b74c42b"}};
    for (size_t i = 0; i < sizeof PINS / sizeof *PINS; i++) {
        em_board *board = NULL;
        assert_int_equal(em_board_unique_from_recipe(&PINS[i].recipe, NULL, NULL, &board, NULL),
                         EM_OK);
        assert_string_equal(board_fingerprint(board).text, PINS[i].fingerprint);
        em_board_free(board);
    }
}

static void expect_refusal(em_recipe recipe, const char *cause) {
    em_board *board = NULL;
    em_error error;
    assert_int_equal(em_board_unique_from_recipe(&recipe, NULL, NULL, &board, &error),
                     EM_ERROR_ARGUMENT);
    assert_null(board);
    assert_non_null(strstr(error.message, cause));
}

TEST(what_cannot_be_done_has_a_reason) {
    expect_refusal((em_recipe){"open", 40, 40, .seed = 0}, "too wide");
    /* Whatever the one cell holds, it has two beams of equal strength, or none. */
    expect_refusal((em_recipe){"open", 1, 1, .holes = 4}, "no board with one optimal beam");
    expect_refusal((em_recipe){"open", 2, 2, .allow_no_beam = true}, "to have none");
}

static bool after_some_polls(void *left) {
    return --*(int *)left < 0;
}

TEST(a_cancel_gives_no_board) {
    em_board *board = NULL;
    const em_recipe recipe = {"mixed", 9, 20, .seed = 0};
    assert_int_equal(
        em_board_unique_from_recipe(&recipe, after_some_polls, &(int){20}, &board, NULL), EM_OK);
    assert_null(board);
}
