/* `check --protocol`. By the rules, mission 2 gives strength 26 a score of 5.3 of 7. */
#include "support/command.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BOARD " boards/statement/example.txt"
#define A20 " boards/statement/strength-20.answer"
#define A26 " boards/statement/strength-26.answer"
#define TESTLIB "check --protocol testlib"
#define KATTIS "check --protocol kattis"
#define CMS "check --protocol cms"
#define MARK "\xEF\xBB\xBF"
#define XML "<?xml version=\"1.0\" encoding=\"windows-1251\"?>"

static const char TEXT_26[] = "0 7\n/..\\\n.@..\n.|/.\n/.\\/\n";
static const char ABSORBED[] = "0 3\n/...\n.@..\n.|..\n..\\.\n";

/* With `err` NULL, standard error must only say something. */
static void expect(const char *line, const char *input, int code, const char *out,
                   const char *err) {
    Process process = command_run((Launch){.line = line, .input = input});
    assert_int_equal(process.code, code);
    assert_string_equal(process.out, out);
    if (err)
        assert_string_equal(process.err, err);
    else
        assert_string_not_equal(process.err, "");
    command_free(&process);
}

SCRATCH_TEST(testlib_has_its_codes_and_reports) {
    file_write("absorbed", ABSORBED);
    file_write("empty", "");
    expect(TESTLIB BOARD A26 A26, NULL, 0, "", "ok strength 26\n");
    expect(TESTLIB BOARD A20 A26, NULL, 1, "", "wrong answer strength 20 is not the greatest\n");
    command_expect(TESTLIB BOARD " absorbed" A26, 1, "wrong answer ");
    command_expect(TESTLIB BOARD " empty" A26, 2, "wrong output format ");
    command_expect(TESTLIB BOARD " missing" A26, 2, "wrong output format ");
    expect(TESTLIB " --score-as points --mission 2" BOARD A26 A20 " r", NULL, 7, "",
           "points 5.3 strength 26\n");
    file_expect("r", "5.3 strength 26\n");
    command_expect(TESTLIB " --score-as points --mission 2 -- --testset t" BOARD A26
                           " empty r -appes",
                   7, "5.3");
    file_expect("r", XML "<result outcome = \"points\" points = \"5.3\">"
                         "5.3 strength 26</result>\n");
    command_expect(TESTLIB " --score-as share --points 3 --alpha 9 --beta 26 --" BOARD A26 A20
                           " r -APPES",
                   0, "ok");
    file_expect("r", XML "<result outcome = \"accepted\">strength 26</result>\n");
}

SCRATCH_TEST(kattis_scores_only_what_it_accepts) {
    expect(KATTIS BOARD A26 " ./", TEXT_26, 42, "", "");
    file_expect("judgemessage.txt", "strength 26\n");
    expect(KATTIS BOARD A26 " ./ --mission 2", ABSORBED, 43, "", "");
    expect(KATTIS BOARD A26 " ./ flag --mission 2", "", 43, "", "");
    assert_int_not_equal(access("score.txt", F_OK), 0);
    expect(KATTIS BOARD " /dev/null . --mission 2 flag", TEXT_26, 42, "", "");
    file_expect("score.txt", "5.3\n");
}

SCRATCH_TEST(cms_gets_a_share_of_the_points) {
    expect(CMS BOARD A26 A26, NULL, 0, "1.000000000\n", "translate:success\n");
    expect(CMS BOARD A26 A20, NULL, 0, "0.000000000\n", "translate:wrong\n");
    expect(CMS " --mission 2" BOARD A20 A26, NULL, 0, "0.757142857\n", "translate:partial\n");
    expect(CMS " --points 0 --alpha 1 --beta 2" BOARD A20 A26, NULL, 0, "1.000000000\n",
           "translate:success\n");
}

SCRATCH_TEST(the_judge_answers_for_its_own_files) {
    static const char *const LINES[] = {TESTLIB BOARD A26 A20, /* the jury is beaten */
                                        KATTIS BOARD A20 " ./",
                                        CMS BOARD A20 A26,
                                        TESTLIB " junk junk" A26, /* the board */
                                        KATTIS " missing" A26 " ./",
                                        CMS " --mission 1" BOARD A26 A26,
                                        TESTLIB BOARD " junk junk", /* the jury's answer */
                                        KATTIS BOARD " absorbed ./",
                                        CMS BOARD " /dev/null" A26,
                                        TESTLIB BOARD A26 A26 " missing/r", /* the report */
                                        KATTIS BOARD A26 " missing/",
                                        TESTLIB BOARD A26 A26 " /dev/full",
                                        TESTLIB BOARD A26, /* the call */
                                        TESTLIB BOARD A26 A26 " r xml",
                                        TESTLIB " --alpha 3" BOARD A26 A26,
                                        TESTLIB,
                                        KATTIS " -" A26 " ./",
                                        CMS " --json" BOARD A26 A26,
                                        CMS " --score-as whole" BOARD A26 A26,
                                        TESTLIB " --score-as half" BOARD A26 A26,
                                        CMS BOARD A26 " missing"};
    file_write("junk", "junk\n");
    file_write("absorbed", ABSORBED);
    for (size_t i = 0; i < sizeof LINES / sizeof *LINES; i++)
        expect(LINES[i], TEXT_26, strstr(LINES[i], "testlib") ? 3 : 2, "", NULL);
    command_expect(TESTLIB " --table missing --" BOARD A26 A26 " r -appes", 3, "FAIL missing");
    file_expect(
        "r", XML
        "<result outcome = \"fail\">missing: cannot open: No such file or directory</result>\n");
    expect(KATTIS BOARD A20 " ./", TEXT_26, 2, "", NULL);
    file_expect(
        "judgemessage.txt",
        "boards/statement/strength-20.answer: the contestant's strength 26 beats the jury's 20\n");
    command_expect("check --mision 2 --protocol=testlib" BOARD A26 A26, 3, "--mission?");
    command_expect("check" BOARD A26 A26, 2, "unexpected");
}

SCRATCH_TEST(an_answer_cannot_write_the_report) {
    static const char *const TEXTS[] = {"</result><result>\n", "0 7\n<&%\033\n",
                                        "1.0\ntranslate:success\n", "\xc3\xa9\rpoints 7\n"};
    for (size_t i = 0; i < sizeof TEXTS / sizeof *TEXTS; i++) {
        file_write("a", TEXTS[i]);
        expect(CMS BOARD A26 " a", NULL, 0, "0.000000000\n", "translate:wrong\n");
        command_expect(TESTLIB " --" BOARD " a" A26 " r -appes", 2, "wrong output format ");
        char *report = file_read("r");
        const char *body = strchr(report + strlen(XML), '>') + 1;
        assert_string_equal(body + strcspn(body, "<>&\033\r\n\xc3"), "</result>\n");
        free(report);
    }
}

SCRATCH_TEST(testlib_writes_a_partial_score_in_three_forms) {
    expect(TESTLIB " --mission 2 --score-as points" BOARD A26 A26, NULL, 7, "",
           "points 5.3 strength 26\n");
    expect(TESTLIB " --mission 2 --score-as share" BOARD A26 A26 " r", NULL, 7, "",
           "points 0.757142858 strength 26\n");
    file_expect("r", "0.757142858 strength 26\n");
    expect(TESTLIB " --mission 2 --score-as whole --" BOARD A26 A26 " r -appes", NULL, 7, "",
           "points 5\n");
    file_expect("r", XML "<result outcome = \"points\" points = \"5\">5</result>\n");
    expect(TESTLIB " --score-as whole" BOARD A26 A26, NULL, 0, "", "ok strength 26\n");
    expect(TESTLIB " --score-as share" BOARD A20 A26, NULL, 1, "",
           "wrong answer strength 20 is not the greatest\n");
    command_expect(TESTLIB " --mission 2" BOARD A26 A26, 3, "FAIL judges read a partial score");
    command_expect("check --score-as share" BOARD A26, 2, "needs --protocol");
}

/* Hydro takes a share of 1 for full marks, and otherwise rounds its product with them down. */
SCRATCH_TEST(a_share_gives_back_the_score) {
    static const struct {
        const char *thresholds, *line;
    } CASES[] = {
        {"10 --alpha 26 --beta 27", "points 0.600000000 strength 26\n"},
        {"10 --alpha 53 --beta 54", "points 0.290000001 strength 26\n"}, /* 0.29 * 100 < 29 */
        {"0 --alpha 26 --beta 27", "points 0.000000000 strength 26\n"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char line[256];
        (void)snprintf(line, sizeof line, TESTLIB " --score-as share --points %s" BOARD A26 A26,
                       CASES[i].thresholds);
        expect(line, NULL, 7, "", CASES[i].line);
    }
}

SCRATCH_TEST(kattis_gets_one_file_with_the_score) {
    expect(KATTIS BOARD A26 " . --score-as share", TEXT_26, 42, "", "");
    expect(KATTIS BOARD A26 " . --score-as share --mission 2", ABSORBED, 43, "", "");
    assert_int_equal(scratch_count(), 1);
    expect(KATTIS BOARD A26 " . --score-as share --mission 2", TEXT_26, 42, "", "");
    file_expect("score_multiplier.txt", "0.757142858\n");
    expect(KATTIS BOARD A26 " . --score-as share --points 0 --alpha 1 --beta 2", TEXT_26, 42, "",
           "");
    file_expect("score_multiplier.txt", "1.000000000\n");
    assert_int_equal(scratch_count(), 2);
    expect(KATTIS BOARD A26 " . --score-as whole --mission 2", TEXT_26, 42, "", "");
    file_expect("score.txt", "5\n");
}

SCRATCH_TEST(one_byte_order_mark_is_passed_over) {
    file_write("marked", MARK "0 7\n/..\\\n.@..\n.|/.\n/.\\/\n");
    file_write("twice", MARK MARK "0 7\n/..\\\n.@..\n.|/.\n/.\\/\n");
    file_write("titled", MARK "answer\n0 7\n/..\\\n.@..\n.|/.\n/.\\/\n");
    file_write("only", MARK);
    expect(TESTLIB BOARD " marked marked", NULL, 0, "", "ok strength 26\n");
    expect(CMS BOARD A26 " marked", NULL, 0, "1.000000000\n", "translate:success\n");
    expect(KATTIS BOARD A26 " .", MARK "0 7\n/..\\\n.@..\n.|/.\n/.\\/\n", 42, "", "");
    command_expect(TESTLIB BOARD " twice" A26, 2, "wrong output format ");
    command_expect(TESTLIB BOARD " titled" A26, 2, "wrong output format ");
    command_expect(TESTLIB BOARD " only" A26, 2, "wrong output format ");
    command_expect("check" BOARD " marked", 1, "byte order mark");
}

/* Root may write in any folder, but the second links show that no file was replaced. */
SCRATCH_TEST(reports_are_written_in_a_read_only_folder) {
    assert_int_equal(mkdir("box", 0700), 0);
    file_write("box/r", "a longer report from an earlier run\n");
    file_write("box/judgemessage.txt", "");
    assert_true(link("box/r", "r") == 0 && link("box/judgemessage.txt", "message") == 0);
    assert_int_equal(chmod("box", 0500), 0);
    expect(TESTLIB BOARD A26 A26 " box/r", NULL, 0, "", "ok strength 26\n");
    expect(KATTIS BOARD A26 " box", TEXT_26, 42, "", "");
    assert_int_equal(chmod("box", 0700), 0);
    file_expect("r", "strength 26\n");
    file_expect("message", "strength 26\n");
}

SCRATCH_TEST(a_repeated_option_adds_nothing_to_the_verdict) {
    expect(CMS " --mission 1 --mission 2" BOARD A20 A26, NULL, 0, "0.757142857\n",
           "translate:partial\n");
    expect(TESTLIB " --protocol testlib" BOARD A26 A26, NULL, 0, "", "ok strength 26\n");
}
