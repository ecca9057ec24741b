#include "board/read.h"

#include "board/rows.h"

#include <limits.h>
#include <string.h>

static bool read_size(Reader *reader, int *height, int *width) {
    if (cursor_peek(&reader->at) == TEXT_END)
        return reader_fail(reader, &reader->at, "the text is empty; a board begins with 'H W'");
    return reader_int(reader, "the height H", 1, BOARD_MAX_SIDE, height) &&
           reader_int(reader, "the width W", 1, BOARD_MAX_SIDE, width) && reader_end_line(reader);
}

/* After a fault in the header or the rows, looks for a reading of them that would make sense. */
static void explain_shape(Reader header) {
    em_error *error = header.error;
    header.error = NULL;
    Point pair = {0, 0};
    if (!reader_int(&header, "", 0, INT_MAX, &pair.x) ||
        !reader_int(&header, "", 0, INT_MAX, &pair.y)) {
        if (header.title_line > 0)
            error_hint(error, "line %d has a letter, so it was skipped as a title",
                       header.title_line);
        return;
    }
    const RowsShape rows = rows_survey(header);
    if (!error || rows.width == 0 || (rows.height == pair.x && rows.width == pair.y))
        return;
    const Board outline = {.height = rows.height, .width = rows.width};
    const bool is_answer =
        rows.ends_text && !rows.has_free_cell && board_border_index(&outline, pair) >= 0;
    const bool is_swapped = rows.height == pair.y && rows.width == pair.x;
    if (!is_answer && !is_swapped && rows.height == 1)
        return;
    /* The rows agree with each other, so drop a guess that blamed one of them. */
    char *guess = strstr(error->message, "; ");
    if (guess)
        *guess = '\0';
    if (is_answer)
        error_hint(error, "this looks like an answer, not a board");
    else if (is_swapped)
        error_hint(error, "H and W may be swapped: the rows fit '%d %d'", pair.y, pair.x);
    else
        error_hint(error, "the rows fit the header '%d %d'", rows.height, rows.width);
}

static const char *misplacement(const Board *board, Point hole) {
    if (hole.x < 0 || hole.x > 2 * board->width || hole.y < 0 || hole.y > 2 * board->height)
        return "outside the board";
    if (hole.x % (2 * board->width) != 0 && hole.y % (2 * board->height) != 0)
        return "inside the board, not on its border";
    return "on a cell's corner, not at the middle of a side";
}

static bool fail_hole(const Reader *reader, const Cursor *place, const Board *board, Point hole) {
    reader_fail(reader, place, "the hole %d %d is %s", hole.x, hole.y, misplacement(board, hole));
    const int side = board->height > board->width ? board->height : board->width;
    if (board_border_index(board, (Point){hole.y, hole.x}) >= 0)
        error_hint(reader->error, "x and y may be swapped");
    else if (hole.x >= 0 && hole.x <= side && hole.y >= 0 && hole.y <= side)
        error_hint(reader->error, "it may be a cell's index, but cells have side 2");
    error_hint(reader->error, "a hole has x = 0 or %d and y odd, or y = 0 or %d and x odd",
               2 * board->width, 2 * board->height);
    return false;
}

static bool read_hole(Reader *reader, Board *board) {
    const Cursor place = reader->at;
    Point hole = {0, 0};
    if (!reader_int(reader, "a hole's x", 0, INT_MAX, &hole.x) ||
        !reader_int(reader, "a hole's y", 0, INT_MAX, &hole.y))
        return false;
    const int index = board_border_index(board, hole);
    if (index < 0)
        return fail_hole(reader, &place, board, hole);
    if (board->is_hole[index])
        reader_vary(reader, &place, VARIATION_REPEATED_HOLE);
    board->is_hole[index] = true;
    return true;
}

static bool at_end(Reader ahead) {
    return reader_skip_to_end(&ahead);
}

static bool read_holes(Reader *reader, Board *board) {
    const Cursor count_place = reader->at;
    int count = 0;
    if (!reader_int(reader, "the number of holes K", 0, INT_MAX, &count))
        return false;
    for (int done = 0; done < count; done++) {
        reader_skip_blank(reader);
        if (at_end(*reader))
            return reader_fail(reader, &count_place, "K is %d, but the text ends after %d hole%s",
                               count, done, done == 1 ? "" : "s");
        if (!read_hole(reader, board))
            return false;
    }
    if (reader_skip_to_end(reader))
        return true;
    const int next = cursor_peek(&reader->at);
    if (next >= '0' && next <= '9')
        return reader_fail(reader, &reader->at, "K is %d on line %d, but more holes follow", count,
                           count_place.line);
    return reader_expected(reader, "the end of the text after the holes");
}

em_code board_read(const char *text, size_t size, Board **board, em_error *error) {
    *board = NULL;
    Reader reader;
    if (!reader_open(&reader, text, size, BOARD_MAX_BYTES, error) || !reader_skip_preamble(&reader))
        return EM_ERROR_INPUT;
    const Reader header = reader;
    int height = 0;
    int width = 0;
    if (!read_size(&reader, &height, &width)) {
        explain_shape(header);
        return EM_ERROR_INPUT;
    }
    Board *read = board_new(height, width);
    if (!read)
        return error_set(error, EM_ERROR_MEMORY, "out of memory");
    const bool has_rows = rows_read(&reader, height, width, read->cells);
    if (!has_rows)
        explain_shape(header);
    if (!has_rows || !read_holes(&reader, read)) {
        board_free(read);
        return EM_ERROR_INPUT;
    }
    board_list_holes(read);
    reader_notes(&reader, &read->notes);
    *board = read;
    return EM_OK;
}
