/* `missions`, tables of one's own, and `check` as a judging system's checker. */
#include "support/command.h"
#include "support/unit.h"

#include <stdlib.h>
#include <sys/stat.h>

#define BOARD " boards/statement/example.txt"
#define ANSWER(strength) " boards/statement/strength-" #strength ".answer"

static void copy(const char *from, const char *to) {
    char *text = file_read(from);
    file_write(to, text);
    free(text);
}

static void the_stand_ins_give_full_marks_and_score_the_same(void **state) {
    (void)state;
    command_expect("missions --out a boards/standins", 0, "total 100.0 of 100\n");
    json_decref(command_json("missions --json --answers a boards/standins", 0,
                             "{'total':100.0,'full':100.0}"));
    command_expect("judge --answers a boards/standins", 0, "optimal on 12 of 12");
    assert_int_equal(remove("a/output12.txt"), 0);
    file_write("a/output01.txt", "nonsense\n");
    command_expect("missions --answers a boards/standins", 1,
                   "11.0  no answer\ntotal 84.0 of 100\n");
    file_write("a/answer2.txt", "");
    command_expect("missions --answers a boards/standins", 2, "mission 2 is named twice");
    command_expect("judge --answers a boards/standins", 1, "has the board's number");
}

/* 7.5 * (3/5 + 2/5 * 6/8) is 6.75, and 7.5 * 3/5 * 20/24 is 3.75. */
static void a_table_may_have_tenths(void **state) {
    (void)state;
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

static void what_is_ambiguous_is_refused_by_name(void **state) {
    (void)state;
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
    copy(&BOARD[1], "2021-2.txt");
    copy(&BOARD[1], "2.in");
    command_expect("missions 2021-2.txt", 2, "2021-2.txt: its name has several numbers");
    command_expect("missions" BOARD, 2, "its name has no number");
    command_expect("missions 2.in boards/standins", 2, "mission 2 is named twice");
}

static void testlib_conventions(void **state) {
    (void)state;
    file_write("junk", "points 7\n");
    command_expect("check --protocol testlib" BOARD ANSWER(26) ANSWER(26), 0, "ok strength 26");
    command_expect("check --protocol testlib" BOARD ANSWER(20) ANSWER(26), 1, "wrong answer");
    command_expect("check --protocol testlib" BOARD " junk" ANSWER(26), 2, "wrong output format");
    command_expect("check --protocol testlib" BOARD ANSWER(26) ANSWER(20), 3, "FAIL");
    command_expect("check --protocol testlib" BOARD ANSWER(26) " junk", 3, "FAIL");
    command_expect("check --protocol testlib junk" ANSWER(26) ANSWER(26), 3, "FAIL");
    command_expect("check --protocol testlib --mission 2" BOARD ANSWER(26) " junk report", 7,
                   "points 5.3 strength 26");
    file_expect("report", "5.3 strength 26\n");
}

static void kattis_and_cms_conventions(void **state) {
    (void)state;
    char *answer = file_read(&ANSWER(26)[1]);
    assert_int_equal(mkdir("f", 0777), 0);
    const char *inputs[] = {"junk\n", answer};
    for (int valid = 0; valid < 2; valid++) {
        Process run = command_run(
            (Launch){.line = "check --protocol kattis --mission 2" BOARD ANSWER(20) " f/ flag",
                     .input = inputs[valid]});
        assert_int_equal(run.code, valid ? 42 : 43);
        assert_int_equal(stat("f/score.txt", &(struct stat){0}) == 0, valid);
        command_free(&run);
    }
    file_expect("f/score.txt", "5.3\n");
    file_expect("f/judgemessage.txt", "strength 26\n");
    free(answer);
    command_expect("check --protocol cms --mission 2" BOARD ANSWER(20) ANSWER(26), 0,
                   "0.757142857\n");
    command_expect("check --protocol cms" BOARD ANSWER(26) ANSWER(26), 0, "translate:success");
    command_expect("check --protocol cms" BOARD ANSWER(26) ANSWER(20), 0, "translate:wrong");
    command_expect("check --protocol cms" BOARD ANSWER(20) ANSWER(26), 2, "beats the jury's");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(the_stand_ins_give_full_marks_and_score_the_same),
        IN_SCRATCH(a_table_may_have_tenths), IN_SCRATCH(what_is_ambiguous_is_refused_by_name),
        IN_SCRATCH(testlib_conventions), IN_SCRATCH(kattis_and_cms_conventions)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
