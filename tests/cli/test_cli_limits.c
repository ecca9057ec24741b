/* Runs that are stopped: by time, by memory and by real signals. */
#include "support/command.h"
#include "support/unit.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* No search proves this board within a test. */
#define ENDLESS " boards/slow/knight.txt"
enum { KNOWN_STRENGTH = 15848 }; /* reachable on it, as a separate referee traced */

static int strength_of(const char *answer) {
    Process check = command_run((Launch){.line = "check --json" ENDLESS " -", .input = answer});
    json_t *object = expect_json(check.out, "{'valid':true}");
    const int strength = json_int_at(object, "strength");
    json_decref(object);
    command_free(&check);
    return strength;
}

static void expect_true_bound(const Process *process, const char *keys) {
    json_t *object = expect_json(process->out, keys);
    assert_true(json_int_at(object, "bound") >= KNOWN_STRENGTH);
    assert_true(json_int_at(object, "bound") > json_int_at(object, "strength"));
    json_decref(object);
}

static void stop(Process *process, int number) {
    assert_int_equal(kill(process->pid, number), 0);
    command_wait(process);
    assert_int_equal(process->signal, number);
}

SCRATCH_TEST(the_time_limit_gives_a_true_bound) {
    const char *const lines[] = {"--json --time-limit 0" ENDLESS,
                                 "--json --time-limit 0.3 --backend sat" ENDLESS,
                                 "--json --time-limit 0.3 --backend ilp --encoding flow" ENDLESS,
                                 "prove --json --time-limit 0 --target 16924" ENDLESS};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
        Process process = command_run((Launch){.line = lines[i]});
        assert_int_equal(process.code, 3);
        expect_true_bound(&process, "{'stopped_by':'time'}");
        command_free(&process);
    }
}

SCRATCH_TEST(the_time_limit_covers_reading) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    Process process = command_run((Launch){.line = "--json --time-limit 0.1", .in = ends[0]});
    assert_int_equal(process.code, 3);
    expect_true_bound(&process, "{'status':'unknown','rows':null,'stopped_by':'time'}");
    command_free(&process);
    close(ends[0]);
    close(ends[1]);
}

SCRATCH_TEST(a_signal_writes_the_best_answer) {
    skip_on_windows("POSIX signals");
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    for (int i = 0; i < 3; i++) {
        Process process = command_start((Launch){.line = "-v" ENDLESS});
        command_await_text(&process, "gap"); /* shown once there is a beam */
        assert_int_equal(kill(process.pid, numbers[i]), 0);
        stop(&process, numbers[i]); /* twice, as timeout(1) does */
        char summary[64];
        (void)snprintf(summary, sizeof summary, "feasible: strength %d,", strength_of(process.out));
        assert_non_null(strstr(process.err, summary));
        command_free(&process);
    }
}

SCRATCH_TEST(an_ignored_signal_stays_ignored) {
    skip_on_windows("POSIX signals");
    Process process = command_start((Launch){.line = "-v --json" ENDLESS, .ignored = SIGINT});
    command_await_text(&process, "searching");
    assert_int_equal(kill(process.pid, SIGINT), 0);
    stop(&process, SIGTERM);
    expect_true_bound(&process, "{'stopped_by':'signal'}");
    command_free(&process);
}

SCRATCH_TEST(a_killed_run_leaves_an_answer_to_resume_from) {
    Process process = command_start((Launch){.line = "-o answer" ENDLESS});
    for (int naps = 0; access("answer", F_OK) != 0;)
        nap(&naps);
    stop(&process, SIGKILL);
    command_free(&process);
    char *saved = file_read("answer");
    command_expect("--start answer -o answer --time-limit 0.2" ENDLESS, 3, "time limit");
    char *resumed = file_read("answer");
    assert_true(strength_of(resumed) >= strength_of(saved));
    free(saved);
    free(resumed);
}

/* The spaces make the start as slow to read as that of the largest board. */
SCRATCH_TEST(the_start_outlasts_any_time_limit) {
    file_write("board", "1 2\n??\n1\n0 1\n");
    FILE *start = fopen("start", "w");
    assert_true(start && fprintf(start, "%*s0 1\n|.\n", 15 << 20, "") > 0 && fclose(start) == 0);
    Process process = command_run((Launch){.line = "board --json --start start --time-limit 0"});
    json_t *object = expect_json(process.out, "{'entry':[0,1]}");
    assert_true(json_int_at(object, "strength") >= 1);
    json_decref(object);
    command_free(&process);
}

SCRATCH_TEST(a_large_board_fits_a_modest_memory_limit) {
    skip_under_sanitizers();
    command_expect("boards/300x300/dense.txt --memory-limit 280 --gap 10 -o answer", 3,
                   "within the gap");
}

static void await_screen(int screen, const char *text) {
    char seen[4096] = "";
    size_t size = 0;
    for (int naps = 0; !strstr(seen, text); nap(&naps)) {
        const ssize_t count = read(screen, seen + size, sizeof seen - 1 - size);
        size += count > 0 ? (size_t)count : 0;
    }
}

SCRATCH_TEST(a_terminal_gets_progress_and_usage) {
    skip_on_windows("POSIX signals");
    const int screen = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK);
    assert_true(screen >= 0 && grantpt(screen) == 0 && unlockpt(screen) == 0);
    const char *name = ptsname(screen);
    const int terminal = name ? open(name, O_RDWR | O_NOCTTY) : -1;
    assert_true(terminal > 0);
    Process process = command_start((Launch){.line = ENDLESS, .err = terminal});
    await_screen(screen, "\rsearching: strength ");
    stop(&process, SIGINT);
    await_screen(screen, "(stopped by a signal)");
    command_free(&process);
    process = command_run((Launch){.line = "", .in = terminal});
    assert_int_equal(process.code, 2);
    assert_non_null(strstr(process.err, "Usage: "));
    command_free(&process);
    close(terminal);
    close(screen);
}

SCRATCH_TEST(a_signal_ends_a_write_that_nobody_reads) {
    skip_on_windows("POSIX signals");
    skip_under_sanitizers();
    assert_int_equal(mkfifo("pipe", 0600), 0);
    Process process = command_start((Launch){.line = "-v -o pipe" ENDLESS});
    command_await_text(&process, "searching");
    stop(&process, SIGTERM);
    command_free(&process);
}

SCRATCH_TEST(running_out_of_memory_is_an_outcome) {
    skip_under_sanitizers();
    Process limited = command_run((Launch){.line = "--json --memory-limit 4" ENDLESS});
    assert_int_equal(limited.code, 3);
    expect_true_bound(&limited, "{'stopped_by':'memory'}");
    command_free(&limited);
    skip_on_windows("setrlimit");
    Process exhausted = command_run((Launch){.line = "--json" ENDLESS, .data_limit = 4 << 20});
    assert_int_equal(exhausted.code, 4);
    assert_non_null(strstr(exhausted.err, "out of memory"));
    expect_true_bound(&exhausted, "{'stopped_by':'memory'}");
    command_free(&exhausted);
}

/* With a thread still searching, nothing has been freed by the time the answer is written. */
SCRATCH_TEST(the_answer_is_written_whatever_memory_is_left) {
    skip_on_windows("setrlimit");
    skip_under_sanitizers();
    for (int kibibytes = 6144; kibibytes < 12288; kibibytes += 1024) {
        Process process = command_run((Launch){
            .line = "--json --threads 2 --time-limit 0.2" ENDLESS, .data_limit = kibibytes * 1024});
        assert_in_range(process.code, 3, 4);
        expect_true_bound(&process,
                          process.code == 4 ? "{'stopped_by':'memory'}" : "{'stopped_by':'time'}");
        command_free(&process);
    }
}
