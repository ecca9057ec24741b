#include "cli/commands.h"
#include "cli/input.h"
#include "cli/picture.h"
#include "cli/scoring.h"
#include "cli/search.h"

#include <string.h>

typedef struct {
    CommonSettings common;
    PictureSettings picture;
    int format; /* a PictureFormat, or NOT_GIVEN */
    ScoringSettings scoring;
    double time_limit;
    const char *against;
    bool no_solution;
} RenderSettings;

typedef struct {
    const RenderSettings *settings;
    PictureFormat format;
    const em_board *board;
    em_picture picture;
    const Output *output;
} Rendering;

/* The outcome is that of the search for the optimum, or NULL if there was none. */
static bool write_result(const Rendering *page, const Outcome *outcome, Failure *failure) {
    em_picture picture = page->picture;
    if (outcome) {
        picture.other = outcome->answer;
        picture.other_name = outcome_settled(outcome) ? "the optimum" : "the best beam found";
    }
    if (page->format != PICTURE_HTML)
        return picture_write(&page->settings->picture, page->board, picture, page->output, failure);
    const em_page contents = {.name =
                                  path_last_part(input_name(input_path(&page->settings->common))),
                              .start = picture.answer,
                              .scoring = picture.scoring,
                              .solved = outcome != NULL,
                              .best = picture.other,
                              .bound = outcome ? outcome->bound : 0};
    return picture_write_page(page->board, &contents, page->output, failure);
}

/* The page of a board with no beam is as complete as any other. */
static ExitCode deliver(const Outcome *outcome, void *user) {
    const Rendering *page = user;
    Failure failure;
    if (!write_result(page, outcome, &failure))
        return report_failure(&page->settings->common, &failure);
    const ExitCode code = outcome_summarise(outcome, &page->settings->common);
    return code == CODE_NO ? CODE_YES : code;
}

/* A valid answer is the start, so an optimal one is compared with itself. */
static ExitCode solve_and_draw(Rendering *page) {
    const em_answer *answer = page->picture.answer;
    SearchSettings limits = search_defaults();
    limits.time_limit = page->settings->time_limit;
    return search_run(
        &(SearchRequest){.common = &page->settings->common,
                         .settings = &limits,
                         .board = page->board,
                         .start = answer && em_check(page->board, answer, NULL) ? answer : NULL,
                         .deliver = deliver,
                         .user = page});
}

static PictureFormat choose_format(const RenderSettings *settings) {
    return picture_format(settings->format, settings->common.output);
}

static bool against_optimum(const RenderSettings *settings) {
    return settings->against && strcmp(settings->against, "optimum") == 0;
}

static bool check_usage(const RenderSettings *settings, const char *board_path,
                        const char *answer_path, Failure *failure) {
    const bool page = choose_format(settings) == PICTURE_HTML;
    if (choose_format(settings) == PICTURE_UNKNOWN)
        return fail(failure, CODE_USAGE, settings->common.output,
                    "the formats are text (.txt), SVG (.svg) and a web page (.html)");
    if (settings->against && (page || !answer_path))
        return fail(failure, CODE_USAGE, NULL,
                    "--against compares an ANSWER with another, as text or SVG");
    if (settings->no_solution && (!page || answer_path))
        return fail(failure, CODE_USAGE, NULL,
                    "--no-solution makes an HTML page, and takes no ANSWER");
    if (settings->against && input_is_stdin(settings->against) && input_is_stdin(answer_path))
        return fail(failure, CODE_USAGE, NULL, "the two answers cannot both be standard input");
    return input_distinct(board_path, answer_path, "the answer", failure) &&
           input_distinct(board_path, settings->against, "--against", failure);
}

static ExitCode draw(Rendering *page) {
    const RenderSettings *settings = page->settings;
    if (page->format == PICTURE_HTML ? !settings->no_solution : against_optimum(settings))
        return solve_and_draw(page);
    Failure failure;
    return write_result(page, NULL, &failure) ? CODE_YES
                                              : report_failure(&settings->common, &failure);
}

static ExitCode run_render(const void *parsed) {
    const RenderSettings *settings = parsed;
    const char *board_path = input_path(&settings->common);
    const char *answer_path =
        settings->common.operand_count > 1 ? settings->common.operands[1] : NULL;
    em_board *board = NULL;
    const char *other_path = against_optimum(settings) ? NULL : settings->against;
    em_answer *answer = NULL, *other = NULL;
    em_scoring scoring;
    Output output;
    Failure failure;
    const bool ready =
        scoring_choose(&settings->scoring, &scoring, &failure) &&
        check_usage(settings, board_path, answer_path, &failure) &&
        output_prepare(&output, settings->common.output, CONTENTS_REPORT, &failure) &&
        input_mission_board(&settings->common, board_path,
                            scoring_sized_mission(&settings->scoring), &board, &failure) &&
        (!answer_path ||
         input_answer(&settings->common, answer_path, board, EM_READ_LENIENT, &answer, &failure)) &&
        (!other_path ||
         input_answer(&settings->common, other_path, board, EM_READ_LENIENT, &other, &failure));
    /* As in `check`, a malformed answer is a definite no. */
    if (!ready && board && failure.error.code == EM_ERROR_INPUT)
        failure.code = CODE_NO;
    const PictureFormat format = choose_format(settings);
    const em_picture picture = {format == PICTURE_SVG ? EM_STYLE_SVG : EM_STYLE_UNICODE,
                                .answer = answer, .scoring = &scoring, .other = other};
    Rendering rendering = {settings, format, board, picture, .output = &output};
    const ExitCode code = ready ? draw(&rendering) : report_failure(&settings->common, &failure);
    em_answer_free(other);
    em_answer_free(answer);
    em_board_free(board);
    return code;
}

static const Option OPTIONS[] = {
    {"format", "text|svg|html", "the kind of picture (default: by -o, or text)",
     AS_CHOICE(RenderSettings, format), .initial = NOT_GIVEN},
    {"against", "ANSWER|optimum", "show where the beam differs from this one",
     AS_TEXT(RenderSettings, against)},
    {"no-solution", NULL, "make a page that holds no answer, optimum or bound",
     AS_SWITCH(RenderSettings, no_solution)},
    {"time-limit", "SECONDS", "for finding the optimum (default 10)",
     AS_SECONDS(RenderSettings, time_limit), .initial = 10},
    {0}};

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "[OPTIONS] [BOARD [ANSWER]]",
    .summary = "draw a board and its beam as text, SVG or a page to play on",
    .details = "Draws the board, and the beam if there is an answer. An invalid answer is drawn\n"
               "up to where it fails, and still exits 0; a malformed one exits 1. Either file\n"
               "may be '-' for standard input. A page includes the\n"
               "best answer, and exits 3 if that is not proved within the time limit.",
    .groups = {{OPTIONS, 0},
               {SCORING_OPTIONS, offsetof(RenderSettings, scoring)},
               {PICTURE_OPTIONS, offsetof(RenderSettings, picture)}},
    .settings_size = sizeof(RenderSettings),
    .max_operands = 2,
    .refused = "json",
    .run = run_render};
