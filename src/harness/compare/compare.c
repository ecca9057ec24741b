/* The command `compare`: its options, and the order of its work. */
#include "cli/command.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "harness/compare/showing.h"

#include <stdlib.h>

typedef struct {
    CommonSettings common;
    int format; /* a PictureFormat, or NOT_GIVEN */
    bool all;
} CompareSettings;

static bool check_usage(const CommonSettings *common, PictureFormat format, Failure *failure) {
    int standard = 0;
    for (int i = 0; i < common->operand_count; i++)
        standard += input_is_stdin(common->operands[i]);
    if (standard > 1)
        return fail(failure, CODE_USAGE, NULL, "only one report can be standard input");
    if (format > PICTURE_SVG || (!common->json && common->output &&
                                 path_ends_in(common->output, (const char *[]){".json", NULL})))
        return fail(failure, CODE_USAGE, common->output,
                    "the formats are text (.txt), JSON (--json) and a plot (.svg)");
    return !common->json || format == PICTURE_TEXT ||
           fail(failure, CODE_USAGE, NULL, "give either --json or a plot in SVG, not both");
}

static bool read_reports(Standings *standings, const CommonSettings *common, Failure *failure) {
    const size_t count = (size_t)common->operand_count;
    standings->versions = calloc(count, sizeof(Version));
    bool read = standings->versions || fail_memory(failure);
    for (size_t i = 0; read && i < count; i++)
        read = saved_read(&standings->versions[standings->count++].report, common->operands[i],
                          count == 1, failure);
    return read;
}

static bool write_standings(const CompareSettings *settings, PictureFormat format,
                            const Standings *standings, const Output *output, Failure *failure) {
    Text text = {0};
    if (!settings->common.json && format == PICTURE_TEXT) {
        ranking_print(&text, standings, settings->all);
        return output_text(output, &text, failure);
    }
    /* Even under --quiet, since the figures may not be what the user takes them for. */
    ranking_print_notes(&text, standings);
    (void)file_put(STANDARD_ERROR, text.bytes, text.size);
    text_free(&text);
    if (settings->common.json)
        return report_write(output, ranking_json(standings), failure);
    plot_write(&text, standings);
    return output_text(output, &text, failure);
}

static ExitCode run_compare(void *parsed) {
    const CompareSettings *const settings = parsed;
    const CommonSettings *const common = &settings->common;
    const PictureFormat format = picture_format(settings->format, common->output);
    const bool shows_one = common->operand_count == 1 && !common->json && format == PICTURE_TEXT;
    Standings standings = {0};
    Output output;
    Failure failure;
    const bool done =
        output_prepare(&output, common->output, CONTENTS_REPORT, &failure) &&
        check_usage(common, format, &failure) && read_reports(&standings, common, &failure) &&
        (shows_one ? single_show(&standings.versions[0].report, settings->all, &output, &failure)
                   : standings_make(&standings, &failure) &&
                         write_standings(settings, format, &standings, &output, &failure));
    standings_free(&standings);
    return done ? CODE_YES : report_failure(common, &failure);
}

static const Option OPTIONS[] = {
    {OPTION(CompareSettings, format, AS_CHOICE("text", "svg"),
            "words or a plot (default: by -o, or text)"),
     .initial = NOT_GIVEN},
    {OPTION(CompareSettings, all, AS_SWITCH(), "list every group and version, however many")},
    {.kind = 0}};

const Command COMPARE_COMMAND = {
    .name = "compare",
    .usage = "[OPTIONS] REPORT...",
    .summary = "rank the versions of your program by their saved reports",
    .details = "Reads reports of 'judge --save', and ranks them by the mean gap on the boards\n"
               "that all of them have. Says which neighbours differ beyond chance, which version\n"
               "wins on each family and size, and what the best of all would reach. With\n"
               "-o FILE.svg it plots the share of boards within each gap. A single report is\n"
               "shown as judge showed it. Nothing is run, and no board is read.",
    .options = {sizeof(CompareSettings), .groups = {{OPTIONS, 0}}},
    .min_operands = 1,
    .max_operands = INT_MAX,
    .run = run_compare};
