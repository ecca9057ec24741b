#include "cli/commands.h"
#include "cli/input.h"
#include "cli/report.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    int mission, points, alpha, beta; /* each may be NOT_GIVEN */
    bool lenient;
} CheckSettings;

typedef struct {
    bool valid;
    bool malformed;
    em_verdict verdict; /* of a well-formed answer */
    Failure flaw;       /* of a malformed one */
    int64_t tenths;     /* the score; negative without thresholds */
} Finding;

/* Without thresholds the mission is left as all zeros, which has no score. */
static bool choose_thresholds(const CheckSettings *settings, em_mission *mission,
                              Failure *failure) {
    const int given = (settings->points != NOT_GIVEN) + (settings->alpha != NOT_GIVEN) +
                      (settings->beta != NOT_GIVEN);
    if (given == 0) {
        if (!em_mission_get(settings->mission, mission))
            *mission = (em_mission){0};
        return true;
    }
    if (settings->mission != NOT_GIVEN)
        return fail(failure, CODE_USAGE, NULL,
                    "give either --mission or --points, --alpha and --beta, not both");
    if (given < 3)
        return fail(failure, CODE_USAGE, NULL, "--points, --alpha and --beta go together");
    if (settings->alpha >= settings->beta)
        return fail(failure, CODE_USAGE, NULL, "--alpha must be less than --beta");
    *mission =
        (em_mission){.points = settings->points, .alpha = settings->alpha, .beta = settings->beta};
    return true;
}

static bool examine(const CheckSettings *settings, Finding *finding, Failure *failure) {
    const char *board_path = settings->common.operands[0];
    const char *answer_path = settings->common.operands[1];
    em_board *board = NULL;
    em_answer *answer = NULL;
    if (!input_distinct(board_path, answer_path, "the answer", failure) ||
        !input_mission_board(&settings->common, board_path, settings->mission, &board, failure))
        return false;
    const em_reading reading = settings->lenient ? EM_READ_LENIENT : EM_READ_STRICT;
    const bool parsed =
        input_answer(&settings->common, answer_path, board, reading, &answer, failure);
    if (parsed) {
        finding->valid = em_check(board, answer, &finding->verdict);
    } else {
        finding->malformed = failure->error.code == EM_ERROR_INPUT;
        finding->flaw = *failure;
    }
    em_answer_free(answer);
    em_board_free(board);
    return parsed || finding->malformed;
}

static const char *reason(const Finding *finding) {
    return finding->malformed ? finding->flaw.error.message : finding->verdict.reason;
}

static json_t *finding_json(const Finding *finding) {
    const em_verdict *verdict = &finding->verdict;
    json_t *object = json_pack("{si ss sb si}", "schema", REPORT_SCHEMA, "status",
                               finding->valid ? "valid" : "invalid", "valid", finding->valid,
                               "strength", verdict->strength);
    if (finding->tenths >= 0)
        report_add(&object, "score", json_real((double)finding->tenths / 10));
    if (!finding->valid)
        report_add(&object, "reason", report_string(reason(finding)));
    if (finding->malformed)
        report_add_place(&object, &finding->flaw);
    else if (!finding->valid)
        report_add(&object, "at", json_pack("[ii]", verdict->x, verdict->y));
    return object;
}

static bool write_text(const Finding *finding, const Output *output, Failure *failure) {
    char score[48] = "";
    char place[48] = "";
    char line[512];
    if (!finding->valid && !finding->malformed)
        (void)snprintf(place, sizeof place, " at (%d, %d)", finding->verdict.x, finding->verdict.y);
    if (finding->tenths >= 0)
        (void)snprintf(score, sizeof score, ", score %" PRId64 ".%" PRId64, finding->tenths / 10,
                       finding->tenths % 10);
    (void)snprintf(line, sizeof line, "%s: strength %d%s%s%s%s\n",
                   finding->valid ? "valid" : "invalid", finding->verdict.strength, score,
                   finding->valid ? "" : "; ", reason(finding), place);
    return output_write(output, line, strlen(line), failure);
}

static ExitCode run_check(const void *parsed) {
    const CheckSettings *settings = parsed;
    em_mission mission = {0};
    Output output;
    Finding finding = {0};
    Failure failure;
    if (!choose_thresholds(settings, &mission, &failure) ||
        !output_open(&output, &settings->common, "the board", "the answer", &failure) ||
        !examine(settings, &finding, &failure))
        return report_failure(&settings->common, &failure);
    finding.tenths =
        em_score_tenths(mission.points, mission.alpha, mission.beta, finding.verdict.strength);
    if (finding.malformed && !settings->common.quiet)
        failure_print(&finding.flaw);
    if (!(settings->common.json ? report_write(&output, finding_json(&finding), &failure)
                                : write_text(&finding, &output, &failure)))
        return report_failure(&settings->common, &failure);
    return finding.valid ? CODE_YES : CODE_NO;
}

static const Option OPTIONS[] = {
    {"mission", "K", "score as the contest's mission K, 1 to 12",
     AS_INT(CheckSettings, mission, 1, 12), .initial = NOT_GIVEN},
    {"points", "S", "score out of S points, with --alpha and --beta",
     AS_INT(CheckSettings, points, 0, INT_MAX), .initial = NOT_GIVEN},
    {"alpha", "A", "the strength that earns three fifths of the points",
     AS_INT(CheckSettings, alpha, 1, INT_MAX), .initial = NOT_GIVEN},
    {"beta", "B", "the strength that earns all of them", AS_INT(CheckSettings, beta, 1, INT_MAX),
     .initial = NOT_GIVEN},
    {"lenient", NULL, "forgive in the answer what is forgiven in a board",
     AS_SWITCH(CheckSettings, lenient)},
    {0}};

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "[OPTIONS] BOARD ANSWER",
    .summary = "trace an answer: its validity, strength and score",
    .details = "Traces the answer by the rules. Exits 0 if it is valid, and 1 with the reason if\n"
               "it is invalid or malformed. As in a contest, only white space and line ends may\n"
               "vary in the answer. Either file may be '-' for standard input.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(CheckSettings),
    .min_operands = 2,
    .max_operands = 2,
    .run = run_check};
