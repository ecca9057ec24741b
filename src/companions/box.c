#include "companions/box.h"

#include "board/read.h"
#include "board/trace.h"
#include "text/reader.h"

#include <string.h>

static bool read_row(Reader *reader, Board *board, int row) {
    reader_skip_blank(reader);
    for (int column = 0; column < board->width; column++) {
        bool mirror = false;
        if (column == 0 && cursor_peek(&reader->at) == TEXT_END)
            return reader_fail(reader, &reader->at, "N is %d, but the text ends after %d row%s",
                               board->height, row, row == 1 ? "" : "s");
        if (cursor_at_line_end(&reader->at)) {
            reader_fail(reader, &reader->at, "M is %d, but this row has %d number%s", board->width,
                        column, column == 1 ? "" : "s");
            if (column == board->height && row == 0)
                error_hint(reader->error, "N and M may be swapped");
            return false;
        }
        /* `01` could be one cell or two. */
        if (!reader_bit(reader, &mirror))
            return reader_fail(reader, &reader->at, "expected a cell: 0 or 1, and then a space");
        board->cells[row * board->width + column] = mirror ? '/' : '.';
    }
    return cursor_at_line_end(&reader->at) ||
           reader_fail(reader, &reader->at, "M is %d, but this row goes on", board->width);
}

static bool read_rows(Reader *reader, Board *board) {
    for (int row = 0; row < board->height; row++)
        if (!read_row(reader, board, row))
            return false;
    return reader_skip_to_end(reader) ||
           reader_fail(reader, &reader->at, "N is %d, but more follows that many rows",
                       board->height);
}

em_code box_read(const char *text, size_t size, Board **board, em_error *error) {
    Reader reader;
    int height = 0, width = 0;
    *board = NULL;
    if (!reader_open(&reader, text, size, BOARD_MAX_BYTES, error) || !reader_skip_preamble(&reader))
        return EM_ERROR_INPUT;
    if (!reader_int(&reader, "the height N", 1, BOARD_MAX_SIDE, &height) ||
        !reader_int(&reader, "the width M", 1, BOARD_MAX_SIDE, &width) || !reader_end_line(&reader))
        return EM_ERROR_INPUT;
    Board *const box = board_new(height, width);
    if (!box)
        return error_set(error, EM_ERROR_MEMORY, "out of memory");
    if (!read_rows(&reader, box)) {
        board_free(box);
        return EM_ERROR_INPUT;
    }
    memset(box->is_hole, true, 2 * (size_t)(height + width));
    board_list_holes(box);
    reader_notes(&reader, &box->notes);
    *board = box;
    return EM_OK;
}

enum { BEAMS_AT_ONCE = 8 };

static void trace_together(const Board *board, const Point *holes, int count, int *exits) {
    Beam beams[BEAMS_AT_ONCE];
    for (int i = 0; i < count; i++)
        beams[i] = beam_start(board, board->cells, holes[i]);
    beams_finish(beams, count);
    for (int i = 0; i < count; i++) {
        const int entry = board_border_index(board, holes[i]);
        const int exit = board_border_index(board, beams[i].at);
        exits[entry] = exit + 1;
        exits[exit] = entry + 1;
    }
}

/* A `/` keeps a beam going right or up, so the beams from the left and the bottom pair
 * all holes. */
void box_pair_holes(const Board *board, int *exits) {
    Point holes[BEAMS_AT_ONCE];
    int count = 0;
    for (int i = 0; i < board->hole_count; i++) {
        if (board->holes[i].x == 0 || board->holes[i].y == 2 * board->height)
            holes[count++] = board->holes[i];
        if (count == BEAMS_AT_ONCE || i + 1 == board->hole_count) {
            trace_together(board, holes, count, exits);
            count = 0;
        }
    }
}
