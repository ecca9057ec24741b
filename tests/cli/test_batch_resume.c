/* `batch --out`, run again: after changes, damage and signals. */
#include "exactmirrors.h"
#include "support/batching.h"
#include "support/optima.h"
#include "support/unit.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"
#define ENDLESS " boards/slow/knight.txt" /* no search proves it within a test */
#define ENDLESS_RESULT "r/boards/slow/knight.txt.result.json"
#define TINY "1 2\n??\n1\n0 1\n" /* strength 3 */
#define SOLVED(strength) "[{'status':'optimal','reused':null,'strength':" #strength "}]"
#define REUSED(strength) "[{'status':'optimal','reused':true,'strength':" #strength "}]"

static void await_file(const char *path) {
    for (int naps = 0; access(path, F_OK) != 0;)
        nap(&naps);
}

SCRATCH_TEST(a_board_is_known_by_its_content) {
    file_write("a", TINY);
    expect_batch("--out r a", 0, SOLVED(3));
    file_write("a", "\xef\xbb\xbf"
                    "1 2\r\n? ?\r\n1\r\n0 1");
    expect_batch("--out r a", 0, REUSED(3));
    assert_int_equal(rename("a", "b"), 0);
    expect_batch("--out r b", 0, REUSED(3));
    file_expect("r/b.answer", "0 1\n.|\n");
    expect_script("cp" EXAMPLE " b", "");
    expect_batch("--out r --certificates b", 0, SOLVED(30));
    expect_script("cp boards/edge/no-beam-wall.txt b", "");
    expect_batch("--out r b", 0, "[{'status':'infeasible','reused':null}]");
    expect_script("ls r/b.*[!~]", "r/b.result.json\n");
}

SCRATCH_TEST(a_damaged_result_is_not_trusted) {
    const char *const edits[] = {"s/: 3,/: 5,/g",    "s/[.]|/../",   "s/[.]|/.|./",
                                 "s/.0, 1./[9, 9]/", "s/\"rows.*//", "s/bound\": 3/bound\": 4/"};
    file_write("a", TINY);
    expect_batch("--out r a", 0, SOLVED(3));
    for (size_t i = 0; i < sizeof edits / sizeof *edits; i++) {
        char script[128];
        (void)snprintf(script, sizeof script, "sed -i '%s' r/a.result.json", edits[i]);
        expect_script(script, "");
        expect_batch("--out r a", 0, SOLVED(3));
    }
    file_write("r/a.answer", "0 1\n");
    expect_batch("--out r a", 0, REUSED(3));
    file_expect("r/a.answer", "0 1\n.|\n");
    assert_int_equal(remove("r/a.result.json"), 0);
    expect_batch("--out r --time-limit 0 a", 3, "[{'strength':3}]");
    file_write("r/a.result.json", "{\"schema\": 2}");
    expect_batch("--out r a", 2, "[{'status':'error'}]");
    file_expect("r/a.result.json", "{\"schema\": 2}");
}

/* The example's optimum is 30, and the bound of its result is the one that the certificate shows.
 */
static void expect_certified_bound(void) {
    json_t *result = json_load_file("r/a.result.json", 0, NULL);
    char *text = file_read("a");
    em_board *board = NULL;
    assert_int_equal(em_board_parse(text, strlen(text), &board, NULL), EM_OK);
    free(text);
    text = file_read("r/a.cert");
    em_claim claim;
    assert_int_equal(em_verify(board, text, strlen(text), &claim, NULL), EM_OK);
    assert_true(claim.bound >= 30);
    assert_int_equal(json_int_at(result, "bound"), claim.bound);
    assert_string_equal(json_string_value(json_object_get(result, "version")), em_version());
    free(text);
    em_board_free(board);
    json_decref(result);
}

/* Stores for the example, as `a`, a valid beam of 26 that is called optimal. */
static void store_a_false_optimum(void) {
    expect_script(
        "cp" EXAMPLE " a; mkdir -p r\n"
        "cp \"$TESTS/stored/batch-1/boards/statement/example.txt.result.json\" false\n"
        "sed 's/feasible/optimal/; s/\"bound\": 36/\"bound\": 26/' false >r/a.result.json",
        "");
}

SCRATCH_TEST(with_certificates_no_other_bound_counts) {
    store_a_false_optimum();
    command_expect("batch --out r a", 0, "a: the stored bound of 26 is false");
    expect_batch("--out r a", 0, "[{'strength':30,'bound':30,'reused':true,'believed':null}]");
    expect_script("rm -r r", "");
    store_a_false_optimum();
    expect_batch("--out r --certificates --time-limit 0 a", 3, "[{'status':'feasible'}]");
    expect_certified_bound();
    store_a_false_optimum(); /* now beside a certificate of a higher bound */
    expect_batch("--out r --certificates --time-limit 0 a", 3, "[{'status':'feasible'}]");
    expect_certified_bound();
    expect_batch("--out r --certificates a", 0, SOLVED(30));
    store_a_false_optimum(); /* and beside one of the optimum, which a short run keeps */
    expect_batch("--out r --certificates --time-limit 0 a", 3, "[{'strength':30,'bound':30}]");
    expect_certified_bound();
}

SCRATCH_TEST(a_bound_below_a_traced_beam_is_not_trusted) {
    expect_script("cp" EXAMPLE " b; exactmirrors batch -q --out true b >/dev/null", "");
    const char *const beams[] = {"cp true/b.answer r/a.answer", "cp true/b.result.json r",
                                 "cp true/b.answer starts/a.answer"};
    for (size_t i = 0; i < sizeof beams / sizeof *beams; i++) {
        expect_script("rm -rf r starts; mkdir starts", "");
        store_a_false_optimum();
        expect_script(beams[i], "");
        expect_batch("--out r --start starts a", 0, "[{'strength':30,'bound':30}]");
    }
}

SCRATCH_TEST(a_result_without_its_certificate_is_redone) {
    expect_script("cp" EXAMPLE " a", "");
    expect_batch("--out r a", 0, SOLVED(30));
    expect_batch("--out r --certificates --time-limit 0 a", 3, "[{'strength':30}]");
    expect_certified_bound();
    expect_batch("--out r --certificates a", 0, SOLVED(30));
    expect_batch("--out r a", 0, REUSED(30));
    expect_batch("--out r --certificates a", 0, REUSED(30));
    expect_script("sed -i '$d' r/a.cert", "");
    expect_batch("--out r --certificates a", 0, SOLVED(30));
    assert_int_equal(rename("a", "b"), 0);
    expect_batch("--out r --certificates b", 0, REUSED(30));
    expect_script("exactmirrors-verify b r/b.cert --expect-optimum 30 >/dev/null", "");
}

SCRATCH_TEST(the_folders_of_version_1_are_still_read) {
    expect_script("cp -R \"$TESTS/stored/batch-1\" r", "");
    json_t *lines = batch_lines(
        "--out r --certificates boards/contest/rooms-1.txt boards/edge/no-beam-wall.txt", 0);
    assert_int_equal(json_int_at(json_array_get(lines, 0), "strength"),
                     known_board("contest/rooms-1").optimum);
    expect_lines(lines, "[{'reused':true}, {'reused':true,'status':'infeasible'}]");
    lines = batch_lines("--out r --time-limit 0" EXAMPLE, 3);
    assert_in_range(json_int_at(json_array_get(lines, 0), "strength"), 26, 30);
    json_decref(lines);
    expect_batch("--out r" EXAMPLE, 0, SOLVED(30));
}

SCRATCH_TEST(the_lines_of_version_1_are_still_read) {
    /* With no time to solve the example, its optimum can come only by way of the stored line. */
    expect_script("cp \"$TESTS/stored/batch-1.jsonl\" lines; mkdir s\n"
                  "cp boards/statement/strength-26.answer s/example.answer",
                  "");
    command_expect("judge --json --answers s --solve-time-limit 0 --references lines" EXAMPLE, 0,
                   "\"optimum\": 30");
}

static void expect_to_continue(void) {
    json_t *stored = json_load_file(ENDLESS_RESULT, 0, NULL);
    json_t *lines = batch_lines("--out r --time-limit 0" ENDLESS, 3);
    const json_t *line = json_array_get(lines, 0);
    assert_true(json_int_at(stored, "strength") > 0);
    assert_true(json_int_at(line, "strength") >= json_int_at(stored, "strength"));
    assert_true(json_int_at(line, "bound") <= json_int_at(stored, "bound"));
    json_decref(stored);
    json_decref(lines);
}

SCRATCH_TEST(a_signal_keeps_the_best_answer) {
    skip_on_windows("POSIX signals");
    Process process = command_start((Launch){.line = "batch --jobs 1 --out r" ENDLESS EXAMPLE});
    await_file(ENDLESS_RESULT);
    assert_int_equal(kill(process.pid, SIGINT), 0);
    command_wait(&process);
    assert_int_equal(process.signal, SIGINT);
    expect_lines(lines_of(process.out), "[{'status':'feasible','stopped_by':'signal'}]");
    command_free(&process);
    expect_to_continue();
}

SCRATCH_TEST(no_worker_outlives_a_killed_parent) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Process process =
        command_start((Launch){.line = "batch --time-limit 100 --out r" ENDLESS, .out = ends[1]});
    close(ends[1]);
    await_file(ENDLESS_RESULT);
    assert_int_equal(kill(process.pid, SIGKILL), 0);
    command_wait(&process);
    /* The worker holds the pipe for as long as it lives. */
    assert_int_equal(poll(&(struct pollfd){.fd = ends[0]}, 1, 60000), 1);
    close(ends[0]);
    command_free(&process);
    expect_to_continue();
}

static void kill_midway(const char *awaited) {
    Process process =
        script_start("exec setsid exactmirrors batch --jobs 3 --certificates --out r in pipe");
    await_file(awaited);
    for (int naps = 0; kill(-process.pid, SIGKILL) != 0;) /* until setsid has made the group */
        nap(&naps);
    command_wait(&process);
    assert_int_equal(process.signal, SIGKILL);
    command_free(&process);
}

SCRATCH_TEST(a_run_killed_midway_ends_as_an_unbroken_one) {
    /* The pipe, read last and never written, keeps a run from finishing first. */
    expect_script("mkdir in; cp boards/standins/*.txt boards/edge/*.txt in; mkfifo pipe", "");
    kill_midway("r/in/03.txt.answer");
    kill_midway("r/in/09.txt.answer");
    file_write("r/in/.exactmirrors-a1B2c3", "{\"sche"); /* as a kill during a write leaves */
    expect_script(
        "for out in r whole; do\n"
        "exactmirrors batch --certificates --out $out in | cut -d, -f2-5 >$out.lines\n"
        "(cd $out; find . | sort; cat in/*.json | cut -d, -f2-5) >$out.files; done\n"
        "diff r.lines whole.lines; diff r.files whole.files\n"
        "for board in in/*; do exactmirrors-verify $board r/$board.cert >/dev/null\n"
        "test ! -e r/$board.answer || test \"$(exactmirrors check $board r/$board.answer)\" = \\\n"
        "\"$(exactmirrors check $board whole/$board.answer)\"; done",
        "");
}

/* The default is the sweep on these boards. SAT and GLPK keep far more state, so each has a run. */
SCRATCH_TEST(a_worker_carries_nothing_to_its_next_board) {
    expect_script(
        "exactmirrors generate -q --count 30 --size 5x6 --out in; echo bad >in/1-bad\n"
        "for backend in auto sat ilp; do batch=\"exactmirrors batch -q --backend $backend\"\n"
        "(for board in in/*; do $batch $board || :; done) >each 2>/dev/null\n"
        "$batch --jobs 1 in >$backend 2>/dev/null || test $? = 2\n"
        "sed -i 's/\"seconds\": [^,]*//' each $backend; diff each $backend\n"
        "grep -c optimal $backend; done\n"
        "for backend in sat ilp; do\n"
        "test $(grep -c \"settled_by.: .$backend\" $backend) -ge 5; done",
        "30\n30\n30\n");
}

SCRATCH_TEST(another_runs_temporary_file_is_spared) {
    skip_on_windows("flock");
    expect_batch("--out r" EXAMPLE, 0, SOLVED(30));
    const int lock = open("r/.exactmirrors.lock", O_RDWR | O_CLOEXEC);
    assert_int_equal(flock(lock, LOCK_SH), 0);
    file_write("r/.exactmirrors-a1B2c3", "in use");
    expect_batch("--out r" EXAMPLE, 0, REUSED(30));
    file_expect("r/.exactmirrors-a1B2c3", "in use");
    close(lock);
}

SCRATCH_TEST(two_runs_may_fill_one_folder) {
    expect_script("exactmirrors generate -q --count 200 --size 5x6 --out in\n"
                  "run() { exactmirrors batch -q --certificates \"$@\" in | cut -d, -f2-5; }\n"
                  "run --out r >one & run --out r >two; wait; run --out whole >alone\n"
                  "cmp one alone; cmp two alone; test \"$(ls -AR r/in | wc -l)\" = 601\n"
                  "exactmirrors batch -q --certificates --out r in | grep -c reused",
                  "200\n");
}

SCRATCH_TEST(a_failed_write_leaves_no_part_of_a_file) {
    skip_on_windows("POSIX signals");
    Process process = script_start("(ulimit -f 0; exactmirrors batch --out r" EXAMPLE
                                   " 2>&1 || echo $?) | tail -1\n"
                                   "find r/boards -type f");
    command_wait(&process);
    assert_string_equal(process.out, "4\n");
    command_free(&process);
}
