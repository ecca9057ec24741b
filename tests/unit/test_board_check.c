/* Answer files, the tracer and the verdict. */
#include "board/trace.h"
#include "exactmirrors.h"
#include "support/unit.h"

#include <stdio.h>
#include <string.h>

#define EXAMPLE "4 4\n/.??\n?@..\n.|?.\n?.\\?\n7\n0 3\n0 7\n3 0\n5 8\n7 0\n8 5\n8 7\n"
#define ROWS_26 "/..\\\n.@..\n.|/.\n/.\\/\n"
#define ANSWER_26 "0 7\n" ROWS_26

static em_board *board_of(const char *text) {
    em_board *board = NULL;
    assert_int_equal(em_board_parse(text, strlen(text), &board, NULL), EM_OK);
    return board;
}

static em_answer *answer_of(const em_board *board, const char *text, em_reading reading) {
    em_answer *answer = NULL;
    assert_int_equal(em_answer_parse(board, text, strlen(text), reading, &answer, NULL), EM_OK);
    return answer;
}

static em_verdict judge(const char *board_text, const char *answer_text, em_reading reading) {
    em_board *board = board_of(board_text);
    em_answer *answer = answer_of(board, answer_text, reading);
    em_verdict verdict;
    const bool valid = em_check(board, answer, &verdict);
    assert_int_equal(valid, verdict.strength > 0);
    assert_int_equal(valid, verdict.reason[0] == '\0');
    assert_int_equal(valid, em_check(board, answer, NULL));
    em_answer_free(answer);
    em_board_free(board);
    return verdict;
}

TEST(the_statements_answers_have_their_strengths) {
    static const int strengths[] = {20, 15, 26};
    for (size_t i = 0; i < 3; i++) {
        char path[4096];
        char text[64] = "";
        (void)snprintf(path, sizeof path, "%s/statement/strength-%d.answer", BOARDS_DIR,
                       strengths[i]);
        FILE *file = fopen(path, "rb");
        assert_non_null(file);
        assert_true(fread(text, 1, sizeof text - 1, file) > 0);
        assert_int_equal(fclose(file), 0);
        assert_int_equal(judge(EXAMPLE, text, EM_READ_STRICT).strength, strengths[i]);
    }
}

TEST(each_cell_meets_a_beam_from_each_side) {
    static const struct {
        char cell;
        int exits[4]; /* for a beam from the left, bottom, right and top hole; -1 is absorbed */
    } cases[] = {{'.', {2, 3, 0, 1}},    {'/', {3, 2, 1, 0}},   {'\\', {1, 0, 3, 2}},
                 {'|', {0, -1, 2, -1}},  {'-', {-1, 1, -1, 3}}, {'@', {-1, -1, -1, -1}},
                 {'?', {-1, -1, -1, -1}}};
    static const Point holes[] = {{0, 1}, {1, 2}, {2, 1}, {1, 0}};
    em_board *board = board_of("1 1\n?\n4\n0 1 1 2 2 1 1 0");
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (int from = 0; from < 4; from++) {
            const int to = cases[i].exits[from];
            const Beam beam = beam_trace(board, &cases[i].cell, holes[from]);
            assert_int_equal(beam_strength(&beam), to < 0 ? 0 : 2 - (to == from));
            assert_int_equal(board_border_index(board, beam.at), to == from ? -1 : to);
        }
    }
    em_board_free(board);
}

TEST(a_beam_can_be_followed_step_by_step) {
    static const Point path[] = {{1, 1}, {2, 1}, {3, 1}, {3, 2}};
    em_board *board = board_of("1 2\n.\\\n2\n0 1\n3 2\n");
    Beam beam = beam_start(board, board->cells, (Point){0, 1});
    for (size_t i = 0; i < 4; i++) {
        assert_true(beam_step(&beam));
        assert_memory_equal(&beam.at, &path[i], sizeof(Point));
    }
    assert_false(beam_step(&beam));
    assert_int_equal(beam.state, BEAM_OUT);
    em_board_free(board);
}

TEST(the_border_is_numbered_anticlockwise) {
    static const Point border[] = {{0, 1}, {0, 3}, {1, 4}, {3, 4}, {5, 4},
                                   {6, 3}, {6, 1}, {5, 0}, {3, 0}, {1, 0}};
    const Board board = {.height = 2, .width = 3};
    for (int i = 0; i < 10; i++)
        assert_int_equal(board_border_index(&board, border[i]), i);
    int count = 0;
    for (int x = -3; x < 10; x++)
        for (int y = -3; y < 10; y++)
            count += board_border_index(&board, (Point){x, y}) >= 0;
    assert_int_equal(count, 10);
}

TEST(an_invalid_answer_gets_a_reason_and_a_place) {
    static const struct {
        const char *answer;
        int x, y;
        const char *reason;
    } cases[] = {
        {"0 1\n.\\.\n/@.\n", 1, 3, "'.' was changed to '/'"},
        {"0 1\n...\n...\n", 3, 3, "'@' was changed to '.'"},
        {"0 1\n|.?\n.@.\n", 5, 1, "unfilled"},
        {"0 1\n|.@\n.@.\n", 5, 1, "block '@' was placed"},
        {"0 3\n|..\n.@.\n", 0, 3, "not a hole"},
        {"2147483647 1\n|..\n.@.\n", 2147483647, 1, "not a hole"},
        {"0 1\n...\n.@.\n", 6, 1, "border"},
        {"0 1\n.\\.\n.@.\n", 3, 3, "absorbed by a block"},
        {"0 1\n..-\n.@.\n", 5, 1, "edge of a flat mirror"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const em_verdict verdict = judge("2 3\n???\n.@.\n1\n0 1", cases[i].answer, EM_READ_STRICT);
        assert_non_null(strstr(verdict.reason, cases[i].reason));
        assert_int_equal(verdict.x, cases[i].x);
        assert_int_equal(verdict.y, cases[i].y);
    }
}

TEST(an_answer_to_a_board_of_another_size_is_invalid) {
    em_board *small = board_of("1 1\n?\n1\n0 1");
    em_board *large = board_of(EXAMPLE);
    em_answer *answer = answer_of(small, "0 1\n|", EM_READ_STRICT);
    assert_true(em_check(small, answer, NULL));
    assert_false(em_check(large, answer, NULL));
    em_answer_free(answer);
    em_board_free(small);
    em_board_free(large);
}

static em_error refusal(const char *text, em_reading reading) {
    em_board *board = board_of(EXAMPLE);
    em_answer *answer = NULL;
    em_error error;
    assert_int_equal(em_answer_parse(board, text, strlen(text), reading, &answer, &error),
                     EM_ERROR_INPUT);
    assert_null(answer);
    em_board_free(board);
    return error;
}

TEST(a_strict_reading_forgives_only_white_space) {
    const char *loose = "\n 0\t7 \r\n\r\n /..\\ \r.@..\n.|/.\n/.\\/";
    assert_int_equal(judge(EXAMPLE, loose, EM_READ_STRICT).strength, 26);
    static const char *const varied[] = {
        "\xEF\xBB\xBF" ANSWER_26,        "Answer\n" ANSWER_26,
        "```\n" ANSWER_26 "```",         "0, 7\n" ROWS_26,
        "0\u00A0 7\n" ROWS_26,           "0 7\n/ . . \\\n.@..\n.|/.\n/.\\/\n",
        "0 7\n/..₩\n.@..\n.|/.\n/.\\/\n"};
    em_board *board = board_of(EXAMPLE);
    for (size_t i = 0; i < sizeof varied / sizeof *varied; i++) {
        const em_error error = refusal(varied[i], EM_READ_STRICT);
        assert_non_null(strstr(error.message, "lenient"));
        assert_int_equal(judge(EXAMPLE, varied[i], EM_READ_LENIENT).strength, 26);
        em_answer *answer = answer_of(board, varied[i], EM_READ_LENIENT);
        assert_non_null(em_answer_note(answer, 0));
        assert_null(em_answer_note(answer, 1));
        em_answer_free(answer);
    }
    em_board_free(board);
}

TEST(a_malformed_answer_is_refused_in_both_readings) {
    static const struct {
        const char *text;
        int line;
        const char *cause;
    } cases[] = {{"", 1, "empty"},
                 {ROWS_26, 1, "the entry's x"},
                 {"0 7 " ROWS_26, 1, "the end of the line"},
                 {"0 7\n/..\\\n", 3, "expected 4 rows"},
                 {"0 7\n/..\n.@..\n.|/.\n/.\\/\n", 2, "eaten a backslash"},
                 {ANSWER_26 "....\n", 6, "more rows"},
                 {ANSWER_26 "26\n", 6, "the end of the text"},
                 {EXAMPLE, 6, "looks like a board"}};
    for (size_t i = 0; i < 2 * (sizeof cases / sizeof *cases); i++) {
        const em_error error = refusal(cases[i / 2].text, i % 2 ? EM_READ_LENIENT : EM_READ_STRICT);
        assert_int_equal(error.line, cases[i / 2].line);
        assert_non_null(strstr(error.message, cases[i / 2].cause));
    }
}

TEST(an_answer_is_formatted_as_snprintf_would) {
    em_board *board = board_of(EXAMPLE);
    em_answer *answer = answer_of(board, ANSWER_26, EM_READ_STRICT);
    assert_int_equal(em_answer_format(answer, NULL, 0), strlen(ANSWER_26));
    for (size_t size = 1; size <= sizeof ANSWER_26; size++) {
        char written[64] = "";
        char expected[64] = "";
        memcpy(expected, ANSWER_26, size - 1);
        assert_int_equal(em_answer_format(answer, written, size), strlen(ANSWER_26));
        assert_memory_equal(written, expected, sizeof written);
    }
    em_answer_free(answer);
    em_board_free(board);
}

TEST(a_copy_of_a_blank_answer_is_its_own) {
    em_board *board = board_of("1 3\n?@/\n1\n0 1");
    Answer *blank = answer_blank(board);
    blank->entry = (Point){0, 1};
    Answer *copy = answer_copy(blank);
    em_answer_free(blank);
    assert_memory_equal(copy->cells, ".@/", 3);
    assert_int_equal(em_answer_cell(copy, 0, 2), '/');
    assert_int_equal(em_answer_cell(copy, 1, 0), 0);
    Point entry;
    em_answer_entry(copy, &entry.x, &entry.y);
    assert_true(entry.x == 0 && entry.y == 1);
    em_answer_free(copy);
    em_board_free(board);
}
