/* The public functions for building, following a beam, text, tables, statistics, verifying and
 * outside solvers. It uses only the public header, so it can be linked with any public library. */
#include "exactmirrors.h"
#include "support/unit.h"

#include <string.h>

/* Two free cells and a hole on the left. The optimum is 3: across one, and back from the other. */
static em_board *corridor(void) {
    em_board *board = NULL;
    assert_int_equal(em_board_new(1, 2, &board, NULL), EM_OK);
    assert_int_equal(em_board_set_hole(board, 0, 1, true), EM_OK);
    return board;
}

TEST(a_built_board_is_the_one_in_its_file) {
    static const char TEXT[] = "1 2\n?/\n2\n0 1\n3 0\n";
    em_board *board = corridor(), *none = NULL;
    assert_int_equal(em_board_new(0, 1, &none, NULL), EM_ERROR_ARGUMENT);
    assert_int_equal(em_board_set_cell(board, 0, 1, '/'), EM_OK);
    assert_int_equal(em_board_set_cell(board, 0, 2, '/'), EM_ERROR_ARGUMENT);
    assert_int_equal(em_board_set_cell(board, 0, 0, '\0'), EM_ERROR_ARGUMENT);
    assert_int_equal(em_board_set_hole(board, 2, 1, true), EM_ERROR_ARGUMENT);
    assert_int_equal(em_board_set_hole(board, 3, 0, true), EM_OK);
    em_board *copy = em_board_copy(board);
    assert_int_equal(em_board_set_hole(board, 3, 0, false), EM_OK);
    assert_false(em_board_has_hole(board, 3, 0));
    char text[32];
    em_board_format(copy, text, sizeof text);
    assert_string_equal(text, TEXT);
    uint64_t hash = 0xcbf29ce484222325U; /* FNV-1a */
    for (const char *at = TEXT; *at; at++)
        hash = (hash ^ (unsigned char)*at) * 0x100000001b3U;
    assert_true(em_board_fingerprint(copy) == hash);
    em_board_free(copy);
    em_board_free(board);
}

TEST(a_copy_of_an_answer_is_its_own) {
    em_board *board = corridor();
    em_answer *answer = NULL;
    assert_int_equal(em_answer_new(board, &answer, NULL), EM_OK);
    em_answer *copy = em_answer_copy(answer);
    assert_int_equal(em_answer_set_cell(answer, 0, 1, '|'), EM_OK);
    assert_int_equal(em_answer_set_cell(answer, 1, 0, '|'), EM_ERROR_ARGUMENT);
    assert_int_equal(em_answer_set_cell(answer, 0, 0, 'x'), EM_ERROR_ARGUMENT);
    assert_true(em_answer_height(copy) == 1 && em_answer_width(copy) == 2);
    assert_memory_equal(em_answer_cells(answer), ".|", 2);
    assert_memory_equal(em_answer_cells(copy), "..", 2);
    em_answer_free(copy);
    em_answer_free(answer);
    em_board_free(board);
}

TEST(a_beam_is_followed_step_by_step) {
    em_board *board = corridor();
    em_answer *answer = NULL;
    em_beam beam;
    assert_int_equal(em_answer_new(board, &answer, NULL), EM_OK);
    assert_int_equal(em_answer_set_cell(answer, 0, 1, '|'), EM_OK);
    assert_false(em_check(board, answer, NULL));
    em_answer_set_entry(answer, 0, 1);
    assert_true(em_check(board, answer, NULL));
    assert_false(em_beam_start(board, answer, 4, 1, &beam));
    assert_true(em_beam_start(board, answer, 0, 1, &beam));
    for (int x = 1; x <= 3; x++)
        assert_true(em_beam_step(board, answer, &beam) && beam.x == x && beam.y == 1);
    assert_false(em_beam_step(board, answer, &beam));
    assert_true(beam.state == EM_BEAM_RETURNED && em_beam_strength(&beam) == 3);
    assert_true(em_beam_trace(board, NULL, 0, 1, &beam) && beam.state == EM_BEAM_UNFILLED);
    assert_false(em_beam_step(board, answer, &(em_beam){.x = 4, .y = 1, .heading = EM_RIGHT}));
    em_answer_free(answer);
    em_board_free(board);
}

static void expect_text(const char *bytes, size_t size, const char *expected) {
    char *text = NULL;
    size_t length = 0;
    assert_int_equal(em_text_decode(bytes, size, &text, &length, NULL), EM_OK);
    assert_string_equal(text, expected);
    assert_int_equal(length, strlen(expected));
    em_text_free(text);
}

TEST(bytes_become_text) {
    expect_text(NULL, 0, "");
    expect_text("\xEF\xBB\xBFx\r\ny\rz\xFF", 10, "x\ny\nz\xEF\xBF\xBD");
    expect_text("\xFF\xFEx\0\x3D\xD8\x00\xDE", 8, "x\xF0\x9F\x98\x80");
    expect_text("\0x\0\r\0\n", 6, "x\n");
    char name[] = "é\xFF\n\xC2\x9B";
    em_text_clean(name, EM_CLEAN_VALID);
    assert_string_equal(name, "é?\n\xC2\x9B");
    em_text_clean(name, EM_CLEAN_PRINTABLE);
    assert_string_equal(name, "é???");
}

TEST(a_table_is_sorted_and_searched_by_mission) {
    static const char TEXT[] = "mission,points,alpha,beta\n7,2.5,3,5\n2,10,20,30\n";
    em_table *table = NULL;
    em_scoring row;
    assert_int_equal(em_table_parse("mission\n", 8, &table, NULL), EM_ERROR_INPUT);
    assert_int_equal(em_table_parse(TEXT, strlen(TEXT), &table, NULL), EM_OK);
    assert_true(em_table_row(table, 0, &row) && row.mission == 2);
    assert_false(em_table_row(table, 2, &row) || em_table_find(table, 1, NULL));
    assert_true(em_table_find(table, 7, &row) && row.tenths == 25 && row.alpha == 3);
    assert_true(em_table_find(NULL, 12, &row) && row.tenths == 110 && row.beta == 396);
    em_table_free(table);
}

TEST(a_status_follows_from_strength_bound_and_target) {
    assert_int_equal(em_status_of(0, 5, 0), EM_STATUS_UNKNOWN);
    assert_int_equal(em_status_of(3, 5, 0), EM_STATUS_FEASIBLE);
    assert_int_equal(em_status_of(5, 5, 0), EM_STATUS_OPTIMAL);
    assert_int_equal(em_status_of(0, 0, 0), EM_STATUS_INFEASIBLE);
    assert_int_equal(em_status_of(3, 5, 3), EM_STATUS_REACHABLE);
    assert_int_equal(em_status_of(3, 5, 4), EM_STATUS_UNKNOWN);
    assert_int_equal(em_status_of(3, 5, 6), EM_STATUS_UNREACHABLE);
}

TEST(a_result_has_its_steps_and_counts) {
    em_board *board = corridor();
    em_options *options = em_options_new();
    em_result *result = NULL;
    assert_int_equal(em_options_set_gap(options, 1.5), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_max_mirrors(options, -2), EM_ERROR_ARGUMENT);
    assert_int_equal(em_options_set_listing_memory(options, 2000), EM_OK);
    assert_int_equal(em_options_set_trace(options, true), EM_OK);
    assert_int_equal(em_options_set_count(options, true, 2), EM_OK);
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    em_step step, last = {0};
    for (int i = 0; em_result_step(result, i, &step); i++) {
        assert_true(step.strength >= last.strength && step.seconds >= last.seconds);
        last = step;
    }
    assert_true(last.strength == 3 && last.bound == 3 && em_phase_name(last.by));
    assert_string_equal(em_result_count(result, 3), "1");
    assert_string_equal(em_result_count(result, 2), "0");
    assert_false(em_result_count(result, 1) || em_result_count(result, 4));
    em_result_free(result);
    assert_int_equal(em_options_set_time_limit(options, 0), EM_OK);
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    assert_int_equal(em_result_settled_by(result), EM_PHASE_NONE);
    em_result_free(result);
    em_options_free(options);
    em_board_free(board);
}

TEST(a_certificate_holds_for_its_own_board) {
    em_board *board = corridor();
    em_options *options = em_options_new();
    em_result *result = NULL;
    em_claim claim;
    assert_int_equal(em_options_set_certificate(options, true), EM_OK);
    assert_int_equal(em_solve(board, options, &result, NULL), EM_OK);
    const char *text = em_result_certificate(result);
    assert_int_equal(em_verify(board, text, strlen(text), &claim, NULL), EM_OK);
    assert_true(claim.kind == EM_CLAIM_OPTIMUM && claim.number == 3 && claim.bound == 3);
    assert_int_equal(em_board_set_hole(board, 4, 1, true), EM_OK);
    assert_int_equal(em_verify(board, text, strlen(text), &claim, NULL), EM_ERROR_INPUT);
    em_result_free(result);
    em_options_free(options);
    em_board_free(board);
}

static bool take_if_wanted(const char *bytes, size_t size, void *user) {
    return bytes && size > 0 && *(const bool *)user;
}

TEST(an_export_reports_each_outcome) {
    em_board *board = corridor();
    em_export_request request = {.format = EM_FORMAT_CNF};
    em_export_size size;
    bool wanted = true;
    assert_int_equal(em_export(board, &request, take_if_wanted, &wanted, &size, NULL),
                     EM_ERROR_ARGUMENT);
    request.target = 4;
    assert_int_equal(em_export(board, &request, take_if_wanted, &wanted, &size, NULL), EM_OK);
    assert_true(size.variables > 0 && size.constraints > 0);
    wanted = false;
    assert_int_equal(em_export(board, &request, take_if_wanted, &wanted, NULL, NULL),
                     EM_ERROR_OUTPUT);
    em_decoded decoded;
    em_answer *answer = NULL;
    assert_int_equal(em_decode(board, &request, "s UNSATISFIABLE\n", 16, &decoded, &answer, NULL),
                     EM_OK);
    assert_true(decoded == EM_DECODED_UNSATISFIABLE && !answer);
    assert_int_equal(em_decode(board, &request, "v x", 3, &decoded, &answer, NULL), EM_ERROR_INPUT);
    em_board_free(board);
}
