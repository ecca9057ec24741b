/* `render`. */
#include "cli/command.h"
#include "cli/picture.h"
#include "cli/progress.h"
#include "cli/search.h"
#include "commands/drawing.h"

#include <string.h>

typedef struct {
    DrawingSettings drawing;
    PictureSettings picture;
    int format; /* a PictureFormat, or NOT_GIVEN */
    double time_limit;
    const char *against;
    bool no_solution;
} RenderSettings;

typedef struct {
    const RenderSettings *settings;
    PictureFormat format;
    Drawing drawing;
    Output output;
} Rendering;

static bool write_page(const Rendering *run, const Outcome *best, Failure *failure) {
    const em_page page = {
        .name = path_last_part(input_name(input_path(&run->settings->drawing.common))),
        .start = run->drawing.answer,
        .scoring = &run->drawing.scoring,
        .solved = best != NULL,
        .best = best ? best->answer : NULL,
        .bound = best ? best->bound : 0};
    Text text = {0};
    em_error error;
    const em_code code = em_draw_page(run->drawing.board, &page, text_write, &text, &error);
    return picture_save(code, &error, &text, &run->output, failure);
}

/* `best` is the outcome of the search for the optimum, or NULL if there was none. */
static bool write_picture(const Rendering *run, const Outcome *best, Failure *failure) {
    const Drawing *const drawing = &run->drawing;
    em_picture picture = {run->format == PICTURE_SVG ? EM_STYLE_SVG : EM_STYLE_UNICODE,
                          .answer = drawing->answer, .scoring = &drawing->scoring,
                          .other = drawing->other};
    if (run->format == PICTURE_HTML)
        return write_page(run, best, failure);
    if (best) {
        picture.other = best->answer;
        picture.other_name = outcome_settled(best) ? "the optimum" : "the best beam found";
    }
    return picture_write(&run->settings->picture, drawing->board, picture, &run->output, failure);
}

/* The page of a board with no beam is as complete as any other. */
static ExitCode report_search(LimitedSearch *search, void *user) {
    const Rendering *const run = user;
    const CommonSettings *const common = &run->settings->drawing.common;
    const Outcome best = search_finish(search);
    Failure failure;
    if (search_failure(search))
        return report_failure(common, search_failure(search));
    if (!write_picture(run, &best, &failure))
        return report_failure(common, &failure);
    const ExitCode code = outcome_summarise(&best, common);
    return code == CODE_NO ? CODE_YES : code;
}

/* A valid answer is the start, so an optimal one is compared with itself. */
static ExitCode solve_and_draw(Rendering *run) {
    const Drawing *const drawing = &run->drawing;
    CommonSettings common = run->settings->drawing.common;
    common.search.time_limit = run->settings->time_limit;
    if (drawing->answer && em_check(drawing->board, drawing->answer, NULL))
        common.search.start = drawing->answer;
    return search_run(&(SearchRequest){&common, .board = drawing->board}, report_search, run);
}

static bool check_usage(const RenderSettings *settings, PictureFormat format, Failure *failure) {
    const bool has_answer = settings->drawing.common.operand_count > 1;
    if (format == PICTURE_UNKNOWN)
        return fail(failure, CODE_USAGE, settings->drawing.common.output,
                    "the formats are text (.txt), SVG (.svg) and a web page (.html)");
    if (settings->against && (format == PICTURE_HTML || !has_answer))
        return fail(failure, CODE_USAGE, NULL,
                    "--against compares an ANSWER with another, as text or SVG");
    return !settings->no_solution || (format == PICTURE_HTML && !has_answer) ||
           fail(failure, CODE_USAGE, NULL, "--no-solution makes an HTML page, and takes no ANSWER");
}

static ExitCode run_render(void *parsed) {
    RenderSettings *const settings = parsed;
    const CommonSettings *const common = &settings->drawing.common;
    const bool against_optimum = settings->against && strcmp(settings->against, "optimum") == 0;
    Rendering run = {settings, .format = picture_format(settings->format, common->output)};
    const bool solves = run.format == PICTURE_HTML ? !settings->no_solution : against_optimum;
    Failure failure;
    settings->drawing.against = against_optimum ? NULL : settings->against;
    const bool fine = check_usage(settings, run.format, &failure) &&
                      output_prepare(&run.output, common->output, CONTENTS_REPORT, &failure) &&
                      drawing_read(&settings->drawing, &run.drawing, &failure) &&
                      (solves || write_picture(&run, NULL, &failure));
    const ExitCode code = !fine    ? report_failure(common, &failure)
                          : solves ? solve_and_draw(&run)
                                   : CODE_YES;
    drawing_free(&run.drawing);
    return code;
}

static const Option OPTIONS[] = {
    {OPTION(RenderSettings, format, AS_CHOICE("text", "svg", "html"),
            "the kind of picture (default: by -o, or text)"),
     .initial = NOT_GIVEN},
    {OPTION(RenderSettings, against, AS_TEXT("ANSWER|optimum"),
            "show where the beam differs from this one")},
    {OPTION(RenderSettings, no_solution, AS_SWITCH(),
            "make a page that holds no answer, optimum or bound")},
    {OPTION(RenderSettings, time_limit, AS_SECONDS(), "for finding the optimum"), .initial = 10},
    {.kind = 0}};

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "[OPTIONS] [BOARD [ANSWER]]",
    .summary = "draw a board and its beam as text, SVG or a page to play on",
    .details = "Draws the board, and the beam if there is an answer. An invalid answer is drawn\n"
               "up to where it fails, and still exits 0; a malformed one exits 1. Either file\n"
               "may be '-' for standard input. A page includes the best answer, and exits 3 if\n"
               "that is not proved within the time limit.",
    .options = {sizeof(RenderSettings),
                .groups = {{OPTIONS, 0},
                           {SCORING_OPTIONS, offsetof(DrawingSettings, scoring)},
                           {PICTURE_OPTIONS, offsetof(RenderSettings, picture)}}},
    .max_operands = 2,
    .has_no_json = true,
    .run = run_render};
