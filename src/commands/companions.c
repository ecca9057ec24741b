#include "commands/companions.h"

#include "commands/reading.h"
#include "companions/box.h"
#include "companions/lattice.h"

#include <inttypes.h>
#include <string.h>

const Option TRACE_OPTIONS[] = {
    {OPTION(CompanionSettings, format, AS_CHOICE("board", "box"), "read a board or a mirror box")},
    {.kind = 0}};

const Option LATTICE_OPTIONS[] = {
    {OPTION(CompanionSettings, modulus, AS_UINT64("P"), "count modulo this prime above 2N"),
     .initial = LATTICE_MODULUS},
    {.kind = 0}};

static const struct {
    const char *name, *phrase;
} ENDS[] = {[EM_BEAM_OUT] = {"hole", "leaves by the hole at"},
            [EM_BEAM_RETURNED] = {"mirror", "is sent back by the flat mirror at"},
            [EM_BEAM_WALL] = {"wall", "is absorbed by the wall at"},
            [EM_BEAM_BLOCK] = {"block", "is absorbed by the block at"},
            [EM_BEAM_EDGE_ON] = {"edge", "is absorbed by the edge of the flat mirror at"}};

/* Each of these two appends the text, and returns the same as a list. */

static json_t *list_beams(const em_board *board, Text *text) {
    json_t *beams = json_array();
    for (int i = 0, x = 0, y = 0; em_board_hole(board, i, &x, &y); i++) {
        em_beam beam;
        (void)em_beam_trace(board, NULL, x, y, &beam);
        report_append(&beams,
                      json_pack("{s[ii] ss s[ii] si}", "entry", x, y, "end", ENDS[beam.state].name,
                                "at", beam.x, beam.y, "strength", em_beam_strength(&beam)));
        text_print(text, "%d %d: strength %d, %s %d %d\n", x, y, em_beam_strength(&beam),
                   ENDS[beam.state].phrase, beam.x, beam.y);
    }
    return beams;
}

static json_t *list_exits(const em_board *box, Text *text) {
    int exits[4 * EM_MAX_SIDE];
    json_t *numbers = json_array();
    box_pair_holes(box, exits);
    for (int i = 0; i < em_board_hole_count(box); i++) {
        report_append(&numbers, json_integer(exits[i]));
        text_print(text, "%d%c", exits[i], i + 1 < em_board_hole_count(box) ? ' ' : '\n');
    }
    return numbers;
}

static bool is_filled(const em_board *board, const char *path, Failure *failure) {
    const int width = em_board_width(board);
    const char *const cells = em_board_cells(board);
    const char *const free_cell = memchr(cells, '?', (size_t)em_board_height(board) * width);
    return !free_cell ||
           fail(failure, CODE_USAGE, input_name(path),
                "trace needs a board with no '?', but row %d has one in column %d; 'check' traces "
                "an answer",
                (int)(free_cell - cells) / width + 1, (int)(free_cell - cells) % width + 1);
}

bool trace_respond(const void *parsed, Reply *reply, Failure *failure) {
    const CompanionSettings *const settings = parsed;
    const char *const path = input_path(&settings->common);
    const bool is_box = settings->format == TRACE_BOX;
    if (!input_parsed(&settings->common, path, is_box ? box_read : em_board_parse, &reply->board,
                      failure) ||
        !is_filled(reply->board, path, failure))
        return false;
    reply->json = json_pack("{si ss so}", "schema", REPORT_SCHEMA, "status", "traced",
                            is_box ? "exits" : "beams",
                            (is_box ? list_exits : list_beams)(reply->board, &reply->text));
    return true;
}

bool lattice_respond(const void *parsed, Reply *reply, Failure *failure) {
    const CompanionSettings *const settings = parsed;
    const char *const path = input_path(&settings->common);
    uint64_t count = 0;
    Text input;
    Notes notes;
    em_error error;
    if (!settings->common.read(path, LATTICE_MAX_BYTES, &input, failure))
        return false;
    const em_code code =
        lattice_count(input.bytes, input.size, settings->modulus, &count, &notes, &error);
    text_free(&input);
    if (code != EM_OK)
        return fail_library(failure, code == EM_ERROR_INPUT ? input_name(path) : NULL, &error);
    for (int i = 0; i < notes.count; i++)
        input_note(&settings->common, path, notes.sentences[i]);
    text_print(&reply->text, "%" PRIu64 "\n", count);
    reply->json = json_pack("{si ss so so}", "schema", REPORT_SCHEMA, "status", "counted", "count",
                            report_digits(count), "modulus", report_digits(settings->modulus));
    return true;
}
