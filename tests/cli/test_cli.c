/* Command lines, their exit codes and their JSON. */
#include "support/command.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define EXAMPLE " boards/statement/example.txt"
#define ANSWER_26 " boards/statement/strength-26.answer"
#define NO_BEAM " boards/edge/no-beam-wall.txt"

static const struct {
    const char *line;
    int code;
    const char *text;
} LINES[] = {
    {"--version", 0, "exactmirrors "},
    {"--help", 0, "Commands:"},
    {"prove -h", 0, "--target N"},
    {"help check", 0, "--lenient"},
    {EXAMPLE, 0, "optimal: strength 30, bound 30"},
    {"solve --backend sat --encoding=flow" EXAMPLE, 0, "optimal: strength 30"},
    {"--backend ilp solve" EXAMPLE " --threads 2", 0, "optimal: strength 30"},
    {"--seed 18446744073709551615 --time-limit 1e3 --" EXAMPLE, 0, "optimal: strength 30"},
    {"--start" ANSWER_26 EXAMPLE, 0, "optimal: strength 30"},
    {NO_BEAM, 1, "no valid beam"},
    {"prove --target 30" EXAMPLE, 0, "reachable: target 30, strength 30"},
    {"prove --target 31" EXAMPLE, 1, "unreachable: target 31"},
    {"prove --target 2147483647" EXAMPLE, 1, "unreachable"},
    {"prove --target 1" NO_BEAM, 1, "unreachable"},
    {"prove --mission 1 boards/standins/01.txt", 0, "reachable: target 18"},
    {"prove --mission 1" EXAMPLE, 2, "the board is 4x4, but mission 1 is 3x3"},
    {"prove" EXAMPLE, 2, "either --target N or --mission K"},
    {"prove --target 3 --mission 2" EXAMPLE, 2, "not both"},
    {"prove --target 0" EXAMPLE, 2, "from 1 to"},
    {"prove --mission 13" EXAMPLE, 2, "from 1 to 12"},
    {"check" EXAMPLE ANSWER_26, 0, "valid: strength 26\n"},
    /* 7 * (3/5 + 2/5 * (26 - 24) / (29 - 24)) = 5.32 */
    {"check --mission 2" EXAMPLE ANSWER_26, 0, "valid: strength 26, score 5.3\n"},
    {"check --points 10 --alpha 52 --beta 60" EXAMPLE ANSWER_26, 0, "score 3.0\n"},
    {"check --mission 2 --points 7" EXAMPLE ANSWER_26, 2, "not both"},
    {"check --alpha 3" EXAMPLE ANSWER_26, 2, "go together"},
    {"check --points 1 --alpha 3 --beta 3" EXAMPLE ANSWER_26, 2, "less than"},
    {"check --mission 1" EXAMPLE ANSWER_26, 2, "mission 1 is 3x3"},
    {"check" EXAMPLE " blocked", 1, "absorbed by a block at ("},
    {"check" EXAMPLE " garbage", 1, "garbage:1:"},
    {"check" EXAMPLE " huge", 1, "limit of 16 MiB"},
    {"check" EXAMPLE " missing", 2, "missing: cannot open"},
    {"check" EXAMPLE, 2, "a file is missing"},
    {"check - -", 2, "both be standard input"},
    {"--start - -", 2, "both be standard input"},
    {"--start blocked" EXAMPLE, 2, "blocked: not a valid answer"},
    {"--start garbage" EXAMPLE, 2, "garbage:1:"},
    {"", 2, "<stdin>:"},
    {"bad", 2, "bad:2:2: "},
    {"huge", 2, "huge: larger than the limit of 16 MiB"},
    {"/dev/zero", 2, "limit of 16 MiB"},
    {"boards", 2, "boards: cannot read"},
    {"\033[2Jname", 2, "?[2Jname: cannot open"},
    {"-- check", 2, "check: cannot open"},
    {EXAMPLE EXAMPLE, 2, "unexpected"},
    {"slove" EXAMPLE, 2, "did you mean solve?"},
    {"prov --target 3" EXAMPLE, 2, "did you mean prove?"},
    {"--timeout 3", 2, "did you mean --time-limit?"},
    {"-json", 2, "did you mean --json?"},
    {"--target 3", 2, "it is an option of prove, export, decode"},
    {"judge --mission 1", 2, "an option of prove, check, render, export, decode, not of judge"},
    {"scor in out", 2, "unknown command 'scor', and no such file; did you mean check?"},
    {"exporting in out", 2, "did you mean export?"},
    {"jugded in out", 2, "did you mean judge?"},
    {"check" EXAMPLE " word", 1, "word:1:1: expected a line of numbers"},
    {"check" EXAMPLE " lettered", 1, "line 1 has a letter"},
    {"--xyzzy", 2, "unknown option '--xyzzy'"},
    {"--back sat", 2, "did you mean --backend?"},
    {"--ver", 2, "unknown option '--ver'"},
    {"-qx", 2, "unknown option '-qx'"},
    {"-qo", 2, "--output needs a value"},
    {"-o --quiet", 2, "--output needs a value"},
    {"--backend sa", 2, "auto, sat, ilp or sweep"},
    {"--backend sat|ilp", 2, "auto, sat, ilp or sweep"},
    {"--backend=", 2, "auto, sat, ilp or sweep"},
    {"--json=yes", 2, "takes no value"},
    {"--backend", 2, "needs a value"},
    {"--backend lp", 2, "auto, sat, ilp or sweep"},
    {"--output=", 2, "not empty"},
    {"--threads 65", 2, "from 1 to 64"},
    {"--seed -1", 2, "whole number"},
    {"--seed 18446744073709551616", 2, "whole number"},
    {"--time-limit -1", 2, "takes seconds"},
    {"--time-limit nan", 2, "takes seconds"},
    {"--time-limit 5m", 2, "takes seconds"},
};

static const struct {
    const char *line;
    int code;
    const char *keys;
} OBJECTS[] = {
    {"--json --backend ilp" EXAMPLE, 0,
     "{'schema':1,'status':'optimal','strength':30,'bound':30,'gap':0.0,'backend':'ilp',"
     "'encoding':'trail','stopped_by':null}"},
    {"--json single", 0,
     "{'backend':'auto','settled_by':'sweep','entry':[0,1],'rows':['.|'],'strength':3}"},
    {"--json" NO_BEAM, 1,
     "{'status':'infeasible','strength':0,'bound':0,'entry':null,'rows':null}"},
    {"prove --json --target 30" EXAMPLE, 0, "{'status':'reachable','target':30,'strength':30}"},
    {"prove --json --target 31" EXAMPLE, 1, "{'status':'unreachable','target':31,'bound':30}"},
    {"check --json --mission 2" EXAMPLE ANSWER_26, 0, "{'valid':true,'strength':26,'score':5.3}"},
    {"check --json --mission 2" EXAMPLE " blocked", 1,
     "{'valid':false,'strength':0,'score':0.0,'reason':'the beam is absorbed by a block'}"},
    {"check --json" EXAMPLE " garbage", 1,
     "{'valid':false,'strength':0,'file':'garbage','line':1}"},
    {"--json bad", 2, "{'schema':1,'status':'error','file':'bad','line':2,'column':2}"},
    {"--json 거울\"", 2, "{'status':'error','file':'거울\\''}"},
    {"--seed --json", 2, "{'status':'error','message':'--seed needs a value: N'}"},
};

static int write_files(void **state) {
    if (scratch_enter(state) != 0)
        return -1;
    file_write("single", "1 2\n??\n1\n0 1\n");
    file_write("bad", "1 2\n?x\n1\n0 1\n");
    file_write("blocked", "0 3\n/...\n.@..\n.|..\n..\\.\n");
    file_write("garbage", "7 !\n");
    file_write("word", "impossible\n");
    file_write("lettered", "0 x\n/...\n");
    file_write("huge", "");
    return truncate("huge", (16 << 20) + 1);
}

TEST_AFTER(write_files, lines_give_their_exit_codes) {
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++)
        command_expect(LINES[i].line, LINES[i].code, LINES[i].text);
}

static void expect_not_text(const char *bytes, size_t size) {
    FILE *file = fopen("binary", "wb");
    assert_true(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
    command_expect("binary", 2, "binary:1:1: this is not text");
    command_expect("check" EXAMPLE " binary", 1, "binary:1:1: this is not text");
    command_expect("trace --format box binary", 2, "binary:1:1: this is not text");
    command_expect("lattice binary", 2, "binary:1:1: this is not text");
}

TEST_AFTER(write_files, what_is_not_text_is_called_so) {
    static const char gzipped[] = "\x1F\x8B\x08\0\0\0\0\0\0\x03\n\xE4\x02\0";
    static const char answer[] = "0\0 3\n/...\n";
    expect_not_text(gzipped, sizeof gzipped - 1);
    expect_not_text(answer, sizeof answer - 1);
}

TEST_AFTER(write_files, help_lists_only_what_is_taken) {
    const char *const lines[] = {"check --help", "render --help", "export --help"};
    for (int i = 0; i < 3; i++) {
        Process process = command_run((Launch){.line = lines[i]});
        assert_non_null(strstr(process.out, "--output"));
        assert_int_equal(strstr(process.out, "--json") != NULL, i == 0);
        command_free(&process);
    }
}

TEST_AFTER(write_files, json_has_its_keys) {
    for (size_t i = 0; i < sizeof OBJECTS / sizeof *OBJECTS; i++) {
        Process process = command_run((Launch){.line = OBJECTS[i].line});
        json_t *object = expect_json(process.out, OBJECTS[i].keys);
        assert_int_equal(process.code, OBJECTS[i].code);
        if (json_object_get(object, "bound"))
            assert_true(json_is_real(json_object_get(object, "seconds")));
        json_decref(object);
        command_free(&process);
    }
}

TEST_AFTER(write_files, json_stays_utf8_whatever_the_name) {
    skip_on_windows("any bytes in a name");
    json_decref(command_json("--json 거울\xff\xe2\x82", 2, "{'file':'거울\?\?\?'}"));
}

static void expect_only(const char *line, const char *out) {
    Process process = command_run((Launch){.line = line, .input = "1 2\n??\n1\n0 1\n"});
    assert_string_equal(process.out, out);
    assert_string_equal(process.err, "");
    command_free(&process);
}

TEST_AFTER(write_files, standard_output_is_the_answer_alone) {
    expect_only("-q", "0 1\n.|\n");
    expect_only("-qo- -", "0 1\n.|\n");
    expect_only("prove -q --target 3", "0 1\n.|\n");
    expect_only("prove -q --target 4", "");
    expect_only("-q" NO_BEAM, "");
}

TEST_AFTER(write_files, notes_go_to_standard_error) {
    Process process = command_run((Launch){.line = "", .input = "1 2\n₩?\n1\n1 0\n"});
    assert_string_equal(process.out, "1 0\n\\|\n");
    assert_non_null(strstr(process.err, "<stdin>: note: "));
    command_free(&process);
    file_write("typed", "0 7\n/..₩\n.@..\n.|/.\n/.₩/\n");
    command_expect("check" EXAMPLE " typed", 1, "typed:2:4: ");
    command_expect("check --lenient" EXAMPLE " typed", 0, "typed: note: ");
}

/* The presolve leaves this board open, so the backend finds the answer. Its optimum is that of
 * optima.tsv. */
TEST_AFTER(write_files, a_run_repeats_byte_for_byte) {
    const char *const backends[] = {"sat", "ilp", "sweep"};
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        char line[64], settled[32];
        (void)snprintf(line, sizeof line, "--backend %s --seed 7 boards/hard/2.txt", backends[i]);
        (void)snprintf(settled, sizeof settled, "settled by %s", backends[i]);
        Process first = command_run((Launch){.line = line});
        Process second = command_run((Launch){.line = line});
        assert_non_null(strstr(first.err, settled));
        assert_string_equal(first.out, second.out);
        file_write("answer", first.out);
        command_expect("check boards/hard/2.txt answer", 0, "strength 296");
        command_free(&first);
        command_free(&second);
    }
}
