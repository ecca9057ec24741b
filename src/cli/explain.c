/* `explain`: why no beam is stronger. */
#include "cli/commands.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "cli/search.h"
#include "report/explanation.h"

typedef struct {
    CommonSettings common;
    SearchSettings search;
    int format; /* a PictureFormat, or NOT_GIVEN */
} ExplainSettings;

typedef struct {
    const CommonSettings *common;
    em_style style;
    Output output;
} Explaining;

static bool write_explanation(const Explaining *run, const Outcome *outcome, Failure *failure) {
    if (run->common->json)
        return report_write(&run->output, explanation_json(outcome), failure);
    if (outcome_is_explained(outcome))
        return picture_write_explanation(outcome->board, outcome->result, run->style, &run->output,
                                         failure);
    say("exactmirrors: the run was stopped before there was an explanation");
    return true;
}

static ExitCode deliver(const Outcome *searched, void *user) {
    Explaining *run = user;
    run->output.board = searched->board;
    Outcome outcome = *searched;
    Failure failure;
    outcome_take_explained_bound(&outcome);
    return write_explanation(run, &outcome, &failure) ? outcome_summarise(&outcome, run->common)
                                                      : report_failure(run->common, &failure);
}

static bool check_usage(const ExplainSettings *settings, PictureFormat format, Failure *failure) {
    if (format != PICTURE_TEXT && format != PICTURE_SVG)
        return fail(failure, CODE_USAGE, settings->common.output,
                    "the formats are text (.txt) and SVG (.svg)");
    if (format == PICTURE_SVG && settings->common.json)
        return fail(failure, CODE_USAGE, NULL, "give either --json or a picture, not both");
    return settings->search.gap < 0 ||
           fail(failure, CODE_USAGE, NULL, "--gap cannot go with explain; use --time-limit");
}

static ExitCode run_explain(const void *parsed) {
    const ExplainSettings *settings = parsed;
    const PictureFormat format = picture_format(settings->format, settings->common.output);
    Explaining run = {&settings->common,
                      .style = format == PICTURE_SVG ? EM_STYLE_SVG : EM_STYLE_ASCII};
    SearchSettings search = settings->search;
    search.verify = search.explain = true;
    Failure failure;
    if (!check_usage(settings, format, &failure) ||
        !output_prepare(&run.output, settings->common.output,
                        settings->common.json ? CONTENTS_RESULT : CONTENTS_REPORT, &failure))
        return report_failure(&settings->common, &failure);
    return search_run(&(SearchRequest){.common = &settings->common,
                                       .settings = &search,
                                       .certifies = true,
                                       .board_path = input_path(&settings->common),
                                       .deliver = deliver,
                                       .user = &run});
}

static const Option OPTIONS[] = {{"format", "text|svg",
                                  "words or a picture (default: by -o, or text)",
                                  AS_CHOICE(ExplainSettings, format), .initial = NOT_GIVEN},
                                 {0}};

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .usage = "[OPTIONS] [BOARD]",
    .summary = "say why no beam is stronger than the best",
    .details = "Gives a short account, from the length of all wires down to the optimum. With\n"
               "-o FILE.svg it draws the regions and their costs over the best beam. For a board\n"
               "with no beam it gives the reason, hole by hole, and exits 1.",
    .groups = {{OPTIONS, 0}, {SEARCH_OPTIONS, offsetof(ExplainSettings, search)}},
    .settings_size = sizeof(ExplainSettings),
    .max_operands = 1,
    .refused = "gap verify",
    .run = run_explain};
