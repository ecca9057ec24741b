/* The text and SVG pictures of `render` and `solve --show`. */
#include "support/command.h"
#include "support/unit.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"

static int write_files(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("board", "2 2\n??\n\\@\n2\n0 1\n1 0\n");
    file_write("returns", "0 1\n.|\n\\@\n");
    file_write("leaves", "0 1\n/.\n\\@\n");
    file_write("absorbed", "0 1\n\\.\n\\@\n");
    return setenv("LC_ALL", "C.UTF-8", 1) | setenv("TERM", "xterm", 1) | unsetenv("NO_COLOR");
}

/* The caller frees the text. */
static char *drawn(const char *line) {
    Process process = command_run((Launch){.line = line});
    assert_int_equal(process.code, 0);
    free(process.err);
    return process.out;
}

static void expect_picture(const char *line, const char *expected) {
    char *text = drawn(line);
    assert_string_equal(text, expected);
    free(text);
}

static int occurrences(const char *text, const char *part) {
    int count = 0;
    for (const char *at = strstr(text, part); at; at = strstr(at + 1, part))
        count++;
    return count;
}

TEST_AFTER(write_files, text_shows_the_board_and_the_beam) {
    expect_picture("render board", "  ╔   ════╗\n"
                                   "    ?   ? ║\n"
                                   "  ║       ║\n"
                                   "  ║ ╲   █ ║\n"
                                   "  ╚═══════╝\n"
                                   "Board 2x2; 2 free cells, 2 holes\n");
    expect_picture("render board leaves", "    ↑\n"
                                          "  ╔ │ ════╗\n"
                                          "► ──╱   · ║\n"
                                          "  ║       ║\n"
                                          "  ║ ╲   █ ║\n"
                                          "  ╚═══════╝\n"
                                          "Strength 2; in at (0, 1), out at (1, 0)\n");
    expect_picture("render --ascii board returns",
                   "  #   #####\n"
                   "> ****>*| #\n"
                   "  #       #\n"
                   "  # \\   @ #\n"
                   "  #########\n"
                   "Strength 3; in at (0, 1), sent back at (3, 1)\n");
}

TEST_AFTER(write_files, an_invalid_answer_is_drawn_up_to_its_fault) {
    expect_picture("render --ascii board absorbed",
                   "  #   #####\n"
                   "> **\\   . #\n"
                   "  # v     #\n"
                   "  # \\***X #\n"
                   "  #########\n"
                   "Invalid: strength 0; the beam is absorbed by a block at (3, 3)\n");
    command_expect("render --format svg board absorbed", 0,
                   "\"fault\" transform=\"translate(30 30)");
    file_write("changed", "0 1\n\\.\n.@\n");
    command_expect("render --ascii board changed", 0, "  # X   @ #\n  #########\n");
    file_write("astray", "99 1\n..\n\\@\n");
    command_expect("render board astray", 0, "the entry is not a hole at (99, 1)");
    command_expect("render --format svg board astray", 0, "the entry is not a hole at (99, 1)");
}

static bool colors_a_terminal(const char *line) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    assert_true(master >= 0 && grantpt(master) == 0 && unlockpt(master) == 0);
    const int terminal = open(ptsname(master), O_WRONLY | O_NOCTTY);
    assert_true(terminal >= 0);
    Process process = command_run((Launch){.line = line, .out = terminal});
    assert_int_equal(process.code, 0);
    command_free(&process);
    char text[4096] = "";
    for (size_t size = 0; !strstr(text, "Strength");) {
        const ssize_t count = read(master, text + size, sizeof text - 1 - size);
        assert_true(count > 0);
        size += (size_t)count;
    }
    (void)close(terminal);
    (void)close(master);
    return strchr(text, '\033') != NULL;
}

TEST_AFTER(write_files, color_and_characters_follow_the_terminal) {
    skip_on_windows("a POSIX terminal");
    assert_true(colors_a_terminal("render board leaves"));
    assert_false(colors_a_terminal("render --color never board leaves"));
    assert_int_equal(setenv("TERM", "dumb", 1), 0);
    assert_false(colors_a_terminal("render board leaves"));
    assert_int_equal(setenv("TERM", "xterm", 1) | setenv("NO_COLOR", "1", 1), 0);
    assert_false(colors_a_terminal("render board leaves"));
    command_expect("render --color always board leaves", 0, "\033[0;1;36m╱");
    assert_int_equal(setenv("LC_ALL", "C", 1) | setenv("LANG", "en_US.UTF-8", 1), 0);
    command_expect("render board", 0, "#########");
}

TEST_AFTER(write_files, show_leaves_standard_output_alone) {
    char *answer = drawn("solve" EXAMPLE);
    Process process = command_run((Launch){.line = "solve --show" EXAMPLE});
    assert_string_equal(process.out, answer);
    assert_non_null(strstr(process.err, "Strength 30; in at"));
    command_free(&process);
    free(answer);
    file_write("dark", "1 1\n@\n1\n0 1\n");
    command_expect("solve --show dark", 1, "Board 1x1");
}

/* Each shape of a layer starts with the only `M` in it. */
static int shapes_in(const char *svg, const char *layer) {
    const char *start = strstr(svg, layer);
    assert_non_null(start);
    return occurrences(start, "M") - occurrences(strstr(start, "</g>"), "M");
}

TEST_AFTER(write_files, svg_tells_the_parts_apart) {
    expect_picture("render --mission 2 -o a.SVG" EXAMPLE " boards/statement/strength-26.answer",
                   "");
    char *svg = file_read("a.SVG");
    assert_non_null(strstr(svg, ">Strength 26, score 5.3 of 7<"));
    assert_int_equal(shapes_in(svg, "class=\"free\""), 6);
    assert_int_equal(shapes_in(svg, "class=\"fixed\""), 2);
    assert_int_equal(shapes_in(svg, "class=\"unmet\""), 1); /* the third, a flat mirror */
    assert_int_equal(shapes_in(svg, "class=\"placed\""), 4);
    assert_int_equal(shapes_in(svg, "class=\"blocks\""), 1);
    assert_non_null(strstr(svg, "\"laser\" transform=\"translate(0 70) rotate(0)"));
    assert_int_equal(occurrences(svg, "class=\"fault\""), 0);
    assert_int_equal(occurrences(svg, "<g "), occurrences(svg, "</g>"));
    free(svg);
    expect_picture("render --format text --ascii -o b.svg board", "");
    char *text = file_read("b.svg");
    assert_non_null(strstr(text, "#########"));
    free(text);
}

TEST_AFTER(write_files, bad_input_is_refused) {
    file_write("short", "0 1\n..\n");
    command_expect("render board short", 1, "short");
    command_expect("render short", 2, "short");
    command_expect("render board missing", 2, "missing: cannot open");
    command_expect("render - -", 2, "both be standard input");
    command_expect("render --json board", 2, "not of render");
    command_expect("render --mission 1 board", 2, "mission 1 is 3x3");
    command_expect("render board -o p.png", 2, "p.png: the formats are text (.txt), SVG (.svg)");
    command_expect("render board -o p.PDF", 2, "the formats are");
    assert_true(access("p.png", F_OK) != 0 && access("p.PDF", F_OK) != 0);
    command_expect("render board -o p.out", 0, "");
    command_expect("render board --format svg -o p.png", 0, "");
    command_expect("render board -o board", 2, "overwrite a board");
    command_expect("render board leaves -o leaves", 2, "overwrite an answer");
}

/* `returns` runs 3 to the second cell, and `leaves` 2 to the hole above the first. */
TEST_AFTER(write_files, two_beams_are_compared) {
    expect_picture("render --ascii board leaves --against returns",
                   "    ^\n"
                   "  # x #####\n"
                   "> **/oooo #\n"
                   "  #       #\n"
                   "  # \\   @ #\n"
                   "  #########\n"
                   "Strength 2; in at (0, 1), out at (1, 0)\n"
                   "Loses 1 against the other answer (3): 2 only there, 1 only here\n"
                   "o only there, x only here\n");
    command_expect("render" EXAMPLE
                   " boards/statement/strength-26.answer --against optimum --format svg",
                   0, "Loses 4 against the optimum (30)");
    command_expect("render board --against returns", 2, "compares an ANSWER");
    command_expect("render board leaves --against returns -o returns", 2, "overwrite an answer");
}

TEST_AFTER(write_files, a_page_can_hold_no_solution) {
    char *page = drawn("render --format html --no-solution --time-limit 0" EXAMPLE);
    assert_int_equal(occurrences(page, "\"rows\""), 1);
    assert_int_equal(occurrences(page, "\"best\":") + occurrences(page, "\"bound\":"), 0);
    free(page);
    command_expect("render --no-solution board", 2, "makes an HTML page");
    command_expect("render --no-solution -o a.html board leaves", 2, "takes no ANSWER");
}
