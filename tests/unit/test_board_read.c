/* Board files as people save them, and as they get them wrong. */
#include "board/read.h"
#include "support/unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ROWS "/.??\n?@..\n.|?.\n?.\\?\n"
#define HOLES "0 3\n0 7\n3 0\n5 8\n7 0\n8 5\n8 7\n"
#define TOP "4 4\n" ROWS
#define EXAMPLE TOP "7\n" HOLES
#define LAST_ROW(row) "4 4\n/.??\n?@..\n.|?.\n" row "\n7\n" HOLES

static void assert_example(const char *text, size_t size, const char *note) {
    static const Point holes[] = {{0, 3}, {0, 7}, {3, 0}, {5, 8}, {7, 0}, {8, 5}, {8, 7}};
    em_board *board = NULL;
    em_error error;
    if (em_board_parse(text, size, &board, &error) != EM_OK)
        fail_msg("%s: line %d: %s", text, error.line, error.message);
    assert_int_equal(em_board_height(board), 4);
    assert_int_equal(em_board_width(board), 4);
    for (int i = 0; i < 16; i++)
        assert_int_equal(em_board_cell(board, i / 4, i % 4), ROWS[i + (i / 4)]);
    assert_int_equal(em_board_cell(board, 0, 4), 0);
    assert_int_equal(em_board_hole_count(board), 7);
    for (int i = 0; i < 7; i++) {
        Point hole;
        assert_true(em_board_hole(board, i, &hole.x, &hole.y));
        assert_memory_equal(&hole, &holes[i], sizeof hole);
    }
    assert_false(em_board_hole(board, 7, NULL, NULL));
    if (note)
        assert_non_null(strstr(em_board_note(board, 0), note));
    assert_null(em_board_note(board, note ? 1 : 0));
    em_board_free(board);
}

TEST(variations_read_as_the_example) {
    static const char *const cases[][2] = {
        {EXAMPLE, NULL},
        {"4 4\r\n/.??\r\n?@..\r\n.|?.\r\n?.\\?\r\n7\r\n" HOLES, NULL},
        {"4 4\r/.??\r?@..\r.|?.\r?.\\?\r7\r" HOLES, NULL},
        {"\n\n  4\t4 \t\n\n  /.?? \t\n\n\t?@..\n.|?.\n?.\\?\n\n 7 \n\n" HOLES " \t\n", NULL},
        {TOP "7\n0 3 0 7 3 0 5 8 7 0 8 5 8 7", NULL},
        {TOP "7 8 7 8 5 7 0\n5 8 3 0 0 7 0 3", NULL},
        {"\xEF\xBB\xBF" EXAMPLE, "byte order mark on line 1"},
        {"```text\n" EXAMPLE "```\n", "code fence on line 1"},
        {"~~~\n" EXAMPLE "~~~", "code fence on line 1"},
        {"Mission 2\n" EXAMPLE, "title on line 1"},
        {"\n# 미션 2\n2 of 12\n" EXAMPLE, "title on line 2"},
        {"\xB9\xCC\xBC\xC7 2\n" EXAMPLE, "title on line 1"}, /* in code page 949 */
        {"4\u00A0 4\n" ROWS "7\u3000\n" HOLES, "space on line 1"},
        {TOP "7\n0, 3\n0,7\n3 , 0\n5 8, 7 0,\n8 5\n8 7\n", "comma after a number on line 7"},
        {"4,4\n" ROWS "7\n" HOLES, "comma"},
        {TOP "8\n" HOLES "0 3\n", "repeated hole on line 14"},
        {"4 4\n/ . ? ?\n?\t@\t.\t.\n. | ? .\n? . \\ ?\n7\n" HOLES, "between cells on line 2"},
        {LAST_ROW("?.₩?"), "line 5 was read as a backslash"},
        {LAST_ROW("?.￦?"), "backslash"},
        {LAST_ROW("?.¥?"), "backslash"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_example(cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

TEST(utf16_reads_as_the_example) {
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof EXAMPLE] = {0};
        wide[low] = '\xFF';
        wide[1 - low] = '\xFE';
        for (size_t i = 1; i < sizeof EXAMPLE; i++)
            wide[(2 * i) + low] = EXAMPLE[i - 1];
        assert_example(wide, sizeof wide, "UTF-16");
        assert_example(wide + 2, sizeof wide - 2, "UTF-16");
    }
}

static const struct {
    const char *text;
    int line, column;
    const char *cause;
} REFUSALS[] = {
    {"", 1, 1, "empty"},
    {"0 7\n/..\\\n.@..\n.|/.\n/.\\/\n", 1, 1, "looks like an answer"},
    {"8 5\n/./\\\n-@..\n.|\\.\n..\\-\n", 2, 5, "is 5; this looks like an answer"},
    {"3 2\n???\n???\n1\n0 1\n", 2, 3, "H and W may be swapped"},
    {"100000 100000\n?\n", 1, 1, "from 1 to 1000"},
    {"1 1001\n", 1, 3, "from 1 to 1000"},
    {"-4 4\n" ROWS, 1, 1, "from 1 to 1000"},
    {"4\n4\n" ROWS, 1, 2, "expected the width"},
    {"4 4 7\n" ROWS HOLES, 1, 5, "expected the end of the line"},
    {"4x4\n" ROWS "7\n" HOLES, 2, 1, "line 1 has a letter"},
    {"2\n" EXAMPLE, 1, 2, "expected the width"},
    {"=====\n" EXAMPLE, 1, 1, "expected the height"},
    {"5 4\n" ROWS "7\n" HOLES, 6, 1, "expected 5 rows of cells, found 4"},
    {"3 4\n" ROWS "7\n" HOLES, 5, 1, "the rows fit the header '4 4'"},
    {"4 4\n/.?? ?@..\n.|?.\n?.\\?\n7\n" HOLES, 2, 6, "row 1 has 8 cells"},
    {"4 4\n/.\n??\n?@..\n.|?.\n?.\\?\n7\n" HOLES, 2, 3, "row 1 has 2 cells"},
    {LAST_ROW("?.\\\\?"), 5, 5, "doubled a backslash"},
    {LAST_ROW("?.?"), 5, 4, "eaten a backslash"},
    {"1 3\n??\n1\n0 1\n", 2, 3, "eaten a backslash"},
    {LAST_ROW("? \\?"), 5, 5, "not a space"},
    {LAST_ROW("?x.."), 5, 2, "found 'x'"},
    {LAST_ROW("?…"), 5, 2, "three dots"},
    {LAST_ROW("?.–?"), 5, 3, "dash"},
    {LAST_ROW("?.\u200B\\?"), 5, 3, "U+200B"},
    {LAST_ROW("?.\xA5?"), 5, 3, "not Unicode"},
    {TOP, 6, 1, "expected the number of holes"},
    {TOP HOLES, 6, 3, "K is 0 on line 6"},
    {TOP "8\n" HOLES, 6, 1, "K is 8, but the text ends after 7 holes"},
    {TOP "2147483647\n" HOLES "```\n", 6, 1, "after 7 holes"},
    {EXAMPLE "1 0\n", 14, 1, "more holes follow"},
    {EXAMPLE "Thanks\n", 14, 1, "expected the end of the text"},
    {EXAMPLE "```\n" EXAMPLE, 15, 1, "more holes follow"},
    {TOP "1\n5 5\n", 7, 1, "inside the board"},
    {TOP "1\n4 8\n", 7, 1, "corner"},
    {TOP "1\n9 0\n", 7, 1, "outside the board"},
    {TOP "1\n0 2\n", 7, 1, "cell's index"},
    {"1 3\n???\n1\n1 6\n", 4, 1, "x and y may be swapped"},
    {TOP "1\n4294967301 8\n", 7, 1, "a hole's x must be from"},
    {TOP "2\n0 3 0\n7\n", 7, 6, "expected a hole's y"},
    {TOP "1\n0,,3\n", 7, 3, "found ','"},
    {TOP "1\n0 3.0\n", 7, 4, "whole number"},
};

TEST(faults_are_refused_with_place_and_cause) {
    for (size_t i = 0; i < sizeof REFUSALS / sizeof *REFUSALS; i++) {
        const char *text = REFUSALS[i].text;
        em_board *board = NULL;
        em_error error = {0};
        assert_int_equal(em_board_parse(text, strlen(text), &board, NULL), EM_ERROR_INPUT);
        assert_int_equal(em_board_parse(text, strlen(text), &board, &error), EM_ERROR_INPUT);
        assert_null(board);
        if (error.line != REFUSALS[i].line || error.column != REFUSALS[i].column ||
            !strstr(error.message, REFUSALS[i].cause))
            fail_msg("%s\ngave %d:%d: %s", text, error.line, error.column, error.message);
    }
}

TEST(an_error_quotes_its_line) {
    static const char text[] = LAST_ROW("?.\0?");
    em_board *board = NULL;
    em_error error;
    assert_int_equal(em_board_parse(text, sizeof text - 1, &board, &error), EM_ERROR_INPUT);
    assert_int_equal(error.code, EM_ERROR_INPUT);
    assert_string_equal(error.excerpt, "?.\uFFFD?");
}

TEST(the_limits_are_exact) {
    char *text = malloc(BOARD_MAX_BYTES + 1);
    assert_non_null(text);
    memset(text, ' ', BOARD_MAX_BYTES + 1);
    char *end = text + snprintf(text, 16, "1000 1000\n");
    for (int row = 0; row < 1000; row++, end += 1001) {
        memset(end, '?', 1000);
        end[1000] = '\n';
    }
    end[snprintf(end, 16, "1\n2000 1999")] = '\n';
    em_board *board = NULL;
    em_error error;
    assert_int_equal(em_board_parse(text, BOARD_MAX_BYTES + 1, &board, &error), EM_ERROR_INPUT);
    assert_non_null(strstr(error.message, "limit"));
    assert_int_equal(em_board_parse(text, BOARD_MAX_BYTES, &board, &error), EM_OK);
    assert_int_equal(em_board_cell(board, 999, 999), '?');
    assert_true(board_has_hole(board, (Point){2000, 1999}));
    em_board_free(board);
    free(text);
}

TEST(null_text_is_empty_or_an_argument_error) {
    em_board *board = NULL;
    assert_int_equal(em_board_parse(NULL, 0, &board, NULL), EM_ERROR_INPUT);
    assert_int_equal(em_board_parse(NULL, 1, &board, NULL), EM_ERROR_ARGUMENT);
    assert_int_equal(em_board_parse("", 0, NULL, NULL), EM_ERROR_ARGUMENT);
}

static void assert_read_or_placed(const char *text, size_t size) {
    em_board *board = NULL;
    em_error error;
    if (em_board_parse(text, size, &board, &error) != EM_OK) {
        assert_true(error.line > 0 && error.column > 0 && error.message[0] != '\0');
        return;
    }
    for (int i = 0; i < board->height * board->width; i++)
        assert_non_null(memchr("?./\\|-@", board->cells[i], 7));
    for (int i = 0; i < board->hole_count; i++)
        assert_true(board_border_index(board, board->holes[i]) >= 0);
    em_board_free(board);
}

TEST(any_byte_or_cut_gives_a_board_or_a_placed_error) {
    for (size_t place = 0; place < sizeof EXAMPLE - 1; place++) {
        for (int byte = 0; byte < 256; byte++) {
            char text[sizeof EXAMPLE - 1];
            memcpy(text, EXAMPLE, sizeof text);
            text[place] = (char)byte;
            assert_read_or_placed(text, sizeof text);
            assert_read_or_placed(text, place + 1);
        }
    }
}
