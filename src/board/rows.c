#include "board/rows.h"

#include <string.h>

typedef struct {
    int width;
    int spaces;          /* gaps between cells */
    int backslash_pairs; /* that do not overlap */
    bool has_free_cell;
    Cursor excess; /* the first cell beyond the room, or the place after the last cell */
} TextRow;

/* Korean and Japanese keyboards and fonts put their currency sign where the backslash is. */
static bool is_currency_sign(int code) {
    return code == 0x20A9 || code == 0xFFE6 || code == 0xA5 || code == 0xFFE5;
}

/* 0 for a character that is no cell. */
static char cell_of(int code) {
    if (is_currency_sign(code))
        return '\\';
    return (char)(code > 0 && code < 0x80 && strchr("?./\\|-@", code) ? code : 0);
}

/* Reads up to the first thing that is neither cell nor space, and stores at most `room` cells. */
static TextRow scan_row(Reader *reader, char *cells, int room) {
    TextRow row = {.excess = reader->at};
    bool open_pair = false;
    while (cell_of(cursor_peek(&reader->at))) {
        const int code = cursor_peek(&reader->at);
        const char cell = cell_of(code);
        if (is_currency_sign(code))
            reader_vary(reader, &reader->at, VARIATION_CURRENCY_SIGN);
        row.backslash_pairs += open_pair && cell == '\\';
        open_pair = !open_pair && cell == '\\';
        row.has_free_cell |= cell == '?';
        if (row.width == room)
            row.excess = reader->at;
        cursor_advance(&reader->at);
        const Cursor after = reader->at;
        if (row.width < room) {
            cells[row.width] = cell;
            row.excess = after;
        }
        row.width++;
        if (reader_skip_spaces(reader) && cell_of(cursor_peek(&reader->at))) {
            reader_vary(reader, &after, VARIATION_SPACED_CELLS);
            row.spaces++;
        }
    }
    return row;
}

static bool fail_cell(const Reader *reader) {
    const int code = cursor_peek(&reader->at);
    reader_expected(reader, "a cell (one of ? . / \\ | - @)");
    if (code == 0x2026)
        error_hint(reader->error, "an editor may have joined three dots");
    else if (code >= 0x2010 && code <= 0x2015)
        error_hint(reader->error, "an editor may have turned '-' or '--' into a dash");
    return false;
}

static bool fail_width(const Reader *reader, const TextRow *row, int number, int width) {
    reader_fail(reader, &row->excess, "row %d has %d cell%s, but the width is %d", number,
                row->width, row->width == 1 ? "" : "s", width);
    if (row->width > width && row->width - row->backslash_pairs <= width)
        error_hint(reader->error, "Markdown or a shell may have doubled a backslash");
    else if (row->width + row->spaces == width)
        error_hint(reader->error, "an empty cell is '.', not a space");
    else if (row->width < width && 2 * row->width >= width)
        error_hint(reader->error, "Markdown or a shell may have eaten a backslash");
    return false;
}

/* Whether the rows are over: the text has ended, or this line is a number or a fence. */
static bool past_rows(const Reader *reader) {
    Reader ahead = *reader;
    ahead.error = NULL;
    int64_t number = 0;
    return reader_number(&ahead, "", INT32_MIN, INT32_MAX, &number) || reader_skip_to_end(&ahead);
}

bool rows_read(Reader *reader, int height, int width, char *cells) {
    for (int done = 0; done < height; done++) {
        reader_skip_blank(reader);
        if (past_rows(reader))
            return reader_fail(reader, &reader->at, "expected %d row%s of cells, found %d", height,
                               height == 1 ? "" : "s", done);
        const TextRow row = scan_row(reader, cells + ((size_t)done * (size_t)width), width);
        if (!cursor_at_line_end(&reader->at))
            return fail_cell(reader);
        if (row.width != width)
            return fail_width(reader, &row, done + 1, width);
    }
    reader_skip_blank(reader);
    if (cell_of(cursor_peek(&reader->at)) && !past_rows(reader))
        return reader_fail(reader, &reader->at, "there are more rows than the height of %d",
                           height);
    return true;
}

RowsShape rows_survey(Reader reader) {
    RowsShape shape = {0};
    reader_skip_blank(&reader);
    while (cell_of(cursor_peek(&reader.at))) {
        const TextRow row = scan_row(&reader, NULL, 0);
        shape.width = shape.height == 0 || shape.width == row.width ? row.width : 0;
        shape.has_free_cell |= row.has_free_cell;
        shape.height++;
        reader_skip_blank(&reader);
    }
    shape.ends_text = reader_skip_to_end(&reader);
    return shape;
}
