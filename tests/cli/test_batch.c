/* `batch`: which boards it takes, its lines and its exit codes. */
#include "support/batching.h"
#include "support/oracle.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"
#define ENDLESS " boards/slow/knight.txt" /* no search proves it within a test */
#define TINY "1 2\n??\n1\n0 1\n"          /* strength 3 */

SCRATCH_TEST(lines_have_the_oracles_optima_in_order) {
    enum { COUNT = 40 };
    int optima[COUNT];
    char path[32];
    for (int i = 0; i < COUNT; i++) {
        const OracleBoard board = oracle_small_board((uint64_t)i);
        const OracleText text = oracle_board_text(&board);
        (void)snprintf(path, sizeof path, "%02d.txt", i);
        file_write(path, text.text);
        optima[i] = oracle_optimum(&board, NULL);
    }
    assert_int_equal(unlink("boards"), 0);
    json_t *lines = batch_lines("--jobs 5 .", 0);
    assert_int_equal(json_array_size(lines), COUNT);
    for (int i = 0; i < COUNT; i++) {
        const json_t *line = json_array_get(lines, (size_t)i);
        (void)snprintf(path, sizeof path, "./%02d.txt", i);
        assert_string_equal(json_string_value(json_object_get(line, "board")), path);
        assert_int_equal(json_int_at(line, "strength"), optima[i]);
        assert_int_equal(json_int_at(line, "bound"), optima[i]);
    }
    json_decref(lines);
}

SCRATCH_TEST(a_slow_board_keeps_its_place_and_its_own_limit) {
    file_write("a", TINY);
    expect_batch("--jobs 2 --time-limit 0.5 --backend sat" ENDLESS " a missing" EXAMPLE, 3,
                 "[{'stopped_by':'time'}, {'strength':3,'backend':'sat'}, {'status':'error'},"
                 " {'strength':30,'status':'optimal'}]");
}

SCRATCH_TEST(a_bad_file_costs_only_itself) {
    file_write("bad", "1 2\n?x\n1\n0 1\n");
    expect_batch("bad" EXAMPLE, 2,
                 "[{'board':'bad','status':'error','line':2,'column':2}, {'strength':30}]");
    command_expect("batch -q bad", 2, "bad:2:2: ");
}

SCRATCH_TEST(a_solver_that_dies_costs_only_its_board) {
    skip_on_windows("POSIX signals");
    Process process = script_start("ulimit -t 1; exactmirrors batch --jobs 1" ENDLESS EXAMPLE);
    command_wait(&process);
    assert_int_equal(process.code, 4);
    assert_non_null(strstr(process.err, "knight.txt: the solver died of signal"));
    expect_lines(lines_of(process.out), "[{'status':'error'}, {'strength':30}]");
    command_free(&process);
}

SCRATCH_TEST(a_folder_gives_each_board_once_and_nothing_else) {
    file_write("a", TINY);
    expect_script("mkdir -p in/sub in/.git in/out; ln -s .. in/sub/up; ln -s self in/self\n"
                  "for f in z.txt sub/b .hidden .git/c out/d z.answer z.cert \\\n"
                  "z.result.json all.jsonl README.md; do cp a in/$f; done",
                  "");
    if (!program_is_for_windows())
        expect_script("mkfifo in/pipe", "");
    expect_batch("--out in/out in/z.txt in ./in/sub/../z.txt", 0,
                 "[{'board':'in/z.txt'}, {'board':'in/sub/b'}]");
}

SCRATCH_TEST(names_do_not_collide_or_depend_on_the_other_boards) {
    file_write("x", TINY);
    expect_script("mkdir -p here/a here/b here/_; cp x here/a; cp x here/_\n"
                  "cp" EXAMPLE " here/b/x; top=$(pwd -P); cd here\n"
                  "exactmirrors batch --out r a b _ ../x >/dev/null\n"
                  "for x in ../x \"$top/here/b/x\" ./_/ a//x; do\n"
                  "exactmirrors batch --out s \"$x\" >/dev/null; done\n"
                  "test \"$(cd r; find . | sort)\" = \"$(cd s; find . | sort)\"\n"
                  "test ! -d r/_/Z || top=/Z$top # the drive, under Wine\n"
                  "for x in a __ \"_$top\"; do exactmirrors check ../x \"r/$x/x.answer\"; done\n"
                  "exactmirrors check b/x r/b/x.answer",
                  "valid: strength 3\nvalid: strength 3\nvalid: strength 3\nvalid: strength 30\n");
}

SCRATCH_TEST(any_bytes_may_be_in_a_path) {
    skip_on_windows("any bytes in a name");
    expect_script("mkdir in", "");
    file_write("in/a \"b\" 'c'\n$d", TINY);
    file_write("in/거울", TINY);
    file_write("in/\xfe", TINY);
    file_write("in/\xff", "1 1\n.\n2\n0 1\n2 1\n");
    expect_batch("in --out 답", 0, "[{}, {'board':'in/거울'}, {'board':'in/?'}, {'board':'in/?'}]");
    expect_batch("in --out 답", 0,
                 "[{'reused':true}, {'reused':true}, {'reused':true}, {'reused':true}]");
    file_expect("답/in/a \"b\" 'c'\n$d.answer", "0 1\n.|\n");
    file_expect("답/in/\xfe.answer", "0 1\n.|\n");
}

SCRATCH_TEST(bad_usage_is_refused) {
    file_write("a", TINY);
    expect_script("mkdir empty", "");
    command_expect("batch empty", 2, "empty: no boards found");
    command_expect("batch --certificates a", 2, "needs --out");
    command_expect("batch --out a a", 2, "a: cannot write");
    command_expect("batch --start a a", 2, "folder of answers");
    command_expect("batch -o a a", 2, "would overwrite a board");
    file_expect("a", TINY);
}

SCRATCH_TEST(the_lines_go_to_a_file_or_fail_aloud) {
    file_write("a", TINY);
    expect_batch("-o all.jsonl a" EXAMPLE, 0, "[]");
    char *text = file_read("all.jsonl");
    expect_lines(lines_of(text), "[{'strength':3}, {'strength':30}]");
    free(text);
    skip_on_windows("/dev/full");
    command_expect("batch --jobs 2 -o /dev/full a" ENDLESS, 4, "No space left");
}

SCRATCH_TEST(starts_are_paired_by_name) {
    expect_script("mkdir s; cp boards/statement/strength-26.answer s/example.answer", "");
    json_t *lines = batch_lines("--start s --time-limit 0" EXAMPLE, 3);
    assert_in_range(json_int_at(json_array_get(lines, 0), "strength"), 26, 30);
    json_decref(lines);
    file_write("s/example.txt.answer", "nonsense");
    expect_batch("--start s" EXAMPLE, 0, "[{'strength':30}]");
    assert_int_equal(remove("s/example.answer"), 0);
    expect_batch("--start s" EXAMPLE, 2, "[{'file':'s/example.txt.answer'}]");
}
