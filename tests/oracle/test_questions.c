/* Restrictions, rankings and counts, alone and together, against a list of every beam. */

#include "support/optima.h"
#include "support/pairs.h"
#include "support/questions.h"

#include <stdio.h>
#include <string.h>

enum { FIRST_SEED = 300000, BOARDS = 200, SWEEP_BOARDS = 2000 };

TEST_CASES(agrees_with_the_list_of_beams, ALL_PAIRS(agrees_with_the_list_of_beams),
           PAIR_TEST(agrees_with_the_list_of_beams, AUTO, TRAIL)) {
    Request request = request_of(state);
    const bool sweeps = request.backend == EM_BACKEND_SWEEP || request.backend == EM_BACKEND_AUTO;
    for (int seed = FIRST_SEED; seed < FIRST_SEED + (sweeps ? SWEEP_BOARDS : BOARDS); seed++) {
        const OracleBoard board = small_board_for(request, seed);
        request.threads = 1 + (seed % 50 == 0);
        expect_answered(&board, request, random_question(&board, seed, sweeps));
    }
}

TEST_CASES(the_statements_example, ALL_PAIRS(the_statements_example)) {
    const OracleBoard board = known_board("statement/").board;
    const struct {
        Question question;
        int optimum;
    } CASES[] = {
        {{.has_entry = true, .entry = {0, 7}}, 26},
        {{.has_entry = true, .entry = {5, 8}}, 30},
        {{.has_limit = true, .mirrors = 0}, 6},
        {{.has_limit = true, .mirrors = 1}, 9},
        {{.has_limit = true, .mirrors = 2}, 24},
        {{.has_limit = true, .mirrors = 3}, 30},
        {{.exit = EM_EXIT_MIRROR}, 29},
        {{.fewest = true, .top = 5}, 30},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++)
        assert_int_equal(expect_answered(&board, request_of(state), CASES[i].question),
                         CASES[i].optimum);
}

/* Large enough for polish, whose windows must keep to the ends too. The solver traces every beam
 * that it is given, and fails on one that breaks a restriction. */
TEST(polish_keeps_to_the_ends) {
    em_board *board = NULL;
    assert_int_equal(em_board_generate("dense", 10, 200, 2, &board, NULL), EM_OK);
    double polishing = 0;
    for (em_exit exit = EM_EXIT_ANY; exit <= EM_EXIT_MIRROR; exit++) {
        Question question = {.has_entry = exit != EM_EXIT_AT, .exit = exit};
        em_board_hole(board, 1, &question.entry.x, &question.entry.y);
        em_board_hole(board, 3, &question.exit_hole.x, &question.exit_hole.y);
        em_result *const swept =
            answer_question(board, (Request){.backend = EM_BACKEND_SWEEP}, question);
        for (em_backend backend = EM_BACKEND_SAT; backend <= EM_BACKEND_ILP; backend++) {
            em_result *const polished =
                answer_question(board, (Request){.backend = backend}, question);
            assert_int_equal(em_result_status(polished), em_result_status(swept));
            assert_int_equal(em_result_strength(polished), em_result_strength(swept));
            polishing += em_result_phase_seconds(polished, EM_PHASE_POLISH);
            em_result_free(polished);
        }
        em_result_free(swept);
    }
    assert_true(polishing > 0);
    em_board_free(board);
}

static uint64_t modulo_2_to_64(const char *decimal) {
    uint64_t value = 0;
    while (*decimal)
        value = 10 * value + (uint64_t)(*decimal++ - '0');
    return value;
}

static void expect_recorded(char *line) {
    const KnownBoard known = known_board(strtok(line, "\t"));
    enum { OPTIMUM, BEAMS, ROUGHLY, FEWEST, X, Y, FROM_HOLE, FIELDS };
    uint64_t fields[FIELDS];
    for (int i = 0; i < FIELDS; i++)
        fields[i] = modulo_2_to_64(strtok(NULL, "\t,\n"));
    em_board *const board = to_board(&known.board);
    const Question from_hole = {.has_entry = true, .entry = {(int)fields[X], (int)fields[Y]}};
    em_result *const results[] = {answer_question(board, (Request){0}, (Question){.counts = true}),
                                  answer_question(board, (Request){0}, (Question){.fewest = true}),
                                  answer_question(board, (Request){0}, from_hole)};
    assert_int_equal(modulo_2_to_64(em_result_count(results[0], (int)fields[OPTIMUM])),
                     fields[BEAMS]);
    assert_int_equal(em_result_mirrors(results[1]), fields[FEWEST]);
    assert_int_equal(em_result_strength(results[2]), fields[FROM_HOLE]);
    for (int i = 0; i < 3; i++)
        em_result_free(results[i]);
    em_board_free(board);
}

TEST(the_recorded_answers) {
    FILE *const table = fopen(BOARDS_DIR "/questions.tsv", "r");
    char line[256];
    int rows = 0;
    assert_non_null(table);
    while (fgets(line, sizeof line, table))
        if (rows++ > 0)
            expect_recorded(line);
    assert_true(rows > 12);
    fclose(table);
}
