/* --presolve, --stats, --verify, --gap and --fresh, and what a result says of its search. */
#include "exactmirrors.h"
#include "support/batching.h"
#include "support/unit.h"

#include <string.h>

#define EXAMPLE " boards/statement/example.txt" /* optimum 30 */
#define BARE " --presolve off --encoding flow --backend sat"
#define STORED "r/boards/statement/example.txt"

static void expect_result(const char *line, int code, const char *expected) {
    json_decref(command_json(line, code, expected));
}

SCRATCH_TEST(a_result_says_what_settled_it) {
    json_t *result = command_json("--json --stats --backend sat boards/standins/12.txt", 0,
                                  "{'backend':'sat','settled_by':'presolve'}");
    assert_int_equal(json_int_at(json_object_get(result, "stats"), "sat_calls"), 0);
    assert_string_equal(json_string_value(json_object_get(result, "version")), em_version());
    json_decref(result);
    command_expect("--backend sat boards/standins/12.txt", 0, " s, settled by presolve\n");
    command_expect("prove --target 31" BARE EXAMPLE, 1, " s, settled by sat\n");
    expect_result("--json --presolve off --backend ilp" EXAMPLE, 0, "{'settled_by':'ilp'}");
    expect_result("--json --time-limit 0" BARE EXAMPLE, 3, "{'settled_by':null}");
    file_write("a", "1 3\n??|\n1\n0 1\n"); /* the best beam goes straight to the fixed mirror */
    expect_result("--json a", 0, "{'strength':5,'mirrors':0}");
    file_write("a", "1 2\n??\n1\n0 1\n");
    result = command_json("--json a", 0, "{'strength':3,'mirrors':1}");
    assert_true(!json_object_get(result, "stats") && !json_object_get(result, "verified"));
    json_decref(result);
}

/* Checks the trace, and takes out the times. */
static json_t *untimed_stats(const char *line) {
    json_t *result = command_json(line, 0, "{'status':'optimal'}");
    json_t *stats = json_incref(json_object_get(result, "stats"));
    assert_true(json_is_real(json_object_get(json_object_get(stats, "seconds"), "presolve")));
    json_object_del(stats, "seconds");
    const json_t *trace = json_object_get(stats, "trace");
    int strength = 0, bound = INT32_MAX;
    for (size_t i = 0; i < json_array_size(trace); i++) {
        json_t *step = json_array_get(trace, i);
        const int rise = json_int_at(step, "strength") - strength;
        const int fall = bound - json_int_at(step, "bound");
        assert_true(rise >= 0 && fall >= 0 && (rise || fall));
        assert_true(json_is_string(json_object_get(step, "by")));
        assert_int_equal(json_object_del(step, "seconds"), 0);
        strength += rise;
        bound -= fall;
    }
    assert_int_equal(strength, json_int_at(result, "strength"));
    assert_int_equal(bound, strength);
    json_decref(result);
    return stats;
}

SCRATCH_TEST(counters_are_the_backends_own_and_repeat) {
    for (int i = 0; i < 8; i++) {
        const bool sat = i % 2, bare = i / 4;
        char line[256];
        (void)snprintf(line, sizeof line, "--json --stats --backend %s --encoding %s %s",
                       sat ? "sat" : "ilp", i / 2 % 2 ? "flow" : "trail",
                       bare ? "--presolve off" EXAMPLE : "boards/hard/1.txt");
        json_t *first = untimed_stats(line), *second = untimed_stats(line);
        assert_true(json_equal(first, second));
        assert_true(json_int_at(first, "variables") > 0 && json_int_at(first, "constraints") > 0);
        assert_int_equal(json_int_at(first, "sat_calls") > 0, sat);
        assert_int_equal(json_int_at(first, "lp_solves") > 0, !sat);
        json_decref(first);
        json_decref(second);
    }
}

SCRATCH_TEST(a_short_solve_shows_its_work) {
    command_expect("--stats" EXAMPLE, 0, "\nsat_calls  ");
    command_expect("-v" BARE EXAMPLE, 0, "searching: strength 30, bound 30, ");
    command_expect("-v" BARE EXAMPLE, 0, " s, by sat\noptimal: ");
    expect_script("exactmirrors -q -v" EXAMPLE " 2>&1 >/dev/null", "");
}

SCRATCH_TEST(verify_says_so_and_writes_no_file) {
    command_expect("--verify" BARE EXAMPLE, 0, "settled by sat, verified\n");
    expect_result("prove --json --verify --target 30" EXAMPLE, 0, "{'verified':true}");
    expect_result("prove --json --verify --target 31" EXAMPLE, 1, "{'verified':true}");
    expect_result("--json --verify boards/edge/no-beam-wall.txt", 1, "{'verified':true}");
    command_expect("batch --verify" EXAMPLE, 0, "1 optimal, 1 verified");
    assert_int_equal(scratch_count(), 0);
}

SCRATCH_TEST(a_failed_check_is_an_internal_error_that_keeps_the_answer) {
    program_expect(REJECTING_PROGRAM, "--verify -o best" EXAMPLE, 4, "rejected");
    command_expect("check" EXAMPLE " best", 0, "strength 30");
    program_expect(REJECTING_PROGRAM, "batch --verify --out r" EXAMPLE, 4, "rejected");
    command_expect("check" EXAMPLE " " STORED ".answer", 0, "strength 30");
    expect_batch("--out r" EXAMPLE, 0, "[{'status':'optimal','reused':null}]");
}

SCRATCH_TEST(a_gap_stops_the_search) {
    json_t *result = command_json("--json --gap 40% --verify --certificate c" BARE EXAMPLE, 3,
                                  "{'status':'feasible','stopped_by':'gap','verified':true}");
    assert_true(json_real_value(json_object_get(result, "gap")) <= 0.4);
    json_decref(result);
    program_expect(verifier_path(), EXAMPLE " c", 0, "verified");
    expect_result("--json --gap 0" BARE EXAMPLE, 0, "{'strength':30,'stopped_by':null}");
}

SCRATCH_TEST(options_that_clash_are_refused) {
    command_expect("prove --target 3 --gap 1" EXAMPLE, 2, "--gap cannot go with prove");
    command_expect("batch --fresh" EXAMPLE, 2, "--fresh needs --out");
    command_expect("--gap 101" EXAMPLE, 2, "from 0 to 100");
    command_expect("--presolve no" EXAMPLE, 2, "takes on or off");
}

SCRATCH_TEST(batch_resumes_with_a_gap) {
    expect_batch("--out r --gap 40" BARE EXAMPLE, 3, "[{'stopped_by':'gap','reused':null}]");
    expect_batch("--out r --gap 40" EXAMPLE, 3, "[{'stopped_by':'gap','reused':true}]");
    expect_batch("--out r" EXAMPLE, 0, "[{'strength':30,'reused':null}]");
    expect_batch("--out r --gap 40" EXAMPLE, 0, "[{'stopped_by':null,'reused':true}]");
}

SCRATCH_TEST(batch_verifies_what_it_reuses) {
    expect_batch("--out r --verify --stats" EXAMPLE, 0, "[{'verified':true}]");
    expect_batch("--out r" EXAMPLE, 0, "[{'verified':null,'stats':null,'reused':true}]");
    expect_script("test ! -e " STORED ".cert", "");
    expect_batch("--out r --verify" EXAMPLE, 0, "[{'verified':true,'reused':null}]");
    expect_batch("--out r --certificates" EXAMPLE, 0, "[{'verified':null,'reused':null}]");
    expect_batch("--out r --verify" EXAMPLE, 0, "[{'verified':true,'reused':true}]");
}

SCRATCH_TEST(a_fresh_run_takes_nothing_and_loses_nothing) {
    expect_batch("--out r --certificates --backend ilp" EXAMPLE, 0, "[{'backend':'ilp'}]");
    expect_batch("--out r --fresh --time-limit 0" BARE EXAMPLE, 3, "[{'strength':0}]");
    expect_batch("--out r" EXAMPLE, 0, "[{'backend':'ilp','strength':30,'reused':true}]");
    expect_batch("--out r --fresh" BARE EXAMPLE, 0, "[{'settled_by':'sat','reused':null}]");
    expect_batch("--out r --certificates" EXAMPLE, 0, "[{'backend':'sat','reused':true}]");
}
