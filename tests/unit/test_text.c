/* Characters, places, numbers and errors, apart from any file format. */
#include "support/unit.h"
#include "text/reader.h"

#include <stdio.h>
#include <string.h>

#define START(text) cursor_start(text, sizeof(text) - 1)

static void assert_codes(Cursor cursor, const int *codes) {
    for (; *codes != TEXT_END; codes++, cursor_advance(&cursor))
        assert_int_equal(cursor_peek(&cursor), *codes);
    assert_int_equal(cursor_peek(&cursor), TEXT_END);
}

TEST(every_charset_gives_the_same_characters) {
    static const int codes[] = {'4', '\n', 0x20A9, 0x1F526, TEXT_END};
    assert_codes(START("4\n\xE2\x82\xA9\xF0\x9F\x94\xA6"), codes);
    assert_codes(START("\xEF\xBB\xBF\x34\r\xE2\x82\xA9\xF0\x9F\x94\xA6"), codes);
    assert_codes(START("\xFF\xFE\x34\0\r\0\n\0\xA9\x20\x3D\xD8\x26\xDD"), codes);
    assert_codes(START("\xFE\xFF\0\x34\0\n\x20\xA9\xD8\x3D\xDD\x26"), codes);
    assert_codes(START("4\0\n\0\xA9\x20\x3D\xD8\x26\xDD"), codes);
}

TEST(broken_sequences_are_no_characters) {
    static const int two[] = {TEXT_INVALID, TEXT_INVALID, TEXT_END};
    assert_codes(START("\xC0\xAF"), two); /* an overlong '/' */
    assert_codes(START("\xE2\x82"), two);
    assert_codes(START("\xED\xA0\x80"),
                 (int[]){TEXT_INVALID, TEXT_INVALID, TEXT_INVALID, TEXT_END});
    assert_codes(START("\xFF\xFE\x3D\xD8\x34"), two);
}

TEST(places_count_lines_and_characters) {
    Cursor cursor = START("a\r\nb\rc\n₩₩x");
    while (cursor_peek(&cursor) != 'x')
        cursor_advance(&cursor);
    assert_int_equal(cursor.line, 4);
    assert_int_equal(cursor.column, 3);
}

TEST(excerpts_are_safe_to_print) {
    const Cursor cursor = START("a\x1B[0m\t\xFF₩\nnext");
    char excerpt[128];
    cursor_excerpt(&cursor, excerpt, sizeof excerpt);
    assert_string_equal(excerpt, "a\uFFFD[0m \uFFFD₩");
}

TEST(the_excerpt_of_a_long_line_shows_the_place) {
    char line[1000];
    for (size_t place = 0; place < sizeof line; place++) {
        memset(line, '?', sizeof line);
        line[place] = 'x';
        Cursor cursor = cursor_start(line, sizeof line);
        while (cursor_peek(&cursor) != 'x')
            cursor_advance(&cursor);
        char excerpt[128];
        cursor_excerpt(&cursor, excerpt, sizeof excerpt);
        assert_non_null(strchr(excerpt, 'x'));
        assert_non_null(strstr(excerpt, "..."));
    }
}

static bool read_number(const char *text, int64_t *value) {
    Reader reader;
    assert_true(reader_open(&reader, text, strlen(text), 100, NULL));
    return reader_number(&reader, "a number", -5, INT64_C(999999999999999999), value);
}

TEST(numbers_are_whole_and_in_range) {
    int64_t value = 0;
    assert_true(read_number(" -5", &value));
    assert_int_equal(value, -5);
    assert_true(read_number("0000000000000000000000007,", &value));
    assert_int_equal(value, 7);
    assert_true(read_number("999999999999999999", &value));
    assert_int_equal(value, INT64_C(999999999999999999));
    static const char *const bad[] = {"",
                                      "-",
                                      "-6",
                                      "+1",
                                      "1.5",
                                      "1e3",
                                      "0x1",
                                      "1-1",
                                      "\n1",
                                      "1000000000000000000",
                                      "18446744073709551617"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_false(read_number(bad[i], &value));
}

TEST(a_long_message_is_cut_between_characters) {
    em_error error;
    assert_int_equal(error_set(NULL, EM_ERROR_MEMORY, "lost"), EM_ERROR_MEMORY);
    assert_int_equal(error_set(&error, EM_ERROR_INPUT, "%254s₩", ""), EM_ERROR_INPUT);
    assert_int_equal(strlen(error.message), 254);
    error_hint(&error, "no room");
    assert_int_equal(strlen(error.message), 254);
    error_set(&error, EM_ERROR_INPUT, "cause");
    error_hint(&error, "hint %d", 1);
    assert_string_equal(error.message, "cause; hint 1");
}
