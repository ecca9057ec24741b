/* What the libFuzzer targets share. Each other file here but replay.c is one target. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "board/read.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void insist(bool holds) {
    if (!holds)
        abort();
}

/* A refusal has a cause and a line, and is safe to print. */
static inline void insist_on_refusal(em_code code, const em_error *error) {
    insist(code == EM_ERROR_INPUT && error->message[0] && error->line > 0);
    insist(!strpbrk(error->message, "\n\r\x1b") && !strpbrk(error->excerpt, "\n\r\x1b"));
}

/* For a parser that needs a board: takes one of up to 36 cells and a zero byte off the front of the
 * input. NULL if they are not there. */
static inline Board *take_small_board(const uint8_t **data, size_t *size) {
    const uint8_t *const zero = *size ? memchr(*data, 0, *size) : NULL;
    Board *board = NULL;
    if (!zero || board_read((const char *)*data, zero - *data, &board, NULL) != EM_OK)
        return NULL;
    *size -= zero + 1 - *data;
    *data = zero + 1;
    if (board->height <= 9 && board->width <= 9 && board->height * board->width <= 36)
        return board;
    board_free(board);
    return NULL;
}

#endif
