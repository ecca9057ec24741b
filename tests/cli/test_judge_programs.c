/* `judge --run` with programs that misbehave. */
#include "support/judging.h"
#include "support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void expect_verdict(const char *command, const char *verdict) {
    char arguments[512];
    (void)snprintf(arguments, sizeof arguments, "--run '%s' board", command);
    judge_expect(arguments, strstr(verdict, "optimal") ? 0 : 1, verdict);
}

JUDGING_TEST(crashes_fail_even_after_a_right_answer) {
    expect_verdict("ulimit -c 0; kill -SEGV $$", "crash: signal 11 (Segmentation fault)\n");
    expect_verdict("cat best; kill -KILL $$", "crash: signal 9");
    expect_verdict("cat best; exit 134", "crash: exit code 134 (Aborted)\n");
    expect_verdict("cat best; echo one >&2; echo two >&2; exit 3", "crash: exit code 3: one two\n");
    expect_verdict("seq 100 >&2; exit 3", "crash: exit code 3: 100\n");
    expect_verdict("./absent", "crash: exit code 127: ");
    expect_verdict("kill 0", "crash: signal 15"); /* its own group, without the judge */
}

JUDGING_TEST(hangs_end_at_the_limit) {
    static const char *const HANGS[] = {"sleep 100", "cat best; sleep 100",
                                        "trap \"\" TERM INT; exec >&- 2>&-; sleep 100",
                                        "kill -STOP $$", "yes >&2"};
    for (size_t i = 0; i < sizeof HANGS / sizeof *HANGS; i++) {
        char arguments[128];
        (void)snprintf(arguments, sizeof arguments, "--time-limit 0.1 --run '%s' board", HANGS[i]);
        judge_expect_json(arguments, 1, "{'status': 'failed'}",
                          "{'verdict': 'timeout', 'strength': 0, 'optimum': 3, 'gap': 1.0}");
    }
}

static off_t size_of(const char *path) {
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    return status.st_size;
}

JUDGING_TEST(floods_are_capped) {
    judge_expect("--run yes --keep kept board", 1, "flood: printed more than 16 MiB");
    assert_int_equal(size_of("kept/board.out"), 16 << 20);
    judge_expect("--run 'yes | head -c 5000000 >&2; echo last >&2; cat best' --keep kept board", 0,
                 "optimal on 1 of 1");
    assert_int_equal(size_of("kept/board.log"), 1 << 20);
    shell_expect_success("test $(tail -n 1 kept/board.log) = last; cmp best kept/board.out");
}

JUDGING_TEST(wrong_answers_have_their_reasons) {
    expect_verdict("true", "missing: the answer is empty");
    expect_verdict("cat", "invalid: ");
    expect_verdict("echo 0 1; echo .", "invalid: line 2: ");
    expect_verdict("echo 0 1; echo ..", " at (4, 1)\n");
    expect_verdict("echo 4 1; echo ..", "invalid: ");
    expect_verdict("head -c 100 /dev/zero", "invalid: ");
    expect_verdict("echo answer; cat best", "invalid: line 1: ");
    judge_expect("--lenient --run 'echo answer; cat best' board", 0, "optimal on 1 of 1");
    expect_verdict("sed \"s/$/ \\r/\" best", "  optimal\n");
}

JUDGING_TEST(silence_is_right_only_with_no_beam) {
    const char *right = "{'verdict': 'optimal', 'valid': false, 'optimum': 0, 'gap': 0.0}";
    judge_expect_json("--run true closed", 0, "{'optimal': 1}", right);
    judge_expect_json("--run '\"$EM\"' closed board", 0, "{'optimal': 2}", right);
    judge_expect("--run 'exit 2' closed", 1, "crash");
    judge_expect("--run 'echo 0 1; echo @' closed", 1, "invalid");
    expect_verdict("exit 1", "crash: exit code 1\n");
}

JUDGING_TEST(the_input_is_plain_and_need_not_be_read) {
    file_write("odd", "\xEF\xBB\xBFTitle\r\n1, 2\r\n? ?\r\n1\r\n0 1");
    judge_expect("--run 'cmp - board && cat best' odd", 0, "optimal on 1 of 1");
    judge_expect("--run 'cmp - board && cat best' --repeat 2 - <odd", 0, "runs: 2 optimal");
    /* Larger than a pipe holds. */
    shell_expect_success("row=$(printf %0400d 0 | tr 0 @)\n"
                         "{ echo 400 400; yes $row | head -n 400; echo 0; } >large");
    judge_expect("--run true large", 0, "optimal on 1 of 1");
    judge_expect("--run 'cmp - large' large", 0, "optimal on 1 of 1");
}

JUDGING_TEST(signals_are_as_a_shell_leaves_them) {
    expect_verdict("kill -PIPE $$; cat best", "crash: signal 13");
    expect_verdict("ulimit -c 0; kill -XFSZ $$; cat best", "crash: signal 25");
    expect_verdict("exec grep -E \"^Sig(Blk|Ign):.*[1-9a-f].{0,6}$\" /proc/self/status",
                   "crash: exit code 1\n");
}

/* Each process of the command holds the pipe `alive` open, so its end shows that all have died. */
static int open_alive(void) {
    (void)unlink("alive");
    assert_int_equal(mkfifo("alive", 0600), 0);
    const int alive = open("alive", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    assert_true(alive >= 0);
    return alive;
}

static void await_read(int alive, ssize_t count) {
    char byte;
    for (int naps = 0; read(alive, &byte, 1) != count;)
        nap(&naps);
}

static void expect_all_dead(int alive) {
    await_read(alive, 0);
    (void)close(alive);
}

JUDGING_TEST(children_are_ended_and_not_waited_for) {
    int alive = open_alive();
    expect_verdict("exec 3>alive; sleep 100 & (sleep 100 &); cat best", "  optimal\n");
    expect_all_dead(alive);
    alive = open_alive();
    judge_expect("--time-limit 0.2 --run 'exec 3>alive; sleep 100 | sleep 100' board", 1,
                 "timeout");
    expect_all_dead(alive);
    alive = open_alive();
    judge_expect("--time-limit 0.2 --run 'exec 3>alive; timeout 100 sleep 100; true' board", 1,
                 "timeout");
    expect_all_dead(alive);
    alive = open_alive();
    expect_verdict("exec 3>alive; setsid -f sh -c \"setsid -f sleep 100; touch left; sleep 100\"; "
                   "until [ -f left ]; do sleep 0.01; done; cat best",
                   "  optimal\n");
    expect_all_dead(alive);
}

JUDGING_TEST(the_program_does_not_outlive_the_judge) {
    static const int SIGNALS[] = {SIGINT, SIGTERM, SIGKILL};
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++) {
        const int alive = open_alive();
        Process process = judge_start(
            "--time-limit inf --repeat 3 board --run 'if [ {seed} = 1 ]; then cat best; else "
            "trap \"\" INT TERM; exec 3>alive; sleep 100 & setsid sh -c \"echo >&3; sleep 100\"; "
            "fi'");
        await_read(alive, 1);
        assert_int_equal(kill(process.pid, SIGNALS[i]), 0);
        command_wait(&process);
        assert_int_equal(process.signal, SIGNALS[i]);
        if (SIGNALS[i] != SIGKILL)
            assert_true(strstr(process.out, "optimal on 1 of 1") && strstr(process.out, "stopped"));
        command_free(&process);
        expect_all_dead(alive);
    }
}

/* No search proves the first board within a test. */
JUDGING_TEST(a_hard_board_holds_up_no_other) {
    static const char *const FORMS[] = {"", "--json"};
    for (int json = 0; json < 2; json++) {
        char arguments[256];
        (void)snprintf(arguments, sizeof arguments,
                       "%s --jobs 1 --run 'cat best' boards/patterns/knight-30x30.txt board",
                       FORMS[json]);
        Process process = judge_start(arguments);
        command_await_text(&process, "solving 1 more board");
        assert_int_equal(kill(process.pid, SIGINT), 0);
        command_wait(&process);
        assert_int_equal(process.signal, SIGINT);
        if (json)
            json_decref(
                expect_json(process.out, "{'status':'stopped','runs':2,'optimal':1,'unproved':1}"));
        assert_non_null(
            strstr(process.out, json ? "\"results\": [{\"board\": \"boards/" : "verdict\nboard "));
        assert_true(json || strstr(process.out, "optimal on 1 of 2 boards, 1 invalid"));
        command_free(&process);
    }
}

JUDGING_TEST(open_boards_take_turns_until_the_limit) {
    judge_expect_json("--jobs 1 --solve-time-limit 0.7 --run true boards/patterns/knight-30x30.txt "
                      "board boards/slow/knight.txt",
                      1, "{'runs':3,'unproved':2}", "{'verdict':'missing','optimum':null}");
}

JUDGING_TEST(the_stack_is_a_contests) {
    expect_verdict("[ $(ulimit -s) = unlimited ] || [ $(ulimit -s) -ge 1048576 ] && cat best",
                   "  optimal\n");
    shell_expect_success(
        "ulimit -Hs 20000; \"$EM\" judge board --run '[ $(ulimit -s) = 20000 ] && cat best'");
}

JUDGING_TEST(memory_is_measured_and_limited) {
    /* dd fills a buffer of 200 MiB, and holds it for as long as its output is not read. */
    file_write("fill", "dd if=/dev/zero bs=200M count=1\n");
    Process process =
        judge_start("--json --memory-limit 400 --run 'sh fill >/dev/null; cat best' board");
    command_wait(&process);
    json_t *object = expect_json(process.out, "{'optimal': 1}");
    const json_t *run = json_array_get(json_object_get(object, "results"), 0);
    assert_in_range((int)json_real_value(json_object_get(run, "memory_mb")), 200, 250);
    assert_true(json_real_value(json_object_get(run, "cpu_seconds")) > 0);
    json_decref(object);
    command_free(&process);
    judge_expect("--memory-limit 150 --run 'sh fill >/dev/null; cat best' board", 1, "  memory: ");
    judge_expect("--memory-limit 150 --time-limit inf --run 'setsid sh fill | sleep inf' board", 1,
                 "  memory: ");
}

/* The baseline makes the judge itself far larger than the limit. */
JUDGING_TEST(the_judges_memory_is_not_the_programs) {
    skip_under_sanitizers();
    shell_expect_success("\"$EM\" judge --json --run 'cat best' -o one board\n"
                         "python3 -c \"import json; r = json.load(open('one')); r['runs'] = 30000\n"
                         "r['results'] *= 30000; json.dump(r, open('many', 'w'))\"");
    judge_expect("--memory-limit 8 --baseline many --run 'cat best' board", 0, "optimal on 1 of 1");
}

JUDGING_TEST(threads_fit_in_a_limited_address_space) {
    skip_under_sanitizers();
    file_write("eight.py",
               "from threading import Barrier, Thread\nall = Barrier(9)\n"
               "for _ in range(8): Thread(target=all.wait, daemon=True).start()\nall.wait()\n");
    shell_expect_success(
        "ulimit -v 4000000; \"$EM\" judge --run 'python3 eight.py && cat best' board");
}

JUDGING_TEST(the_command_may_open_its_streams_by_name) {
    expect_verdict("cmp /dev/stdin board && echo note >/dev/stderr && cat best >/dev/stdout",
                   "  optimal\n");
}

JUDGING_TEST(temporary_files_go_to_tmpdir) {
    shell_expect_success(
        "mkdir mine; TMPDIR=$PWD/mine \"$EM\" judge board "
        "--run 'readlink /proc/self/fd/0 | grep -q /mine/ && cat best'; rmdir mine\n"
        "TMPDIR=absent \"$EM\" judge --run true board 2>&1 | grep TMPDIR");
}

JUDGING_TEST(runs_take_turns_unless_there_are_jobs) {
    judge_expect("--repeat 4 --run 'mkdir turn && sleep 0.02 && rmdir turn && cat best' board", 0,
                 "runs: 4 optimal");
    judge_expect_json("--jobs 2 --repeat 2 board --run "
                      "'touch {seed}; until [ -f 1 ] && [ -f 2 ]; do sleep 0.01; done; cat best'",
                      0, "{'optimal': 1}", "{'seed': 1}");
}

JUDGING_TEST(seeds_are_filled_in_and_outputs_kept) {
    judge_expect_json(
        "--repeat 3 --seed 7 --keep kept board --run "
        "'echo {seed}-{seed} >&2; if [ {seed} = 8 ]; then cat weak; else cat best; fi'",
        0, "{'boards': 1, 'runs': 3, 'optimal': 0, 'ever_optimal': 1}",
        "{'seed': 7, 'verdict': 'optimal'}");
    file_expect("kept/board.8.out", "0 1\n|.\n");
    file_expect("kept/board.9.log", "9-9\n");
    judge_expect("--run 'cat weak' --keep kept board", 0, "1 suboptimal");
    judge_expect("--answers kept board", 0, "runs: 2 optimal, 2 suboptimal");
    judge_expect("--run 'cat weak' --keep best board", 2, "best: ");
}

JUDGING_TEST(the_judge_outlives_its_own_file) {
    shell_expect_success("cp \"$EM\" em; ./em judge --repeat 3 --run 'rm -f em; cat best' board");
}
