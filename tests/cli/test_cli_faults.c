/* What every command owes when a write fails, and to the files that it reads. */
#include "support/command.h"
#include "support/unit.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

static const char BOARD[] = "1 2\n??\n1\n0 1\n";
static const char ANSWER[] = "0 1\n.|\n";

static const struct {
    const char *line, *inputs[3];
} COMMANDS[] = {
    {"board", {"board"}},
    {"prove --target 3 board", {"board"}},
    {"explain board", {"board"}},
    {"check board answers/board.answer", {"board", "answers/board.answer"}},
    {"generate", {NULL}},
    {"export --format lp board", {"board"}},
    {"decode --json --format cnf --target 4 board refuted", {"board", "refuted"}},
    {"batch --start answers board", {"board", "answers/board.answer"}},
    {"judge --answers answers --references lines board",
     {"board", "answers/board.answer", "lines"}},
    {"judge --answers answers --references stored board", {"stored/board.result.json"}},
    {"compare report", {"report"}},
    {"compare --json report report", {"report"}},
    {"render board answers/board.answer", {"board", "answers/board.answer"}},
    {"render --format html board", {"board"}},
    {"trace --format box box", {"box"}},
    {"lattice house", {"house"}},
};
enum { COMMAND_COUNT = sizeof COMMANDS / sizeof *COMMANDS };

static int write_inputs(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("board", BOARD);
    file_write("refuted", "s UNSATISFIABLE\n");
    file_write("box", "1 1\n1\n");
    file_write("house", "3 1\n2 1\n");
    expect_script("mkdir answers; exactmirrors batch --out stored board >lines", "");
    file_write("answers/board.answer", ANSWER);
    expect_script("exactmirrors judge --answers answers --json board >report", "");
    return 0;
}

static void expect_with_output(Launch launch, const char *output, int code, const char *text) {
    char line[256];
    (void)snprintf(line, sizeof line, "%s -o %s", launch.line, output);
    launch.line = line;
    Process process = command_run(launch);
    if (process.code != code || !strstr(process.err, text))
        fail_msg("%s gave exit %d and %s", line, process.code, process.err);
    command_free(&process);
}

TEST_AFTER(write_inputs, every_command_reports_a_failed_write) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    close(ends[0]);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        const Launch launch = {.line = COMMANDS[i].line};
        if (!program_is_for_windows())
            expect_with_output(launch, "/dev/full", 4, "cannot write");
        expect_with_output(launch, "nowhere/file", 2, "cannot write");
        expect_with_output((Launch){.line = launch.line, .out = ends[1]}, "-", 4, "cannot write");
    }
    close(ends[1]);
}

TEST_AFTER(write_inputs, no_command_leaves_half_a_file_or_writes_to_a_closed_stream) {
    skip_on_windows("POSIX signals");
    file_write("old", "");
    const int files = scratch_count();
    for (int i = 0; i < COMMAND_COUNT; i++) {
        char script[512];
        (void)snprintf(script, sizeof script,
                       "rm old; exactmirrors %s -o old >/dev/null 2>&1 || :; kept=$(cat old)\n"
                       "(ulimit -f 0; exactmirrors %s -o old >/dev/null 2>&1) || echo $?\n"
                       "test -s old; test \"$kept\" = \"$(cat old)\"\n"
                       "exactmirrors %s >&- || echo $?",
                       COMMANDS[i].line, COMMANDS[i].line, COMMANDS[i].line);
        expect_script(script, "4\n4\n");
        assert_int_equal(scratch_count(), files);
    }
    expect_script("exactmirrors board --certificate proof >/dev/null\n"
                  "(ulimit -f 0; exactmirrors-verify board proof >old 2>&1) || echo $?",
                  "4\n");
}

TEST_AFTER(write_inputs, no_command_overwrites_an_input) {
    for (int i = 0; i < COMMAND_COUNT; i++)
        for (int k = 0; k < 3 && COMMANDS[i].inputs[k]; k++)
            expect_with_output((Launch){.line = COMMANDS[i].line}, COMMANDS[i].inputs[k], 2,
                               "would overwrite");
    file_expect("board", BOARD);
    file_expect("answers/board.answer", ANSWER);
}

TEST_AFTER(write_inputs, an_input_past_its_limit_is_refused) {
    static const struct {
        const char *line;
        int mebibytes, code;
    } cases[] = {{"huge", 16, 2},
                 {"board --start huge", 16, 2},
                 {"check board huge", 16, 1},
                 {"trace --format box huge", 16, 2},
                 {"lattice huge", 64, 2},
                 {"decode --format lp board huge", 256, 1}};
    const int file = open("huge", O_WRONLY | O_CREAT, 0600);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        char cause[32];
        assert_int_equal(ftruncate(file, (off_t)cases[i].mebibytes * 1024 * 1024 + 1), 0);
        (void)snprintf(cause, sizeof cause, "limit of %d MiB", cases[i].mebibytes);
        command_expect(cases[i].line, cases[i].code, cause);
    }
    close(file);
    command_expect("judge --run true --references huge board", 2, "huge:1: the line is longer");
}

TEST_AFTER(write_inputs, references_are_read_as_people_save_them) {
    expect_script(
        "(printf '\\357\\273\\277'; cat lines lines) >marked\n"
        "cat lines lines | tr '\\n' '\\r' >old-mac\n"
        "(printf '\\r\\n\\r\\n'; cut -c-20 lines) >cut; iconv -t UTF-16 lines >wide\n"
        "for saved in marked old-mac wide; do\n"
        "  exactmirrors judge --answers answers --references $saved board 2>&1 >/dev/null\n"
        "done",
        "");
    command_expect("judge --answers answers --references cut board", 2, "cut:3: not a result");
}

TEST_AFTER(write_inputs, an_invalid_start_fails_only_a_board_that_it_alone_names) {
    expect_script("mkdir a b; cp board a; cp board b; echo nonsense >answers/board.out\n"
                  "rm answers/board.answer",
                  "");
    command_expect("batch --start answers a", 2, "answers/board.out:");
    command_expect("batch --start answers a b", 0,
                   "is no valid answer to a/board, or to the other");
}

/* Of the options that the searching commands share, these are the ones that some refuse. */
TEST_AFTER(write_inputs, the_help_lists_no_option_that_is_refused) {
    expect_script("cp boards/standins/01.txt 1.in\n"
                  "for command in solve 'prove --target 3' count missions batch; do\n"
                  "for option in '--gap 1' --stats --verify; do\n"
                  "code=0; exactmirrors $command $option 1.in >/dev/null 2>&1 || code=$?\n"
                  "if exactmirrors $command --help | grep -q -- \"^  ${option% *}\"\n"
                  "then test $code != 2; else test $code = 2; fi; done; done",
                  "");
}

TEST_AFTER(write_inputs, results_name_their_solvers) {
    expect_script(
        "name=$(exactmirrors --version | sed -n 's/^SAT solver: //p'); test -n \"$name\"\n"
        "for command in solve 'prove --target 3' batch; do\n"
        "exactmirrors $command -q --json board | grep -cF \"\\\"sat_solver\\\": \\\"$name\"; done\n"
        "exactmirrors --version | grep -c '^LP solver: GLPK [0-9]'",
        "1\n1\n1\n1\n");
}
