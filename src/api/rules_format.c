/* Boards and answers in the contest's formats. */
#include "board/board.h"
#include "exactmirrors.h"

#include <stdarg.h>
#include <stdio.h>

/* As snprintf, after the `length` bytes that came before. */
static size_t append(char *buffer, size_t size, size_t length, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const bool fits = length < size;
    length += (size_t)vsnprintf(fits ? buffer + length : NULL, fits ? size - length : 0, format,
                                arguments);
    va_end(arguments);
    return length;
}

static size_t append_rows(char *buffer, size_t size, size_t length, const char *cells, int height,
                          int width) {
    for (int row = 0; row < height; row++)
        length = append(buffer, size, length, "%.*s\n", width, cells + row * width);
    return length;
}

size_t em_board_format(const em_board *board, char *buffer, size_t size) {
    size_t length = append(buffer, size, 0, "%d %d\n", board->height, board->width);
    length = append_rows(buffer, size, length, board->cells, board->height, board->width);
    length = append(buffer, size, length, "%d\n", board->hole_count);
    for (int i = 0; i < board->hole_count; i++)
        length = append(buffer, size, length, "%d %d\n", board->holes[i].x, board->holes[i].y);
    return length;
}

size_t em_answer_format(const em_answer *answer, char *buffer, size_t size) {
    const size_t length = append(buffer, size, 0, "%d %d\n", answer->entry.x, answer->entry.y);
    return append_rows(buffer, size, length, answer->cells, answer->height, answer->width);
}
