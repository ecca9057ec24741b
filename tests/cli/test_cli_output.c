/* -o, and writes that fail. */
#include "os/saving.h"
#include "support/command.h"
#include "support/unit.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char BOARD[] = "1 2\n??\n1\n0 1\n";
static const char ANSWER[] = "0 1\n.|\n"; /* the only one of strength 3 */

static const char WEAKER[] = "0 1\n|.\n";

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
int __real_uv_fs_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done);
int __wrap_uv_fs_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done);

/* As on macOS, a path in /dev has another device number than the file that it leads to. */
int __wrap_uv_fs_stat(uv_loop_t *loop, uv_fs_t *request, const char *path, uv_fs_cb done) {
    const int code = __real_uv_fs_stat(loop, request, path, done);
    request->statbuf.st_dev += code == 0 && strncmp(path, "/dev/", 5) == 0;
    return code;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

static int write_board(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("board", BOARD);
    return 0;
}

static struct stat status_of(const char *path) {
    struct stat status;
    assert_int_equal(lstat(path, &status), 0);
    return status;
}

static void expect_launch(Launch launch, int code, const char *text) {
    Process process = command_run(launch);
    assert_int_equal(process.code, code);
    assert_non_null(strstr(process.err, text));
    assert_string_equal(process.out, "");
    command_free(&process);
}

static void a_file_is_replaced_and_keeps_its_mode(void **state) {
    (void)state;
    skip_on_windows("POSIX modes");
    umask(027);
    expect_launch((Launch){.line = "board -o answer"}, 0, "optimal");
    assert_int_equal(status_of("answer").st_mode & 0777U, 0640);
    file_write("answer", WEAKER);
    assert_int_equal(chmod("answer", 0604), 0);
    assert_int_equal(link("answer", "older"), 0);
    command_expect("board -o answer", 0, "optimal");
    file_expect("answer", ANSWER);
    file_expect("older", WEAKER); /* so it was not written in place */
    assert_int_equal(status_of("answer").st_mode & 0777U, 0604);
    assert_int_equal(scratch_count(), 3);
}

static void links_are_followed(void **state) {
    (void)state;
    skip_on_windows("symbolic links, which Wine hides");
    assert_int_equal(symlink("second", "first"), 0);
    assert_int_equal(symlink("answer", "second"), 0);
    command_expect("board -o ./first", 0, "optimal");
    file_expect("answer", ANSWER);
    assert_true(S_ISLNK(status_of("first").st_mode) && S_ISLNK(status_of("second").st_mode));
    assert_int_equal(symlink("loop", "loop"), 0);
    command_expect("board -o loop", 2, "loop: cannot write");
}

static void inputs_are_not_overwritten(void **state) {
    (void)state;
    assert_int_equal(symlink("board", "link"), 0);
    file_write("answer", ANSWER);
    command_expect("board -o ./board", 2, "overwrite a board");
    command_expect("board -o link", 2, "overwrite a board");
    command_expect("check board answer -o answer", 2, "overwrite an answer");
    command_expect("board --json --start answer -o answer", 2, "overwrite an answer");
    file_expect("board", BOARD);
    file_expect("answer", ANSWER);
    skip_on_windows("a file opened outside Wine to be known inside it");
    const int in = open("board", O_RDONLY);
    expect_launch((Launch){.line = "-o board", .in = in}, 2, "overwrite a board");
    close(in);
}

static void a_run_resumes_from_its_own_file(void **state) {
    (void)state;
    file_write("answer", WEAKER);
    command_expect("board --start answer -o answer", 0, "strength 3");
    file_expect("answer", ANSWER);
}

static void without_an_answer_the_file_is_kept(void **state) {
    (void)state;
    file_write("answer", WEAKER);
    command_expect("boards/edge/no-beam-wall.txt -o answer", 1, "no valid beam");
    command_expect("prove --target 4 board -o answer", 1, "unreachable");
    command_expect("--json missing -o answer", 2, "\"error\"");
    file_expect("answer", WEAKER);
}

static void an_unwritable_path_is_refused_before_solving(void **state) {
    (void)state;
    command_expect("boards/100x100/pillars.txt -o nowhere/answer", 2, "cannot write");
    command_expect("boards/100x100/pillars.txt -o board/answer", 2, "cannot write");
    command_expect("boards/100x100/pillars.txt -o .", 2, "cannot write");
}

static void a_pipe_is_written_directly(void **state) {
    (void)state;
    skip_on_windows("a FIFO");
    assert_int_equal(mkfifo("pipe", 0600), 0);
    const int reader = open("pipe", O_RDONLY | O_NONBLOCK);
    command_expect("board -o pipe", 0, "optimal");
    char text[64] = "";
    assert_int_equal(read(reader, text, sizeof text - 1), strlen(ANSWER));
    assert_string_equal(text, ANSWER);
    assert_true(S_ISFIFO(status_of("pipe").st_mode));
    close(reader);
}

static void standard_output_by_name_is_appended_to(void **state) {
    (void)state;
    skip_on_windows("/dev/stdout");
    file_write("log", "before\n");
    const int out = open("log", O_WRONLY | O_APPEND);
    expect_launch((Launch){.line = "board -o /dev/stdout", .out = out}, 0, "optimal");
    close(out);
    file_expect("log", "before\n0 1\n.|\n");
}

static void standard_output_is_known_under_another_device_number(void **state) {
    (void)state;
    Destination target;
    (void)fflush(stdout);
    const int first = dup(STDOUT_FILENO), log = open("log", O_WRONLY | O_CREAT | O_APPEND, 0600);
    assert_int_equal(dup2(log, STDOUT_FILENO), STDOUT_FILENO);
    const bool located = file_locate(&target, "/dev/stdout");
    assert_int_equal(dup2(first, STDOUT_FILENO), STDOUT_FILENO);
    close(first);
    close(log);
    assert_true(located && !target.replaceable && target.stream == STDOUT_FILENO);
}

static void a_failed_write_is_reported(void **state) {
    (void)state;
    const int full = open("/dev/full", O_WRONLY);
    assert_true(full > 0);
    expect_launch((Launch){.line = "board", .out = full}, 4, "<stdout>: cannot write");
    expect_launch((Launch){.line = "--help", .out = full}, 4, "<stdout>: cannot write");
    close(full);
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    expect_launch((Launch){.line = "board", .out = ends[1]}, 4, "<stdout>: cannot write");
    close(ends[1]);
}

static void a_failed_write_leaves_no_half_file(void **state) {
    (void)state;
    skip_on_windows("POSIX signals");
    static const char EARLIER[] = "{\"schema\": 1, \"status\": \"unknown\", \"strength\": 9}\n";
    file_write("answer", EARLIER);
    /* Room for the message, and not for the object. */
    Process process = command_run((Launch){.line = "board --json -o answer", .file_limit = 100});
    assert_int_equal(process.code, 4);
    assert_non_null(strstr(process.err, "answer: cannot write"));
    command_free(&process);
    file_expect("answer", EARLIER);
    assert_int_equal(scratch_count(), 2);
}

static void a_result_that_cannot_be_stored_goes_to_standard_output(void **state) {
    (void)state;
    skip_on_windows("/dev/full");
    command_expect("board -o /dev/full", 4, ANSWER);
    json_t *error = command_json("board --json -o /dev/full", 4, "{'status':'error'}");
    assert_int_equal(json_int_at(json_object_get(error, "result"), "strength"), 3);
    json_decref(error);
}

static void anothers_file_in_a_sticky_folder_is_refused(void **state) {
    (void)state;
    enum { NOBODY = 65534 };
    if (geteuid() != 0) {
        print_message("only root can make a file for another user\n");
        skip();
    }
    file_write("theirs", "");
    file_write("mine", "");
    assert_true(chmod(".", 01777) == 0 && chmod("theirs", 0666) == 0);
    assert_true(chown("mine", NOBODY, NOBODY) == 0 && seteuid(NOBODY) == 0);
    Destination output;
    const bool theirs = file_prepare(&output, "theirs"), mine = file_prepare(&output, "mine");
    assert_int_equal(seteuid(0), 0);
    assert_true(mine && !theirs);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, write_board, scratch_leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_file_is_replaced_and_keeps_its_mode),
        TEST(links_are_followed),
        TEST(inputs_are_not_overwritten),
        TEST(a_run_resumes_from_its_own_file),
        TEST(without_an_answer_the_file_is_kept),
        TEST(an_unwritable_path_is_refused_before_solving),
        TEST(a_pipe_is_written_directly),
        TEST(standard_output_by_name_is_appended_to),
        TEST(standard_output_is_known_under_another_device_number),
        TEST(a_failed_write_is_reported),
        TEST(a_failed_write_leaves_no_half_file),
        TEST(a_result_that_cannot_be_stored_goes_to_standard_output),
        TEST(anothers_file_in_a_sticky_folder_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
