/* --certificate and exactmirrors-verify, as a user runs them. */
#include "support/command.h"
#include "support/unit.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"
#define ENDLESS " boards/50x50/pillars.txt --encoding flow --presolve off"

static void expect_verify(const char *line, int code, const char *text) {
    program_expect(verifier_path(), line, code, text);
}

SCRATCH_TEST(each_claim_is_printed) {
    command_expect("--certificate c" EXAMPLE, 0, "optimal");
    expect_verify(EXAMPLE " c", 0, "verified: the optimum is 30\n");
    expect_verify(EXAMPLE " c --json", 0,
                  "{\"schema\":1,\"status\":\"verified\",\"claim\":\"optimum\",\"strength\":30,"
                  "\"bound\":30}\n");
    command_expect("prove --target 31 --backend sat --certificate c" EXAMPLE, 1, "unreachable");
    expect_verify(EXAMPLE " c", 0, "verified: no beam reaches 31\n");
    command_expect("prove --target 30 --certificate c" EXAMPLE, 0, "reachable");
    expect_verify(EXAMPLE " c", 0, "verified: a beam reaches 30\n");
    file_write("dark", "1 1\n@\n1\n0 1\n");
    command_expect("dark --certificate c", 1, "no valid beam");
    expect_verify("dark c --expect-optimum 0", 0, "verified: the board has no valid beam\n");
}

SCRATCH_TEST(bare_returns_are_read_and_emptiness_is_named) {
    command_expect("--certificate c" EXAMPLE, 0, "optimal");
    char *text = file_read("c");
    for (char *end = strchr(text, '\n'); end; end = strchr(end, '\n'))
        *end = '\r';
    file_write("c", text);
    free(text);
    expect_verify(EXAMPLE " c", 0, "the optimum is 30");
    file_write("c", "");
    expect_verify(EXAMPLE " c", 1, "the certificate is empty");
}

SCRATCH_TEST(expectations_and_refusals) {
    command_expect("--certificate c" EXAMPLE, 0, "optimal");
    expect_verify(EXAMPLE " c --expect-optimum 30 --expect-unreachable=31", 0, "verified");
    expect_verify(EXAMPLE " c --expect-optimum 29", 1, "expected optimum");
    expect_verify(EXAMPLE " c --expect-unreachable 30", 1, "unreachable");
    expect_verify("boards/hard/1.txt c", 1, "c:2: rejected: the certificate is for another board");
    expect_verify("boards/hard/1.txt c --json", 1, "\"status\":\"rejected\",\"line\":2");
    expect_verify("c c", 2, "c:");
    expect_verify(EXAMPLE " missing", 2, "missing: No such file");
    expect_verify(EXAMPLE " .", 2, "directory");
    expect_verify(EXAMPLE, 2, "give a BOARD and a CERTIFICATE");
    expect_verify(EXAMPLE " c --expect-optimum", 2, "takes a strength");
    command_expect("prove --target 30 --certificate c" EXAMPLE, 0, "reachable");
    expect_verify(EXAMPLE " c --expect-optimum 30", 1, "expected optimum");
    assert_int_equal(truncate("c", (1L << 30) + 1), 0);
    expect_verify(EXAMPLE " c", 1, "limit of 1024 MiB");
}

SCRATCH_TEST(a_certificate_overwrites_no_input_or_result) {
    file_write("board", "1 2\n??\n1\n0 1\n");
    command_expect("board --certificate board", 2, "would overwrite a board");
    command_expect("board --certificate same -o ./same", 2, "the same place");
    command_expect("board --certificate -", 2, "the same place");
    command_expect("board --certificate - -o answer", 0, "claim optimum 3\n");
    skip_on_windows("/dev/full");
    command_expect("board --certificate /dev/full", 4, "0 1\n.|\n");
}

SCRATCH_TEST(a_stopped_run_certifies_its_bound) {
    skip_on_windows("POSIX signals");
    Process process = command_start((Launch){.line = "-v --certificate c" ENDLESS});
    command_await_text(&process, "strength");
    assert_int_equal(kill(process.pid, SIGINT), 0);
    command_wait(&process);
    assert_int_equal(process.signal, SIGINT);
    /* On a busy machine the solver may be given up on, but never in silence. */
    if (!strstr(process.err, "c: not written"))
        expect_verify("boards/50x50/pillars.txt c", 0, "verified: no beam is stronger than");
    else
        assert_int_equal(access("c", F_OK), -1);
    command_free(&process);
}

/* The status of a run without a target, from what the checker prints for its certificate. */
static const char *status_proved_by(const json_t *claim) {
    const int strength = json_int_at(claim, "strength"), bound = json_int_at(claim, "bound");
    if (strength == 0)
        return bound == 0 ? "infeasible" : "unknown";
    return strength == bound ? "optimal" : "feasible";
}

static void expect_certificate_to_prove(const json_t *result) {
    Process checker = command_run((Launch){.program = verifier_path(), .line = "--json board c"});
    json_t *claim = expect_json(checker.out, "{'status':'verified'}");
    assert_int_equal(json_int_at(result, "strength"), json_int_at(claim, "strength"));
    assert_int_equal(json_int_at(result, "bound"), json_int_at(claim, "bound"));
    assert_string_equal(json_string_value(json_object_get(result, "status")),
                        status_proved_by(claim));
    json_decref(claim);
    command_free(&checker);
}

/* Solves the file `board`, and holds the report to the certificate. Returns the exit code. */
static int expect_report_to_be_certified(const char *options) {
    char line[128];
    (void)snprintf(line, sizeof line, "board --json --certificate c %s", options);
    (void)unlink("c");
    Process process = command_run((Launch){.line = line});
    json_t *result = expect_json(process.out, "{}");
    const int code = process.code;
    assert_int_equal(code, strstr(process.out, "\"optimal\"") ? 0 : 3);
    if (access("c", F_OK) == 0) {
        expect_certificate_to_prove(result);
    } else {
        /* On a busy machine a time limit may give up on the solver, but never in silence. */
        assert_non_null(strstr(options, "--time-limit"));
        assert_non_null(strstr(process.err, "c: not written"));
        assert_int_equal(code, 3);
    }
    json_decref(result);
    command_free(&process);
    return code;
}

/* A maze is proved as a tree of rooms, and the other board by cases. What is expected holds
 * wherever a time limit falls, and the runs without one always leave a certificate. */
SCRATCH_TEST(a_status_is_no_better_than_its_certificate) {
    command_expect("generate --family maze --size 150x150 -o board", 0, "");
    static const char *const LIMITS[] = {"--time-limit 0.00001", "--time-limit 0.01",
                                         "--time-limit 0.1", "--gap 100"};
    for (size_t i = 0; i < sizeof LIMITS / sizeof *LIMITS; i++)
        expect_report_to_be_certified(LIMITS[i]);
    assert_int_equal(expect_report_to_be_certified(""), 0);

    assert_int_equal(unlink("board"), 0);
    assert_int_equal(symlink("boards/50x50/pillars.txt", "board"), 0);
    assert_int_equal(expect_report_to_be_certified("--gap 50"), 3);
    assert_int_equal(expect_report_to_be_certified("--time-limit 0.1"), 3);
}

static long certified_bytes(const char *generate) {
    command_expect(generate, 0, "");
    command_expect("maze --certificate c -o answer", 0, "optimal");
    expect_verify("maze c", 0, "verified: the optimum is");
    struct stat file;
    assert_int_equal(stat("c", &file), 0);
    return file.st_size;
}

SCRATCH_TEST(a_mazes_certificate_grows_with_its_cells) {
    const long small = certified_bytes("generate --family maze --size 40x40 -o maze");
    assert_true(certified_bytes("generate --family maze --size 120x120 -o maze") < 15 * small);
}

/* These files are never to be rewritten: each later release must verify them as they are. */
SCRATCH_TEST(certificates_of_version_1) {
    assert_int_equal(symlink(TESTS_DIR "/stored", "stored"), 0);
    expect_verify(EXAMPLE " stored/example-1.cert --expect-optimum 30", 0, "verified");
    expect_verify("boards/contest/rooms-3.txt stored/rooms-1.cert --expect-optimum 103", 0,
                  "verified");
    expect_verify("boards/hard/6.txt stored/hard-1.cert --expect-unreachable 426", 0, "verified");
}

SCRATCH_TEST(certificates_of_version_2) {
    assert_int_equal(symlink(TESTS_DIR "/stored/pillars-2.cert", "residues.cert"), 0);
    expect_verify("boards/contest/pillars-2.txt residues.cert --expect-optimum 288", 0, "verified");
    assert_int_equal(symlink(TESTS_DIR "/stored/maze-2.cert", "tree.cert"), 0);
    command_expect("generate --family maze --size 30x30 -o maze", 0, "");
    expect_verify("maze tree.cert --expect-optimum 515", 0, "verified");
}
