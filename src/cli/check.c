/* `check`. */
#include "cli/command.h"
#include "cli/output.h"
#include "cli/protocol.h"

static ExitCode run_check(void *parsed) {
    ProtocolSettings *const settings = parsed;
    Failure failure;
    if (settings->protocol != NOT_GIVEN)
        return (ExitCode)protocol_check(settings);
    if (settings->score_as == NOT_GIVEN)
        return output_reply(parsed, check_respond, CONTENTS_REPORT);
    fail(&failure, CODE_USAGE, NULL, "--score-as needs --protocol");
    return report_failure(parsed, &failure);
}

static const Option OPTIONS[] = {
    {OPTION(ProtocolSettings, protocol, AS_CHOICE("testlib", "kattis", "cms"),
            "act as that judging system's checker, with its arguments"),
     .initial = NOT_GIVEN},
    {OPTION(ProtocolSettings, score_as, AS_CHOICE("points", "share", "whole"),
            "how a partial score is written; testlib needs it"),
     .initial = NOT_GIVEN},
    {.kind = 0}};

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "[OPTIONS] BOARD ANSWER",
    .summary = "trace an answer: its validity, strength and score",
    .details =
        "Traces the answer by the rules, and scores it if a mission is named. Exits 0 if it\n"
        "is valid, and 1 with the reason if it is invalid or malformed. As in a contest,\n"
        "only white space and line ends may vary in the answer. Either file may be '-'.",
    .options = {sizeof(ProtocolSettings), .groups = {CHECK_GROUPS, {OPTIONS, 0}}},
    .min_operands = 2,
    .max_operands = 2,
    .run = run_check};
