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

TEST_AFTER(write_board, a_file_is_replaced_and_keeps_its_mode) {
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

TEST_AFTER(write_board, links_are_followed) {
    skip_on_windows("symbolic links, which Wine hides");
    assert_int_equal(symlink("second", "first"), 0);
    assert_int_equal(symlink("answer", "second"), 0);
    command_expect("board -o ./first", 0, "optimal");
    file_expect("answer", ANSWER);
    assert_true(S_ISLNK(status_of("first").st_mode) && S_ISLNK(status_of("second").st_mode));
    assert_int_equal(symlink("loop", "loop"), 0);
    command_expect("board -o loop", 2, "loop: cannot write");
}

TEST_AFTER(write_board, inputs_are_not_overwritten) {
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

TEST_AFTER(write_board, a_run_resumes_from_its_own_file) {
    file_write("answer", WEAKER);
    command_expect("board --start answer -o answer", 0, "strength 3");
    file_expect("answer", ANSWER);
}

TEST_AFTER(write_board, without_an_answer_the_file_is_kept) {
    file_write("answer", WEAKER);
    command_expect("boards/edge/no-beam-wall.txt -o answer", 1, "no valid beam");
    command_expect("prove --target 4 board -o answer", 1, "unreachable");
    command_expect("--json missing -o answer", 2, "\"error\"");
    file_expect("answer", WEAKER);
}

TEST_AFTER(write_board, an_unwritable_path_is_refused_before_solving) {
    command_expect("boards/100x100/pillars.txt -o nowhere/answer", 2, "cannot write");
    command_expect("boards/100x100/pillars.txt -o board/answer", 2, "cannot write");
    command_expect("boards/100x100/pillars.txt -o .", 2, "cannot write");
}

TEST_AFTER(write_board, a_pipe_is_written_directly) {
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

TEST_AFTER(write_board, standard_output_by_name_is_appended_to) {
    skip_on_windows("/dev/stdout");
    file_write("log", "before\n");
    const int out = open("log", O_WRONLY | O_APPEND);
    expect_launch((Launch){.line = "board -o /dev/stdout", .out = out}, 0, "optimal");
    close(out);
    file_expect("log", "before\n0 1\n.|\n");
}

TEST_AFTER(write_board, standard_output_is_known_under_another_device_number) {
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

TEST_AFTER(write_board, a_failed_write_is_reported) {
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

TEST_AFTER(write_board, a_failed_write_leaves_no_half_file) {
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

TEST_AFTER(write_board, a_result_that_cannot_be_stored_goes_to_standard_output) {
    skip_on_windows("/dev/full");
    command_expect("board -o /dev/full", 4, ANSWER);
    json_t *error = command_json("board --json -o /dev/full", 4, "{'status':'error'}");
    assert_int_equal(json_int_at(json_object_get(error, "result"), "strength"), 3);
    json_decref(error);
}

TEST_AFTER(write_board, anothers_file_in_a_sticky_folder_is_refused) {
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
