/* `missions`, and tables of one's own. */
#include "support/batching.h"
#include "support/unit.h"

#include <stdlib.h>

#define BOARD " boards/statement/example.txt"
#define ANSWER(strength) " boards/statement/strength-" #strength ".answer"

static void copy(const char *from, const char *to) {
    char *text = file_read(from);
    file_write(to, text);
    free(text);
}

SCRATCH_TEST(the_stand_ins_give_full_marks_and_score_the_same) {
    command_expect("missions --out a boards/standins", 0, "total 100.0 of 100\n");
    json_decref(command_json("missions --json --answers a boards/standins", 0,
                             "{'total':100.0,'full':100.0}"));
    command_expect("judge --answers a boards/standins", 0, "optimal on 12 of 12");
    assert_int_equal(remove("a/output12.txt"), 0);
    file_write("a/output01.txt", "nonsense\n");
    command_expect("missions --answers a boards/standins", 1,
                   "11.0  no answer\ntotal 84.0 of 100\n");
    file_write("a/answer2.txt", "");
    command_expect(
        "missions --answers a boards/standins", 1,
        "passed over: a/answer2.txt is no valid answer to boards/standins/02.txt\ntotal 84.0");
}

/* 7.5 * (3/5 + 2/5 * 6/8) is 6.75, and 7.5 * 3/5 * 20/24 is 3.75. */
SCRATCH_TEST(a_table_may_have_tenths) {
    static const char *const TABLES[] = {
        "mission,points,alpha,beta\n3,7.5,24,32\n",
        ("\xEF\xBB\xBFMy "
         "cup\r\n\r\nBeta;Note;Mission;Alpha;Points\r\n32;\"a;\r\nb\";3;24;7,50\r\n;;;;\r\n"),
        "mission\tpoints\tα\tβ\n03\t\"7,5\"\t24.0\t32\nTotal\t7,5\t\t\n"};
    copy(&BOARD[1], "input3.txt");
    for (size_t i = 0; i < sizeof TABLES / sizeof *TABLES; i++) {
        file_write("t", TABLES[i]);
        command_expect("missions --table t input3.txt", 1,
                       "6.7     7.5  beta unreachable\ntotal 6.7 of 7.5\n");
        command_expect("check --table t" BOARD ANSWER(20), 0, "score 3.7");
        command_expect("render --table t --mission 3" BOARD ANSWER(20), 0, "score 3.7 of 7.5");
    }
    command_expect("check --table t --mission 4" BOARD ANSWER(20), 2, "no mission 4");
}

SCRATCH_TEST(what_is_ambiguous_is_refused_by_name) {
    static const char *const CASES[][2] = {
        {"1,5,9,9\n", "t:2: alpha (9) must be less than beta (9)"},
        {"1,5,8,9\n1,5,8,9\n", "t:3: mission 1 is named twice"},
        {"1,5.25,8,9\n", "at most one decimal"},
        {"1,5,8,\"1,000\"\n", "thousands"},
        {"1,7,5,8,9\n", "more fields than the header"},
        {"1,5,,\n", "alpha must be"}};
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char table[128];
        snprintf(table, sizeof table, "mission,points,alpha,beta\n%s", CASES[i][0]);
        file_write("t", table);
        command_expect("missions --table t boards/standins/01.txt", 2, CASES[i][1]);
    }
    copy(&BOARD[1], "1-2.txt");
    copy(&BOARD[1], "2.in");
    command_expect("missions 1-2.txt", 2, "1-2.txt: its name has the numbers of missions 1 and 2");
    command_expect("missions" BOARD, 2, "its name has no number");
    command_expect("missions 2.in boards/standins", 2, "mission 2 is named twice");
}

/* Missions 1 and 2 have their best answers in `a`. */
static void lay_out_two_missions(void) {
    expect_script(
        "mkdir b; cp boards/standins/01.txt b/input1.txt; cp boards/standins/02.txt b/input2.txt\n"
        "exactmirrors missions --out a b >/dev/null || :",
        "");
}

SCRATCH_TEST(each_of_several_answers_is_judged_and_the_strongest_scored) {
    lay_out_two_missions();
    expect_script("cd a; mv output02.txt 'input2 (1).answer'\n"
                  "exactmirrors -q --max-mirrors 1 -o input2.answer ../b/input2.txt",
                  "");
    command_expect("missions --answers a b", 1,
                   "7.0     7.0  the strongest is a/input2 (1).answer\n");
    command_expect("judge --answers a b", 0, "suboptimal, in a/input2.answer\n");
    expect_batch("--time-limit 0 --start a b/input2.txt", 3, "[{'strength':29}]");
    file_write("a/input2.answer", "an older try\n");
    command_expect("missions --answers a b", 1, "total 12.0 of 100");
    command_expect("judge --answers a b", 1, "runs: 2 optimal, 1 invalid");
    command_expect("batch --start a b", 0, "note: not begun from a/input2.answer");
}

SCRATCH_TEST(what_judge_has_kept_can_be_scored_again) {
    expect_script(
        "exactmirrors judge -q --run exactmirrors --repeat 3 --keep k boards/standins >/dev/null",
        "");
    json_decref(command_json("missions --json --answers k boards/standins", 0,
                             "{'total':100.0,'skipped':[]}"));
    json_decref(command_json("judge --json --answers k boards/standins", 0,
                             "{'boards':12,'runs':36,'optimal':12}"));
}

SCRATCH_TEST(a_size_or_a_date_is_not_a_missions_number) {
    expect_script("mkdir b c; cd boards/standins; cp 10.txt \"$OLDPWD/b/m10_8x16.txt\"\n"
                  "cp 03.txt \"$OLDPWD/b/5x5-3_v2.txt\"; cp 01.txt \"$OLDPWD/c/2021-09-02_1.in\"\n"
                  "cp 02.txt \"$OLDPWD/c/2021-09-02_2.in\"",
                  "");
    command_expect("missions b/m10_8x16.txt", 1, "total 10.0 of 100");
    command_expect("missions --out a b", 1, "total 17.0 of 100");
    command_expect("missions --out a c", 1, "total 12.0 of 100");
    command_expect("missions --answers a b", 1, "total 17.0 of 100");
    command_expect("judge --answers a c", 0, "optimal on 2 of 2");
}

SCRATCH_TEST(every_command_passes_over_a_binary_file_and_names_it) {
    lay_out_two_missions();
    expect_script("printf '\\320\\317\\021\\340?\\0\\0\\1' >b/ehthumbs.db\n"
                  "iconv -t UTF-16 b/input1.txt >wide; mv wide b/input1.txt",
                  "");
    command_expect("missions b", 1, "passed over: b/ehthumbs.db is not a board\ntotal 12.0");
    command_expect("batch b/ehthumbs.db b/input1.txt", 0,
                   "passed over: b/ehthumbs.db is not a board");
    command_expect("batch b", 0, "passed over: b/ehthumbs.db is not a board\n");
    json_decref(command_json(
        "judge --json --answers a b", 0,
        "{'boards':2,'skipped':[{'file':'b/ehthumbs.db','reason':'is not a board'}]}"));
}

SCRATCH_TEST(names_with_several_numbers_are_paired_or_listed) {
    lay_out_two_missions();
    expect_script("cd a; mv output01.txt nypc2021_1.txt; mv output02.txt mission2_v3.txt\n"
                  "cp nypc2021_1.txt final.txt",
                  "");
    json_decref(command_json("missions --json --answers a b", 1,
                             "{'total':12.0,'table':null,'skipped':[{'file':'a/final.txt',"
                             "'reason':'has no board\\u0027s name or number'}]}"));
    command_expect("missions --answers a b", 1, "passed over: a/final.txt has no board's name");
}

SCRATCH_TEST(a_version_is_not_taken_for_a_mission) {
    lay_out_two_missions();
    expect_script("cd a; mkdir 2; mv output02.txt 2/answer_v1.txt; mv output01.txt output1_1.txt\n"
                  "head -n 2 output1_1.txt >output1_2.txt",
                  "");
    command_expect("missions --answers a b", 1, "total 12.0 of 100");
    command_expect("missions --answers a b", 1, "passed over: a/output1_2.txt");
}

SCRATCH_TEST(an_invalid_answer_goes_to_the_board_that_has_none) {
    lay_out_two_missions();
    expect_script("cd a; mv output01.txt team1_1.txt; sed '1s/.*/0 0/' output02.txt >team1_2.txt\n"
                  "rm output02.txt",
                  "");
    command_expect("judge --answers a b", 1,
                   "invalid: the entry is not a hole at (0, 0), in a/team1_2.txt");
}

/* The boards are all alike, so an answer that was tried on another would count there too. */
SCRATCH_TEST(what_many_boards_share_singles_out_none) {
    expect_script(
        "mkdir a b c d; for n in $(seq 3 22); do for file in b/in1_$n b/in2_$n d/m.$n; do\n"
        "cp" BOARD " $file; done; for file in a/out1_$n a/out2_$n c/m.out.$n; do\n"
        "cp" ANSWER(26) " $file; done; done",
        "");
    json_decref(command_json("judge --json --answers c d", 0, "{'boards':20,'runs':20}"));
    json_decref(command_json("judge --json --answers a b", 0, "{'boards':40,'runs':80}"));
}

SCRATCH_TEST(a_closer_name_does_not_hide_a_valid_answer) {
    lay_out_two_missions();
    expect_script("cd a; mv output02.txt input2.answer; echo notes | tee input2.txt >notes1.txt\n"
                  "rm output01.txt; cp ../b/input1.txt ../b/board.c",
                  "");
    command_expect("missions --answers a b", 1, "the strongest is a/input2.answer");
    command_expect("judge --answers a b", 1, ", in a/notes1.txt");
    command_expect("batch --start a b", 0, "note: not begun from a/notes1.txt");
    command_expect("batch b", 0, "b/board.c holds a board, but has the wrong ending");
}

SCRATCH_TEST(boards_and_litter_never_outrank_an_answer) {
    lay_out_two_missions();
    expect_script("cp b/* a; mv a/output01.txt a/01.OUT; for d in a b; do (cd $d\n"
                  "echo '?' | tee solve2.py 2.err Thumbs.db desktop.ini testdata.yaml 1.desc \\\n"
                  "  input1.txt:Zone.Identifier >/dev/null); done; echo junk >b/01.a",
                  "");
    json_decref(command_json("missions --json --answers a b", 1, "{'total':12.0,'skipped':[]}"));
    json_decref(
        command_json("judge --json --answers a a", 0, "{'boards':2,'optimal':2,'skipped':[]}"));
    for (int run = 0; run < 2; run++)
        command_expect("missions --out b b", 1, "total 12.0 of 100");
}

SCRATCH_TEST(the_report_says_what_was_proved_and_verified) {
    lay_out_two_missions();
    command_expect("missions --verify --certificates --out a b", 1, "beta reachable, verified\n");
    expect_script("exactmirrors-verify b/input2.txt a/output02.cert --expect-optimum 29 >/dev/null",
                  "");
    file_write("t", "mission,points,alpha,beta\n0,5,1,2\n");
    expect_script("cp boards/slow/knight.txt 0.in", "");
    expect_script("exactmirrors --gap 50 -q -o a/output00.txt 0.in || :", "");
    command_expect("missions --table t --time-limit 0.05 --out a 0.in", 0,
                   "beta reachable, stopped early with bound ");
    json_t *report = command_json("missions --json --table t --time-limit 0.05 --out a 0.in", 0,
                                  "{'table':'t'}");
    expect_lines(json_incref(json_object_get(report, "missions")),
                 "[{'mission':0,'answer':'a/"
                 "output00.txt','proved':false,'verified':false,'stopped_by':'time'}]");
    json_decref(report);
}
