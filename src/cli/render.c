#include "cli/commands.h"
#include "cli/input.h"
#include "cli/page.h"
#include "cli/picture.h"
#include "cli/report.h"

#include <string.h>
#include <strings.h>

static PictureFormat choose_format(const Settings *settings) {
    if (settings->picture_format != NOT_GIVEN)
        return (PictureFormat)settings->picture_format;
    const char *ending = settings->output ? strrchr(settings->output, '.') : NULL;
    if (!ending)
        return PICTURE_TEXT;
    if (strcasecmp(ending, ".html") == 0 || strcasecmp(ending, ".htm") == 0)
        return PICTURE_HTML;
    return strcasecmp(ending, ".svg") == 0 ? PICTURE_SVG : PICTURE_TEXT;
}

static bool check_usage(const Settings *settings, const char *board_path, const char *answer_path,
                        Failure *failure) {
    if (settings->json)
        return fail(failure, CODE_USAGE, NULL, "a picture has no JSON form");
    if (answer_path && input_is_stdin(board_path) && input_is_stdin(answer_path))
        return fail(failure, CODE_USAGE, NULL,
                    "the board and the answer cannot both be standard input");
    return true;
}

static ExitCode draw(const Settings *settings, const em_board *board, const em_answer *answer,
                     const char *board_name, const Output *output) {
    const PictureFormat format = choose_format(settings);
    if (format == PICTURE_HTML)
        return render_page(settings, board, answer, board_name, output);
    Failure failure;
    return picture_write(settings, format, board, answer, output, &failure)
               ? CODE_YES
               : report_failure(settings, &failure);
}

static ExitCode run_render(const Settings *settings) {
    const char *board_path = input_path(settings);
    const char *answer_path = settings->operand_count > 1 ? settings->operands[1] : NULL;
    em_board *board = NULL;
    em_answer *answer = NULL;
    Output output;
    Failure failure;
    const bool ready =
        check_usage(settings, board_path, answer_path, &failure) &&
        output_prepare(&output, settings->output, &failure) &&
        output_spares(&output, board_path, "the board", &failure) &&
        (!answer_path || output_spares(&output, answer_path, "the answer", &failure)) &&
        input_board(settings, board_path, &board, &failure) &&
        (!answer_path ||
         input_answer(settings, answer_path, board, EM_READ_LENIENT, &answer, &failure));
    /* As in `check`, a malformed answer is a definite no. */
    if (!ready && board && failure.error.code == EM_ERROR_INPUT)
        failure.code = CODE_NO;
    const ExitCode code = ready ? draw(settings, board, answer, input_name(board_path), &output)
                                : report_failure(settings, &failure);
    em_answer_free(answer);
    em_board_free(board);
    return code;
}

const Command RENDER_COMMAND = {
    .name = "render",
    .usage = "[OPTIONS] [BOARD [ANSWER]]",
    .summary = "draw a board and its beam as text, SVG or a page to play on",
    .details = "Draws the board, and the beam if there is an answer. An invalid answer is drawn\n"
               "up to where it fails, and still exits 0; a malformed one exits 1. Either file\n"
               "may be '-' for standard input. --json does not apply. A page includes the\n"
               "best answer, and exits 3 if that is not proved within the time limit.",
    .groups = GROUP_RENDER | GROUP_TERMINAL,
    .max_operands = 2,
    .run = run_render};
