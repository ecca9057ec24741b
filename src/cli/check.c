#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "cli/protocol.h"
#include "cli/scoring.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    CommonSettings common;
    ScoringSettings scoring;
    int points, alpha, beta, protocol, score_as; /* each may be NOT_GIVEN */
    bool lenient;
} CheckSettings;

static bool choose_thresholds(const CheckSettings *settings, em_scoring *scoring,
                              Failure *failure) {
    const int given = (settings->points != NOT_GIVEN) + (settings->alpha != NOT_GIVEN) +
                      (settings->beta != NOT_GIVEN);
    if (given == 0)
        return scoring_choose(&settings->scoring, scoring, failure);
    if (settings->scoring.mission != NOT_GIVEN || settings->scoring.table)
        return fail(failure, CODE_USAGE, NULL,
                    "give either --%s or --points, --alpha and --beta, not both",
                    settings->scoring.table ? "table" : "mission");
    if (given < 3)
        return fail(failure, CODE_USAGE, NULL, "--points, --alpha and --beta go together");
    if (settings->alpha >= settings->beta)
        return fail(failure, CODE_USAGE, NULL, "--alpha must be less than --beta");
    *scoring = (em_scoring){0, 10 * (int64_t)settings->points, settings->alpha, settings->beta};
    return true;
}

static bool examine(const CheckSettings *settings, Finding *finding, Failure *failure) {
    const char *board_path = settings->common.operands[0];
    const char *answer_path = settings->common.operands[1];
    em_board *board = NULL;
    const bool examined =
        input_distinct(board_path, answer_path, "the answer", failure) &&
        input_mission_board(&settings->common, board_path,
                            scoring_sized_mission(&settings->scoring), &board, failure) &&
        input_finding(&settings->common, answer_path, board, settings->lenient, finding, failure);
    em_board_free(board);
    return examined;
}

/* Judges that speak testlib read the same number as points, as a share or as a percentage. */
static bool check_score_form(const CheckSettings *settings, const em_scoring *scoring,
                             Failure *failure) {
    return settings->protocol != PROTOCOL_TESTLIB || scoring->beta == 0 ||
           settings->score_as != NOT_GIVEN ||
           fail(failure, CODE_USAGE, NULL,
                "judges read a partial score differently, so give --score-as points, share or "
                "whole");
}

static ExitCode run_as_checker(const CheckSettings *settings) {
    Checker checker = {.common = settings->common,
                       .protocol = (Protocol)settings->protocol,
                       .sized_mission = scoring_sized_mission(&settings->scoring),
                       .lenient = settings->lenient};
    if (settings->score_as != NOT_GIVEN)
        checker.score_form = (ScoreForm)settings->score_as;
    Failure failure;
    const bool chosen = choose_thresholds(settings, &checker.scoring, &failure) &&
                        check_score_form(settings, &checker.scoring, &failure);
    return (ExitCode)protocol_check(checker, chosen ? NULL : &failure);
}

static ExitCode run_check(const void *parsed) {
    const CheckSettings *settings = parsed;
    const CommonSettings *common = &settings->common;
    em_scoring scoring = {0};
    Output output;
    Finding finding = {0};
    Failure failure;
    if (settings->protocol != NOT_GIVEN)
        return run_as_checker(settings);
    if (settings->score_as != NOT_GIVEN) {
        fail(&failure, CODE_USAGE, NULL, "--score-as needs --protocol");
        return report_failure(common, &failure);
    }
    if (!choose_thresholds(settings, &scoring, &failure) ||
        !output_prepare(&output, common->output, CONTENTS_REPORT, &failure) ||
        !examine(settings, &finding, &failure))
        return report_failure(common, &failure);
    const int64_t tenths = em_scoring_tenths(&scoring, finding.verdict.strength);
    if (finding.malformed && !common->quiet)
        failure_print(&finding.flaw);
    Text line = {0};
    if (!common->json)
        finding_print(&line, &finding, tenths);
    if (!(common->json ? report_write(&output, finding_json(&finding, tenths), &failure)
                       : output_text(&output, &line, &failure)))
        return report_failure(common, &failure);
    return finding.valid ? CODE_YES : CODE_NO;
}

static const Option OPTIONS[] = {
    {"points", "S", "score out of S points, with --alpha and --beta",
     AS_INT(CheckSettings, points, 0, INT_MAX), .initial = NOT_GIVEN},
    {"alpha", "A", "the strength that earns three fifths of the points",
     AS_INT(CheckSettings, alpha, 1, INT_MAX), .initial = NOT_GIVEN},
    {"beta", "B", "the strength that earns all of them", AS_INT(CheckSettings, beta, 1, INT_MAX),
     .initial = NOT_GIVEN},
    {"lenient", NULL, "forgive in the answer what is forgiven in a board",
     AS_SWITCH(CheckSettings, lenient)},
    {"protocol", "testlib|kattis|cms", "act as that judging system's checker, with its arguments",
     AS_CHOICE(CheckSettings, protocol), .initial = NOT_GIVEN},
    {"score-as", "points|share|whole", "how a partial score is written; testlib needs it",
     AS_CHOICE(CheckSettings, score_as), .initial = NOT_GIVEN},
    {0}};

const Command CHECK_COMMAND = {
    .name = "check",
    .usage = "[OPTIONS] BOARD ANSWER",
    .summary = "trace an answer: its validity, strength and score",
    .details = "Traces the answer by the rules. Exits 0 if it is valid, and 1 with the reason if\n"
               "it is invalid or malformed. As in a contest, only white space and line ends may\n"
               "vary in the answer. Either file may be '-' for standard input.",
    .groups = {{SCORING_OPTIONS, offsetof(CheckSettings, scoring)}, {OPTIONS, 0}},
    .settings_size = sizeof(CheckSettings),
    .min_operands = 2,
    .max_operands = 2,
    .run = run_check};
