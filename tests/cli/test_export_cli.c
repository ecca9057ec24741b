/* The commands `export` and `decode`: their options, files and exit codes. */
#include "support/command.h"
#include "support/outside.h"
#include "support/unit.h"

#include <glob.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"

static const char *const FORMATS[] = {"cnf", "wcnf", "wcnf --wcnf-2022", "opb", "lp", "mps"};
enum { FORMAT_COUNT = sizeof FORMATS / sizeof *FORMATS };

static int write_board(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("board", "1 2\n??\n1\n0 1\n");
    return 0;
}

/* The caller frees the text. */
static char *exported(const char *format, const char *rest) {
    char line[512];
    (void)snprintf(line, sizeof line, "export -q --format %s %s", format, rest);
    Process process = command_run((Launch){.line = line});
    assert_int_equal(process.code, 0);
    assert_string_equal(process.err, "");
    free(process.err);
    return process.out;
}

TEST_AFTER(write_board, bad_usage_is_refused) {
    command_expect("export board", 2, "--format is needed");
    command_expect("decode board board", 2, "--format is needed");
    command_expect("export --format smt board", 2,
                   "cnf, wcnf, opb, lp, mps, wcnf-2022 or opb-2024");
    command_expect("export --format cnf board", 2, "needs --target");
    command_expect("export --format lp --wcnf-2022 board", 2, "goes with --format wcnf");
    command_expect("export --format lp --opb-2024 board", 2, "goes with --format opb");
    command_expect("export --format lp --json board", 2, "not of export");
    command_expect("export --format lp --target 3 --mission 2" EXAMPLE, 2, "not both");
    command_expect("export --format cnf --mission 1" EXAMPLE, 2, "mission 1 is 3x3");
    command_expect("export --format lp board -o board", 2, "overwrite a board");
    command_expect("decode --format lp" EXAMPLE " board -o board", 2, "overwrite a board");
    command_expect("export --format lp --target optimum+2 board", 2, "takes optimum, optimum+1 or");
    command_expect("export --format lp --target 0 board", 2, "a whole number from 1");
    command_expect("export --format lp --target optimum --mission 2" EXAMPLE, 2, "not both");
    command_expect("prove --target optimum board", 2, "takes a whole number");
    command_expect("export --format lp board" EXAMPLE, 2, "need --out DIR");
    command_expect("export --format lp boards", 2, "need --out DIR");
    command_expect("export --format lp --out none -o problem board", 2, "not both");
    command_expect("export --format lp --out none", 2, "--out needs boards");
    command_expect("decode --format lp - -", 2, "both be standard input");
    command_expect("decode --format lp board missing", 2, "missing: cannot open");
}

TEST_AFTER(write_board, the_header_describes_the_export_and_repeats) {
    for (int i = 0; i < FORMAT_COUNT; i++) {
        char *trail = exported(FORMATS[i], "--target 3 board");
        assert_non_null(strstr(trail, " board: board\n"));
        assert_non_null(strstr(trail, " encoding: trail\n"));
        assert_non_null(strstr(trail, " target: 3;"));
        assert_non_null(strstr(trail, "1: inner, length 2, from (1, 1) right to (3, 1)\n"));
        assert_non_null(strstr(trail, "2: entry, length 1, from (1, 1) left to (0, 1)\n"));
        assert_non_null(strstr(trail, "5: stop at (3, 1)\n"));
        char *flow = exported(FORMATS[i], "--encoding flow --mission 2" EXAMPLE);
        char *again = exported(FORMATS[i], "--encoding flow --target 29" EXAMPLE);
        assert_non_null(strstr(flow, " encoding: flow\n"));
        assert_string_equal(flow, again);
        free(trail);
        free(flow);
        free(again);
    }
}

TEST_AFTER(write_board, a_boards_name_stays_in_its_comment) {
    skip_on_windows("any bytes in a name");
    assert_int_equal(link("board", "거울\n1\r\033\xff\xe2\x80\xa8"), 0);
    char *text = exported("cnf", "--target 1 거울\n1\r\033\xff\xe2\x80\xa8");
    assert_non_null(strstr(text, "\nc board: 거울?1?\uFFFD\uFFFD\uFFFD\nc size: 1x2\n"));
    free(text);
}

/* No packaged solver reads the 2022 form, so it is held to the form that clasp has solved. */
TEST_AFTER(write_board, the_two_forms_of_wcnf_have_the_same_clauses) {
    char *old = exported("wcnf", EXAMPLE), *recent = exported("wcnf --wcnf-2022", EXAMPLE);
    char *old_rest = NULL, *recent_rest = NULL, top[16] = "none";
    char *recent_line = strtok_r(recent, "\n", &recent_rest);
    int hard = 0;
    for (char *line = strtok_r(old, "\n", &old_rest); line;
         line = strtok_r(NULL, "\n", &old_rest)) {
        if (line[0] == 'p') {
            (void)snprintf(top, sizeof top, "%s ", strrchr(line, ' ') + 1);
            continue;
        }
        if (strncmp(line, top, strlen(top)) == 0) {
            line += strlen(top) - 2;
            line[0] = 'h';
            hard++;
        }
        assert_non_null(recent_line);
        assert_string_equal(recent_line, line);
        recent_line = strtok_r(NULL, "\n", &recent_rest);
    }
    assert_null(recent_line);
    assert_true(hard > 0);
    free(old);
    free(recent);
}

TEST_AFTER(write_board, other_ways_to_run_the_solvers_are_read) {
    static const Route ROUTES[] = {{"lp", "glpsol --lp problem -o solution"},
                                   {"mps", "glpsol --mps problem -w solution"},
                                   {"wcnf", "clasp --quiet=0 problem"},
                                   {"opb", "clasp --quiet=0 problem"}};
    OracleBoard board;
    assert_true(oracle_read_board(BOARDS_DIR "/statement/example.txt", &board));
    for (size_t i = 0; i < sizeof ROUTES / sizeof *ROUTES; i++)
        expect_round_trip(&board, (Trip){&ROUTES[i], "trail", 0}, 30);
    outside_solve((Trip){&(Route){"lp", "glpsol --nomip --lp problem -w solution"}, "trail", 0});
    command_expect("decode --format lp board solution", 1, "--nomip");
    outside_solve((Trip){&(Route){"cnf", "cadical problem proof"}, "trail", 31});
    command_expect("decode --format cnf --target 31 board solution", 1, "31 or more (not checked)");
    outside_solve((Trip){&(Route){"cnf", "cadical -c 0 problem"}, "flow", 31});
    command_expect("decode --format cnf --encoding flow board solution", 3, "unknown: ");
}

TEST_AFTER(write_board, decode_writes_the_answer_and_claims_no_optimum) {
    outside_solve((Trip){&WCNF_ROUTE, "trail", 0});
    char *solution = file_read("solution");
    assert_non_null(strstr(solution, "OPTIMUM FOUND"));
    Process process =
        command_run((Launch){.line = "decode --format wcnf board -", .input = solution});
    assert_int_equal(process.code, 0);
    assert_string_equal(process.out, "0 1\n.|\n");
    assert_string_equal(process.err, "valid: strength 3\n");
    command_free(&process);
    free(solution);
    command_expect("decode --format wcnf --encoding flow board solution", 1, "solution:");
}

TEST_AFTER(write_board, a_solution_can_be_held_to_another_target) {
    char *example = file_read(BOARDS_DIR "/statement/example.txt");
    file_write("board", example);
    free(example);
    for (int target = 0; target <= 30; target += 30) {
        outside_solve((Trip){&OPB_ROUTE, "trail", target});
        command_expect("decode --format opb --target 10 board solution", 0, "strength 30");
        command_expect("decode --format opb --target 31 board solution", 1, "below the target");
    }
}

TEST_AFTER(write_board, a_refused_output_costs_no_answer) {
    file_write("answer", "0 1\n|.\n");
    file_write("solution", "s SATISFIABLE\nv 1 two 0\n");
    command_expect("decode -q --format cnf board solution -o answer", 1, "solution:2:5: expected");
    file_expect("answer", "0 1\n|.\n");
    Process process = command_run((Launch){.line = "decode --json --format cnf board solution"});
    json_decref(expect_json(process.out, "{'status':'invalid','valid':false,'strength':0,"
                                         "'rows':null,'file':'solution','line':2,'column':5}"));
    command_free(&process);
    assert_int_equal(truncate("solution", (256 << 20) + 1), 0);
    command_expect("decode --format cnf board solution", 1, "limit of 256 MiB");
}

/* An empty temporary file also exists for a moment while the path is being tried. */
static bool is_being_written(void) {
    glob_t drafts = {0};
    struct stat status;
    const bool written = glob(".exactmirrors-*", 0, NULL, &drafts) == 0 &&
                         stat(drafts.gl_pathv[0], &status) == 0 && status.st_size > 0;
    globfree(&drafts);
    return written;
}

TEST_AFTER(write_board, a_failed_export_leaves_the_old_file) {
    skip_on_windows("POSIX signals");
    file_write("problem", "* exactmirrors export, version 1\n");
    Process process = command_run((Launch){
        .line = "export --format opb boards/20x20/open.txt -o problem", .file_limit = 100000});
    assert_int_equal(process.code, 4);
    assert_non_null(strstr(process.err, "problem: cannot write: File too large"));
    command_free(&process);

    process = command_start((Launch){
        .line = "export --format opb --encoding flow boards/300x300/mixed.txt -o problem"});
    for (int naps = 0; !is_being_written();)
        nap(&naps);
    assert_int_equal(kill(process.pid, SIGINT), 0);
    command_wait(&process);
    assert_int_equal(process.signal, SIGINT);
    command_free(&process);
    file_expect("problem", "* exactmirrors export, version 1\n");
    assert_int_equal(scratch_count(), 2);
}

/* Users keep what their solvers printed for an export, so these files are never to be rewritten. */
TEST_AFTER(write_board, stored_outputs_still_decode) {
    static const char *const OUTPUTS[][4] = {{"1", "cnf --target 30", "trail", "cadical"},
                                             {"1", "cnf --target 30", "flow", "cadical"},
                                             {"1", "lp", "trail", "glpsol"},
                                             {"1", "lp", "flow", "glpsol"},
                                             {"1", "opb", "flow", "clasp"},
                                             {"1", "wcnf", "trail", "bits"},
                                             {"2", "cnf --target 30", "trail", "cadical"},
                                             {"2", "cnf --target 30", "flow", "cadical"},
                                             {"2", "opb", "flow", "clasp"},
                                             {"2", "wcnf", "trail", "bits"}};
    assert_int_equal(symlink(TESTS_DIR "/stored", "stored"), 0);
    for (size_t i = 0; i < sizeof OUTPUTS / sizeof *OUTPUTS; i++) {
        char line[256];
        (void)snprintf(
            line, sizeof line,
            "decode --format %s --encoding %s boards/statement/example.txt stored/export-%s-%s.%s",
            OUTPUTS[i][1], OUTPUTS[i][2], OUTPUTS[i][0], OUTPUTS[i][2], OUTPUTS[i][3]);
        command_expect(line, 0, "valid: strength 30");
    }
}
