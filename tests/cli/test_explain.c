/* `explain`: its three forms, its exit codes and its limits. */
#include "support/command.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

#define EXAMPLE " boards/statement/example.txt"

SCRATCH_TEST(it_is_told_in_words_and_drawn) {
    command_expect("explain" EXAMPLE, 0, "Why no beam is stronger than 30\n");
    command_expect("explain --backend sat" EXAMPLE, 0,
                   "A beam reaches 30, so that is the optimum.");
    command_expect("explain boards/hard/4.txt", 0, "A loop is cut off");
    expect_script("exactmirrors explain -q boards/standins/12.txt -o why.svg\n"
                  "python3 -c \"from xml.etree.ElementTree import parse\n"
                  "print(parse('why.svg').getroot()[0].text.split(';')[0])\"",
                  "Why no beam is stronger than 396\n");
}

/* The holes' wires have lengths 1, 3 and 1, and the one between the free cells has 2. */
SCRATCH_TEST(the_json_has_the_steps) {
    file_write("board", "2 2\n??\n.@\n3\n0 1\n1 4\n3 0\n");
    json_t *object =
        command_json("explain --json board", 0, "{'strength':6,'total':7,'verified':true}");
    const json_t *ends = json_array_get(json_object_get(object, "steps"), 1);
    char *paths = json_dumps(json_object_get(ends, "paths"), JSON_COMPACT);
    assert_string_equal(paths, "[{\"points\":[[1,1],[0,1]],\"length\":1}]");
    assert_int_equal(json_int_at(ends, "loss"), 1);
    free(paths);
    json_decref(object);
}

SCRATCH_TEST(a_board_with_no_beam_gets_a_reason_for_each_hole) {
    file_write("dark", "2 2\n.@\n-.\n3\n0 1\n0 3\n4 3\n");
    command_expect("explain dark", 1, "hole at (0, 1), the beam is absorbed by a block");
    command_expect("explain dark", 1, "hole at (4, 3), the beam is absorbed by the edge");
    file_write("closed", "1 1\n?\n0\n");
    command_expect("explain closed", 1, "The board has no hole.");
}

SCRATCH_TEST(a_board_with_more_cases_than_are_tried_is_explained) {
    expect_script("exactmirrors generate --size 50x50 --family maze --seed 0 |\n"
                  "    exactmirrors explain -q | grep -c 'So that is the optimum'",
                  "1\n");
}

SCRATCH_TEST(a_limit_leaves_a_true_bound) {
    enum { KNOWN_STRENGTH = 15848 }; /* reachable on it, as a separate referee traced */
    json_t *object = command_json("explain --json --time-limit 0.3 boards/slow/knight.txt", 3,
                                  "{'stopped_by':'time'}");
    assert_true(json_int_at(object, "bound") >= KNOWN_STRENGTH);
    json_decref(object);
}

SCRATCH_TEST(bad_usage_is_refused) {
    command_expect("explain -o why.png" EXAMPLE, 2, "the formats are text (.txt) and SVG");
    command_expect("explain --json -o why.svg" EXAMPLE, 2, "either --json or a picture");
    command_expect("explain --gap 1" EXAMPLE, 2, "--gap cannot go with explain");
}
