#include "board/read.h"

#include "board/rows.h"

#include <limits.h>

static bool read_entry(Reader *reader, Point *entry) {
    if (cursor_peek(&reader->at) == TEXT_END)
        return reader_fail(reader, &reader->at, "the text is empty; an answer begins with 'x y'");
    if (!reader_int(reader, "the entry's x", 0, INT_MAX, &entry->x)) {
        if (reader->title_line > 0)
            error_hint(reader->error, "line %d has a letter, so it was skipped as a title",
                       reader->title_line);
        return false;
    }
    reader_skip_blank(reader);
    return reader_int(reader, "the entry's y", 0, INT_MAX, &entry->y) && reader_end_line(reader);
}

static bool read_answer(Reader *reader, Answer *answer) {
    if (!reader_skip_preamble(reader) || !read_entry(reader, &answer->entry) ||
        !rows_read(reader, answer->height, answer->width, answer->cells))
        return false;
    if (reader_skip_to_end(reader))
        return true;
    reader_expected(reader, "the end of the text after the rows");
    if (answer->entry.x == answer->height && answer->entry.y == answer->width)
        error_hint(reader->error, "this looks like a board, not an answer");
    return false;
}

em_code answer_read(const Board *board, const char *text, size_t size, em_reading reading,
                    Answer **answer, em_error *error) {
    *answer = NULL;
    Reader reader;
    if (!reader_open(&reader, text, size, BOARD_MAX_BYTES, error))
        return EM_ERROR_INPUT;
    Answer *read = answer_blank(board);
    if (!read)
        return error_set(error, EM_ERROR_MEMORY, "out of memory");
    if (!read_answer(&reader, read) ||
        (reading == EM_READ_STRICT && !reader_refuse_variations(&reader))) {
        answer_free(read);
        return EM_ERROR_INPUT;
    }
    reader_notes(&reader, &read->notes);
    *answer = read;
    return EM_OK;
}
