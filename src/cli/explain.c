/* `explain`: why no beam is stronger. */
#include "cli/command.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/search.h"

typedef struct {
    CommonSettings common;
    int format; /* a PictureFormat, or NOT_GIVEN */
} ExplainSettings;

typedef struct {
    const CommonSettings *common;
    em_style style;
    Output output;
} Explaining;

static bool write_explanation(const Explaining *run, const Outcome *outcome, Failure *failure) {
    if (run->common->json)
        return report_write(&run->output, outcome_json(outcome), failure);
    if (!outcome->result || em_result_total(outcome->result) < 0) {
        say("exactmirrors: the run was stopped before there was an explanation");
        return true;
    }
    Text text = {0};
    em_error error;
    const em_code code =
        em_draw_explanation(outcome->board, outcome->result, run->style, text_write, &text, &error);
    return picture_save(code, &error, &text, &run->output, failure);
}

static ExitCode report_search(LimitedSearch *search, void *user) {
    Explaining *const run = user;
    const Outcome outcome = search_finish(search);
    Failure failure;
    if (search_failure(search))
        return report_failure(run->common, search_failure(search));
    run->output.board = outcome.board;
    return write_explanation(run, &outcome, &failure) ? outcome_summarise(&outcome, run->common)
                                                      : report_failure(run->common, &failure);
}

static bool check_format(const CommonSettings *common, PictureFormat format, Failure *failure) {
    if (format != PICTURE_TEXT && format != PICTURE_SVG)
        return fail(failure, CODE_USAGE, common->output,
                    "the formats are text (.txt) and SVG (.svg)");
    return format == PICTURE_TEXT || !common->json ||
           fail(failure, CODE_USAGE, NULL, "give either --json or a picture, not both");
}

static ExitCode run_explain(void *parsed) {
    const ExplainSettings *const settings = parsed;
    const CommonSettings *const common = &settings->common;
    const PictureFormat format = picture_format(settings->format, common->output);
    Explaining run = {common, .style = format == PICTURE_SVG ? EM_STYLE_SVG : EM_STYLE_ASCII};
    Failure failure;
    if (!check_format(common, format, &failure) ||
        !output_prepare(&run.output, common->output,
                        common->json ? CONTENTS_RESULT : CONTENTS_REPORT, &failure))
        return report_failure(common, &failure);
    return search_run(&(SearchRequest){.common = common}, report_search, &run);
}

static const Option OPTIONS[] = {{OPTION(ExplainSettings, format, AS_CHOICE("text", "svg"),
                                         "words or a picture (default: by -o, or text)"),
                                  .initial = NOT_GIVEN},
                                 {.kind = 0}};

const Command EXPLAIN_COMMAND = {
    .name = "explain",
    .usage = "[OPTIONS] [BOARD]",
    .summary = "say why no beam is stronger than the best",
    .details = "Gives a short account, from the length of all wires down to the optimum. With\n"
               "-o FILE.svg it draws each step, and the wires that it leaves dark. For a board\n"
               "with no beam it gives the reason, hole by hole, and exits 1.",
    .options = {sizeof(ExplainSettings), {{OPTIONS, 0}, SEARCH_GROUPS}, FOR_EXPLAIN},
    .max_operands = 1,
    .run = run_explain};
