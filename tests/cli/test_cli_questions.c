/* Restrictions, --top, --fewest-mirrors and `count`, with the statement's values. */
#include "support/command.h"
#include "support/unit.h"

#include <string.h>

#define EXAMPLE " boards/statement/example.txt"

SCRATCH_TEST(restrictions_are_obeyed_and_named) {
    command_expect("--entry 0,7" EXAMPLE, 0, "optimal: entry 0,7, strength 26, bound 26");
    command_expect("--entry (5,8) --backend ilp" EXAMPLE, 0, "strength 30");
    command_expect("--exit mirror --backend sat" EXAMPLE, 0, "strength 29");
    command_expect("prove --target 10 --max-mirrors 1" EXAMPLE, 1, "unreachable");
    json_decref(command_json("--json --exit 0,7 --max-mirrors 6" EXAMPLE, 0,
                             "{'strength':26,'restrictions':{'exit':[0,7],'max_mirrors':6}}"));
    json_decref(command_json("--json --fewest-mirrors" EXAMPLE, 0, "{'strength':30,'mirrors':3}"));
}

SCRATCH_TEST(the_top_beams_come_in_order) {
    json_t *result = command_json("--json --top 3" EXAMPLE, 0, "{'status':'optimal'}");
    const json_t *answers = json_object_get(result, "answers");
    assert_int_equal(json_array_size(answers), 3);
    assert_int_equal(json_int_at(json_array_get(answers, 1), "strength"), 30);
    assert_int_equal(json_int_at(json_array_get(answers, 2), "strength"), 29);
    json_decref(result);
    file_write("a", "1 2\n??\n1\n0 1\n");
    command_expect("--top 5 a", 0, "0 1\n.|\n\n0 1\n|.\n");
    command_expect("--top 5 --time-limit 0" EXAMPLE, 3, "stopped by the time limit");
}

SCRATCH_TEST(beams_are_counted) {
    command_expect("count" EXAMPLE, 0, "2 optimal beams of strength 30\n");
    file_write("a", "1 2\n??\n1\n0 1\n");
    json_decref(command_json("count --json --at-least 1 a", 0,
                             "{'strength':3,'beams':'1','unique':true,'by_strength':"
                             "[{'strength':3,'beams':'1'},{'strength':1,'beams':'1'}]}"));
    json_decref(command_json("count --json boards/edge/no-beam-wall.txt", 1,
                             "{'beams':'0','unique':false}"));
    json_decref(command_json("count --json --time-limit 0" EXAMPLE, 3, "{'beams':null}"));
    command_expect("count boards/50x50/open.txt", 2, "its width is 51");
}

SCRATCH_TEST(what_cannot_be_asked_is_refused) {
    command_expect("--entry 1,1" EXAMPLE, 2, "the entry (1, 1) is not one of the board's holes");
    command_expect("--entry 5" EXAMPLE, 2, "--entry takes a hole as X,Y");
    command_expect("--entry 5,8,1" EXAMPLE, 2, "--entry takes a hole as X,Y");
    command_expect("--exit wall" EXAMPLE, 2, "--exit takes hole, mirror or a hole as X,Y");
    command_expect("--entry 0,7 --verify" EXAMPLE, 2, "cannot state a restriction");
    command_expect("--top 2 --certificate c" EXAMPLE, 2, "cannot state a restriction");
    command_expect("--top 2 --gap 1" EXAMPLE, 2, "and so no gap");
    command_expect("count --backend sat" EXAMPLE, 2, "only the sweep can count");
    command_expect("--max-mirrors 0 --start boards/statement/strength-26.answer" EXAMPLE, 2,
                   "does not obey");
    assert_int_equal(scratch_count(), 0);
}

SCRATCH_TEST(an_unreachable_target_shows_no_beam) {
    Process proof =
        command_run((Launch){.line = "prove --target 397 --show boards/standins/12.txt"});
    Process empty = command_run((Launch){.line = "render boards/standins/12.txt"});
    assert_non_null(strstr(proof.err, "unreachable: target 397, bound 396, "));
    assert_non_null(strstr(proof.err, empty.out));
    command_free(&proof);
    command_free(&empty);
}

SCRATCH_TEST(auto_goes_on_when_the_sweep_has_no_memory) {
    skip_on_windows("a refusal of memory, which Wine never gives");
    skip_under_sanitizers();
    command_expect("generate --family open --size 14x30 --seed 1 -o a", 0, "");
    Process run = command_run(
        (Launch){.line = "--json --stats --max-mirrors 1 --memory-limit 40 --time-limit 5 a"});
    json_t *result = expect_json(run.out, "{'mirrors':1}");
    assert_true(json_int_at(json_object_get(result, "stats"), "lp_solves") > 0);
    json_decref(result);
    command_free(&run);
}
