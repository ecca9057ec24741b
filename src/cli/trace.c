#include "cli/commands.h"
#include "cli/input.h"
#include "cli/output.h"
#include "companions/box.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TRACE_BOARD, TRACE_BOX };

typedef struct {
    CommonSettings common;
    int format;
} TraceSettings;

enum { MOST_HOLES = 4 * EM_MAX_SIDE, LONGEST_LINE = 96 };

static const struct {
    const char *name, *phrase;
} ENDS[] = {[EM_BEAM_OUT] = {"hole", "leaves by the hole at"},
            [EM_BEAM_RETURNED] = {"mirror", "is sent back by the flat mirror at"},
            [EM_BEAM_WALL] = {"wall", "is absorbed by the wall at"},
            [EM_BEAM_BLOCK] = {"block", "is absorbed by the block at"},
            [EM_BEAM_EDGE_ON] = {"edge", "is absorbed by the edge of the flat mirror at"}};

static char text[MOST_HOLES * LONGEST_LINE];

static bool write_list(const char *key, json_t *list, const Output *output, Failure *failure) {
    return report_write(
        output, json_pack("{si ss so}", "schema", REPORT_SCHEMA, "status", "traced", key, list),
        failure);
}

static bool write_beams(const em_board *board, bool json, const Output *output, Failure *failure) {
    json_t *beams = json ? json_array() : NULL;
    size_t length = 0;
    for (int i = 0, x = 0, y = 0; em_board_hole(board, i, &x, &y); i++) {
        em_beam beam;
        (void)em_beam_trace(board, NULL, x, y, &beam);
        if (json)
            report_append(&beams, json_pack("{s[ii] ss s[ii] si}", "entry", x, y, "end",
                                            ENDS[beam.state].name, "at", beam.x, beam.y, "strength",
                                            em_beam_strength(&beam)));
        else
            length += (size_t)snprintf(
                text + length, LONGEST_LINE, "%d %d: strength %d, %s %d %d\n", x, y,
                em_beam_strength(&beam), ENDS[beam.state].phrase, beam.x, beam.y);
    }
    return json ? write_list("beams", beams, output, failure)
                : output_write(output, text, length, failure);
}

static bool write_exits(const em_board *box, bool json, const Output *output, Failure *failure) {
    static int exits[MOST_HOLES];
    box_pair_holes(box, exits);
    json_t *numbers = json ? json_array() : NULL;
    size_t length = 0;
    for (int i = 0; i < em_board_hole_count(box); i++) {
        if (json)
            report_append(&numbers, json_integer(exits[i]));
        else
            length += (size_t)snprintf(text + length, LONGEST_LINE, "%d%c", exits[i],
                                       i + 1 < em_board_hole_count(box) ? ' ' : '\n');
    }
    return json ? write_list("exits", numbers, output, failure)
                : output_write(output, text, length, failure);
}

static bool read_box(const CommonSettings *settings, const char *path, em_board **box,
                     Failure *failure) {
    Text input;
    em_error error;
    if (!input_read(path, EM_MAX_BOARD_BYTES, &input, failure))
        return false;
    const em_code code = box_read(input.bytes, input.size, box, &error);
    text_free(&input);
    if (code != EM_OK)
        return fail_library(failure, input_name(path), &error);
    input_say_board_notes(settings, path, *box);
    return true;
}

static bool read_filled_board(const CommonSettings *settings, const char *path, em_board **board,
                              Failure *failure) {
    if (!input_board(settings, path, board, failure))
        return false;
    const int width = em_board_width(*board);
    const char *free_cell =
        memchr(em_board_cells(*board), '?', (size_t)em_board_height(*board) * width);
    if (!free_cell)
        return true;
    const int cell = (int)(free_cell - em_board_cells(*board));
    return fail(failure, CODE_USAGE, input_name(path),
                "trace needs a board with no '?', but row %d has one in column %d; 'check' traces "
                "an answer",
                cell / width + 1, cell % width + 1);
}

static ExitCode run_trace(const void *parsed) {
    const TraceSettings *settings = parsed;
    const char *path = input_path(&settings->common);
    const bool is_box = settings->format == TRACE_BOX;
    em_board *board = NULL;
    Output output;
    Failure failure;
    const bool written =
        output_prepare(&output, settings->common.output,
                       is_box && !settings->common.json ? CONTENTS_NUMBERS : CONTENTS_REPORT,
                       &failure) &&
        (is_box ? read_box : read_filled_board)(&settings->common, path, &board, &failure) &&
        (is_box ? write_exits : write_beams)(board, settings->common.json, &output, &failure);
    em_board_free(board);
    return written ? CODE_YES : report_failure(&settings->common, &failure);
}

static const Option OPTIONS[] = {{"format", "board|box",
                                  "read a board (the default) or a mirror box",
                                  AS_CHOICE(TraceSettings, format)},
                                 {0}};

const Command TRACE_COMMAND = {
    .name = "trace",
    .usage = "[--format box] [OPTIONS] [BOARD]",
    .summary = "a companion problem: show where the beam of every hole goes",
    .details = "For a board with no '?', gives the end and the strength of each hole's beam. With\n"
               "--format box it answers the mirror box problem: from 'N M' and N rows of 0 and 1,\n"
               "the number of the hole by which each hole's beam leaves.",
    .groups = {{OPTIONS, 0}},
    .settings_size = sizeof(TraceSettings),
    .max_operands = 1,
    .run = run_trace};
