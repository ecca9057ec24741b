/* `judge`: references, gaps, pairing by name, and what it prints. */
#include "support/judging.h"
#include "support/oracle.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

/* Makes `board` too wide for the sweep, so that a stored bound has to be believed. */
static void widen_the_board(void) {
    shell_expect_success("rest=$(printf %018d 0); rows() { yes 00$rest | head -n $1; }\n"
                         "{ echo 20 20; rows 20 | tr 0 '?'; echo 1; echo 0 1; } >board\n"
                         "{ echo 0 1; { echo \"0|$rest\"; rows 19; } | tr 0 .; } >best\n"
                         "{ echo 0 1; { echo \"|0$rest\"; rows 19; } | tr 0 .; } >weak");
}

/* Writes `references`: the result for `board`, with the beam `weak` and this bound. */
static void forge_reference(const char *status, int bound) {
    char script[512];
    (void)snprintf(script, sizeof script,
                   "print=$(\"$EM\" batch -q --time-limit 0 board | grep -o '\"fingerprint.*')\n"
                   "rows=$(sed '1d; s/.*/\"&\"/' weak | paste -sd,)\n"
                   "echo '{\"schema\": 1, \"status\": \"%s\", \"strength\": 1, \"bound\": %d,' "
                   "'\"entry\": [0, 1], \"rows\":' \"[$rows], $print\" >references",
                   status, bound);
    shell_expect_success(script);
}

JUDGING_TEST(a_stored_bound_is_proved_again_or_called_believed) {
    forge_reference("optimal", 1);
    judge_expect("-q --run 'cat weak' --references references board", 0,
                 "board: the stored bound of 1 is false, and is not used: the optimum is 3");
    judge_expect_json("--run 'cat weak' --references references board", 0, "{'believed': 0}",
                      "{'verdict': 'suboptimal', 'optimum': 3}");
    widen_the_board();
    forge_reference("optimal", 1);
    judge_expect_json("--run 'cat weak' --references references board", 0, "{'believed': 1}",
                      "{'verdict': 'optimal', 'believed': true}");
    judge_expect("--run 'cat weak' --references references board", 0,
                 "believed, and not proved again: the stored bound of 1 board");
    shell_expect_success("mkdir r; cp references r/old.result.json");
    command_expect("batch --out r board", 0, "1 with a stored bound that was believed");
    json_decref(command_json("batch --out r board", 0, "{'reused': true, 'believed': true}"));
}

JUDGING_TEST(gaps_are_held_to_the_maximum) {
    file_write("five", "1 3\n???\n1\n0 1\n"); /* strength 5; the answer has 3 */
    file_write("three", "0 1\n.|.\n");
    judge_expect_json("--run 'cat three' --max-gap 40 five", 0,
                      "{'schema': 1, 'status': 'passed', 'mean_gap': 0.4, 'beyond_max_gap': 0}",
                      "{'board': 'five', 'verdict': 'suboptimal', 'valid': true, 'strength': 3,"
                      " 'optimum': 5, 'proved': true, 'gap': 0.4}");
    judge_expect("--run 'cat three' --max-gap 39.9% five", 1, "suboptimal, beyond --max-gap");
    judge_expect("--run 'cat best' --max-gap 0 board", 0, "optimal on 1 of 1");
}

JUDGING_TEST(an_unproved_reference_is_shown_as_such) {
    widen_the_board();
    forge_reference("feasible", 4);
    judge_expect_json("--run 'cat weak' --references references board", 0,
                      "{'optimal': 0, 'unproved': 1}",
                      "{'verdict': 'unproved', 'proved': false, 'optimum': null, 'best': 1,"
                      " 'bound': 4, 'gap': 0.75}");
    judge_expect("--run 'cat best' --references references board", 0, "1..4  <=25.00%");
    judge_expect("--run 'cat best' --references references --max-gap 25 board", 0, "not proved");
    judge_expect("--run 'cat best' --references references --max-gap 24 board", 3,
                 "perhaps beyond");
    forge_reference("feasible", 3);
    judge_expect_json("--run 'cat best' --references references board", 0, "{'unproved': 0}",
                      "{'verdict': 'optimal', 'optimum': 3}");
    judge_expect_json("--run true --solve-time-limit 0 boards/statement/example.txt", 1,
                      "{'unproved': 1}", "{'verdict': 'missing', 'optimum': null}");
}

JUDGING_TEST(an_answer_above_a_proof_is_our_fault) {
    widen_the_board();
    forge_reference("optimal", 1);
    judge_expect("-q --run 'cat best' --references references board", 4,
                 "FAULT IN EXACTMIRRORS: a valid answer has strength 3, above the proved optimum");
    judge_expect_json("--run 'cat best' --references references board", 4, "{'status': 'error'}",
                      "{'verdict': 'fault', 'valid': true, 'strength': 3, 'gap': null}");
    forge_reference("feasible", 2);
    judge_expect("--run 'cat best' --references references board", 4, "ABOVE THE PROVED BOUND");
}

JUDGING_TEST(references_follow_the_board_and_not_its_name) {
    shell_expect_success("\"$EM\" batch --out folder board closed >lines; mv board moved\n"
                         "printf '1 2\\n?@\\n1\\n0 1\\n' >board");
    judge_expect("--run exactmirrors --references folder moved closed board", 0,
                 "no reference for 1 of 3 boards");
    judge_expect_json("--run exactmirrors --references - board moved closed <lines", 0,
                      "{'optimal': 3}", "{'optimum': 1}");
    judge_expect("--run true --references best board", 2, "best:1: not a result");
}

JUDGING_TEST(strengths_and_optima_are_the_oracles) {
    enum { COUNT = 40 };
    int optima[COUNT];
    shell_expect_success("mkdir small answers");
    for (int i = 0; i < COUNT; i++) {
        const OracleBoard board = oracle_small_board((uint64_t)i);
        OracleAnswer answer;
        char path[32];
        optima[i] = oracle_optimum(&board, &answer);
        (void)snprintf(path, sizeof path, "small/%02d.txt", i);
        file_write(path, oracle_board_text(&board).text);
        (void)snprintf(path, sizeof path, "answers/%02d.out", i);
        if (optima[i])
            file_write(path, oracle_answer_text(&board, &answer).text);
    }
    Process process = command_run((Launch){.line = "judge --answers answers --json small"});
    json_t *object = expect_json(process.out, "{'boards': 40, 'optimal': 40, 'worst': []}");
    for (int i = 0; i < COUNT; i++) {
        const json_t *result = json_array_get(json_object_get(object, "results"), (size_t)i);
        assert_int_equal(json_int_at(result, "strength"), optima[i]);
        assert_int_equal(json_int_at(result, "optimum"), optima[i]);
    }
    json_decref(object);
    command_free(&process);
}

JUDGING_TEST(answers_are_paired_by_name) {
    shell_expect_success("mkdir a b answers answers/b; cp board a/x.txt; cp board b/x.txt\n"
                         "cp best answers/x.txt; \"$EM\" batch --out solved a b");
    judge_expect("--answers answers a", 0, "optimal on 1 of 1");
    judge_expect("--answers answers a b", 0, "optimal on 2 of 2");
    judge_expect("--answers solved a b", 0, "optimal on 2 of 2");
    judge_expect("--answers a a", 1, "missing: no answer of that name");
    shell_expect_success("cp weak answers/b/x.ans; cp weak a/x.out");
    judge_expect("--answers answers b", 0, "1 suboptimal");
    judge_expect("--answers a a", 0, "0 of 1 board, 1 suboptimal");
}

JUDGING_TEST(names_stay_text_and_columns_aligned) {
    skip_on_windows("any bytes in a name");
    shell_expect_success(
        "mkdir '판 들' \"it's\"\n"
        "for name in '거울' \"\\\"\\$(touch x)'\" \"$(printf 'a\\033[m\\n\\377b')\"\n"
        "do cp board \"판 들/$name\"; cp best \"it's/$name\"; done\n"
        "cp weak \"it's/거울\"");
    judge_expect("--answers \"it's\" '판 들' -o table", 0, "");
    file_expect("table", "board               strength  optimum       gap  verdict\n"
                         "판 들/\"$(touch x)'         3        3     0.00%  optimal\n"
                         "판 들/a?[m??b              3        3     0.00%  optimal\n"
                         "판 들/거울                 1        3    66.67%  suboptimal\n"
                         "\nworst:\n"
                         "판 들/거울                 1        3    66.67%  suboptimal\n"
                         "\noptimal on 2 of 3 boards, 1 suboptimal\n"
                         "mean gap 22.22%\n"
                         "\nto see where the worst valid answer loses:\n"
                         "exactmirrors render '판 들/거울' 'it'\\''s/거울' --against optimum\n");
    judge_expect("--run \"cat \\\"it's/거울\\\"\" --keep '보관 함' '판 들'", 0, "3 suboptimal");
    file_expect("보관 함/판 들/\"$(touch x)'.out", "0 1\n|.\n");
    shell_expect_success("test ! -e x");
    judge_expect_json("--run 'cat best' '판 들/거울'", 0, "{}", "{'board': '판 들/거울'}");
    judge_expect("--run 'printf \"a\\033b\\302\\233c\\342\\200\\256d\" >&2; exit 5' board", 1,
                 "exit code 5: a?b?c?d\n");
}

/* The first name is 거울 with its letters composed, and the second with them apart. The third is
 * the same word in CP949. */
JUDGING_TEST(korean_names_pair_in_any_form_or_say_why_not) {
    shell_expect_success(
        "mkdir b a; cp board b/\uac70\uc6b8.txt; cp best a/\u1100\u1165\u110b\u116e\u11af.out");
    judge_expect("--answers a b", 0, "optimal on 1 of 1");
    skip_on_windows("any bytes in a name");
    shell_expect_success("mv b/*.txt 'b/\xb0\xc5\xbf\xef.txt'");
    judge_expect("--answers a b", 1, "the board's name is not in UTF-8");
    shell_expect_success(
        "exactmirrors() { \"$EM\" \"$@\"; }; cp weak 'a/\xb0\xc5\xbf\xef.out'\n"
        "exactmirrors judge --answers a b >table; eval \"$(tail -n 1 table)\" >drawn\n"
        "exactmirrors render board weak --against optimum | cmp - drawn");
}

JUDGING_TEST(the_worst_boards_come_widest_gap_first) {
    /* A row of n free cells has the optimum 2n - 1, and each answer has 1. */
    shell_expect_success("mkdir rows answers\n"
                         "for n in 1 2 3 4 5; do row=$(printf %0${n}d 0)\n"
                         "printf '1 %d\\n%s\\n1\\n0 1\\n' $n $row | sed '2s/0/?/g' >rows/$n\n"
                         "printf '0 1\\n%s\\n' $row | sed '2s/0/|/g' >answers/$n; done\n"
                         "rm answers/2");
    judge_expect("--answers answers rows", 1,
                 "worst:\n"
                 "rows/2         0        3   100.00%  missing: no answer of that name in answers\n"
                 "rows/5         1        9    88.89%  suboptimal\n"
                 "rows/4         1        7    85.71%  suboptimal\n\n"
                 "optimal on 1 of 5 boards, 3 suboptimal, 1 missing\n");
}

JUDGING_TEST(a_bad_board_costs_only_itself) {
    file_write("bad", "1 2\n?x\n");
    judge_expect_json("--run 'cat best' bad absent board", 2,
                      "{'status': 'error', 'boards': 3, 'optimal': 1, 'mean_gap': 0.0}",
                      "{'verdict': 'error', 'gap': null, 'seconds': null}");
    judge_expect("--run 'cat best' bad", 2, "error: bad:2:2: ");
}

JUDGING_TEST(groups_are_by_size_and_by_folder) {
    shell_expect_success("mkdir a b; cp board a/x; cp board b/x; cp closed b/y\n"
                         "mkdir -p out/a out/b; cp weak out/a/x; cp weak out/b/x");
    judge_expect("--answers out b a", 0,
                 "\nsize  boards  optimal  mean gap\n"
                 "1x1        1        1     0.00%\n"
                 "1x2        2        0    66.67%\n"
                 "\nfolder  boards  optimal  mean gap\n"
                 "a            1        0    66.67%\n"
                 "b            2        1    33.33%\n");
    judge_expect_json(
        "--run 'cat best' a", 0,
        "{'groups': [{'by': 'size', 'name': '1x2', 'boards': 1, 'optimal': 1, 'mean_gap': 0.0},"
        " {'by': 'folder', 'name': 'a', 'boards': 1, 'optimal': 1, 'mean_gap': 0.0}]}",
        "{}");
}

JUDGING_TEST(the_mean_gap_is_held_to_its_maximum) {
    file_write("five", "1 3\n???\n1\n0 1\n");
    file_write("three", "0 1\n.|.\n");
    judge_expect("--run 'cat three' --repeat 3 --max-mean-gap 40 five", 0, "mean gap 40.00%");
    judge_expect("--run 'cat three' --max-mean-gap 39.9 five", 1, "is beyond --max-mean-gap");
    judge_expect("--run 'cat three' --max-mean-gap 0 five --json -o report", 1, "mean gap 40.00%");
    judge_expect("--run 'cat three' --max-gap 0 five -o table", 1, "beyond --max-gap 0%: 1");
    widen_the_board();
    forge_reference("feasible", 4);
    judge_expect("--run 'cat best' --references references --max-mean-gap 24 board", 3,
                 "perhaps beyond --max-mean-gap");
}

JUDGING_TEST(versions_are_compared_board_by_board) {
    shell_expect_success(
        "mkdir b old new; for n in 1 2 3; do cp best old/$n; cp best new/$n; done\n"
        "cp board b/1; sed '3s/.*/2 1 0/' board >b/2; sed '3s/.*/2 1 2/' board >b/3\n"
        "cp weak old/1; cp weak new/3; \"$EM\" judge --answers old --json -o v1 b");
    judge_expect_json("--answers new --baseline v1 b", 0,
                      "{'wins': 1, 'ties': 1, 'losses': 1, 'not_compared': 0,"
                      " 'worse': [{'board': 'b/3', 'baseline': 3.0, 'strength': 1.0}]}",
                      "{}");
    judge_expect("--answers new --baseline v1 --no-regression b", 1, "b/3           1  was 3\n");
    judge_expect("--answers old --baseline - --no-regression b <v1", 0, "0 wins, 3 ties, 0 losses");
    shell_expect_success("iconv -t UTF-16 v1 >wide; mv b moved; cp best 1; cp weak 2\n"
                         "\"$EM\" judge --run 'cat best' --json -o v2 board");
    judge_expect("--run 'cat best' --baseline wide moved", 0, "on 3 of 3 different boards");
    judge_expect_json("--repeat 2 --run 'cat {seed}' --baseline v2 board", 0,
                      "{'worse': [{'board': 'board', 'baseline': 3.0, 'strength': 2.0}]}", "{}");
    judge_expect("--run true --no-regression board", 2, "needs --baseline");
    judge_expect("--run true --baseline v2 --json -o v2 board", 2, "overwrite the baseline");
}

JUDGING_TEST(stored_reports_serve_as_baselines) {
    shell_expect_success("cp boards/statement/example.txt board; cp closed dark");
    judge_expect_json("--run exactmirrors --no-regression --baseline '" TESTS_DIR
                      "/stored/judge-1.json' board dark",
                      0, "{'wins': 2, 'losses': 0}", "{}");
    judge_expect_json("--run true --baseline '" TESTS_DIR "/stored/judge-1.json' board", 1,
                      "{'worse': [{'board': 'board', 'baseline': 26.0, 'strength': 0.0}]}", "{}");
    judge_expect_json("--run true --baseline '" TESTS_DIR "/stored/judge-1.1.json' ./board", 1,
                      "{'worse': [{'board': './board', 'baseline': 30.0, 'strength': 0.0}]}", "{}");
    shell_expect_success("cp closed board");
    judge_expect("--run true --baseline '" TESTS_DIR "/stored/judge-1.json' board", 2,
                 "of other boards");
}

JUDGING_TEST(a_wrong_baseline_never_passes_in_silence) {
    static const char *const DAMAGE[][2] = {
        {"head -c 500", "not a whole report"},
        {"head -c 0", "not a whole report"},
        {"sed p", "not a whole report"},
        {"sed s/results/x/", "not a report"},
        {"sed 's/schema\": 1/schema\": 2/'", "later release"},
        {"sed 's/runs\": 1/runs\": 2/'", "\"runs\" is not"},
        {"sed s/strength/x/", "\"strength\" of result 1"},
        {"sed 's/strength\": 3/strength\": 4/'", "\"strength\" of result 1"},
        {"sed 's/\"optimal\",/7,/'", "\"verdict\" of result 1"}};
    shell_expect_success("\"$EM\" judge --run 'cat best' --json -o one board\n"
                         "\"$EM\" judge --run exactmirrors --json -o two board closed");
    for (size_t i = 0; i < sizeof DAMAGE / sizeof *DAMAGE; i++) {
        char script[128];
        (void)snprintf(script, sizeof script, "%s one >damaged", DAMAGE[i][0]);
        shell_expect_success(script);
        judge_expect("--run 'cat best' --baseline damaged board", 2, DAMAGE[i][1]);
    }
    judge_expect("-q --run exactmirrors --baseline one board closed", 0, "no baseline for 1 of 2");
    judge_expect("-q --run exactmirrors --baseline two board", 0, "1 of its 2 boards left out");
    file_write("board", "1 2\n??\n1\n4 1\n"); /* the same name and optimum */
    judge_expect("--run exactmirrors --baseline one board", 2, "of other boards");
}

JUDGING_TEST(the_drawing_command_runs_as_printed) {
    skip_on_windows("a POSIX shell");
    shell_expect_success(
        "exactmirrors() { \"$EM\" \"$@\"; }; name=\"-it's \\$(touch x)\"; cp board \"./$name\"\n"
        "exactmirrors render board weak --against optimum >expected\n"
        "for how in '' '--keep kept' '--keep kept --repeat 2'; do\n"
        "exactmirrors judge --run 'cat weak' $how -- \"$name\" >table\n"
        "eval \"$(tail -n 1 table)\" >drawn; cmp drawn expected; done; test ! -e x");
}

JUDGING_TEST(references_may_hold_whole_reals) {
    shell_expect_success("\"$EM\" batch board >lines\n"
                         "sed -E 's/(strength|bound)\": 3/&.0/g' lines >reals\n"
                         "sed 's/strength\": 3/strength\": \"3\"/' lines >words\n"
                         "sed 's/bound\": 3/&.5/' lines >halves");
    judge_expect_json("--run 'cat weak' --references reals --solve-time-limit 0 board 2>notes", 0,
                      "{}", "{'optimum': 3}");
    file_expect("notes", "");
    judge_expect("--run true --references words board", 2, "\"strength\" must be a whole number\n");
    judge_expect("--run true --references halves board", 2, "\"bound\" must be a whole number\n");
}

JUDGING_TEST(likely_slips_get_a_note) {
    judge_expect("--run false --run 'cat best' board", 0, "note: --run is given more than once");
    judge_expect("--run 'cat best' --repeat 3 board", 0, "note: the command has no {seed}");
}

JUDGING_TEST(bad_usage_is_refused) {
    shell_expect_success("mkdir empty");
    judge_expect("board", 2, "either --run");
    judge_expect("--run true --answers empty board", 2, "either --run");
    judge_expect("--answers best board", 2, "not a folder");
    judge_expect("--answers empty --repeat 2 board", 2, "--repeat goes with --run");
    judge_expect("--answers empty --time-limit 2 board", 2, "--solve-time-limit");
    judge_expect("--run true --max-gap nan board", 2, "takes a percentage");
    judge_expect("--answers empty --memory-limit 2 board", 2, "--memory-limit goes with --run");
    judge_expect("--run true empty", 2, "no boards found");
    judge_expect("--run true board -o board", 2, "overwrite a board");
    judge_expect("--run true board >/dev/full", 4, "cannot write");
}
