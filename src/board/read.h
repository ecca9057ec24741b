/* The board file and the answer file, as docs/rules.md describes them. On failure the result is
 * NULL. */
#ifndef BOARD_READ_H
#define BOARD_READ_H

#include "board/board.h"
#include "exactmirrors.h"

/* Four times the largest board with spaced cells in UTF-16. */
enum { BOARD_MAX_BYTES = EM_MAX_BOARD_BYTES };

em_code board_read(const char *text, size_t size, Board **board, em_error *error);
em_code answer_read(const Board *board, const char *text, size_t size, em_reading reading,
                    Answer **answer, em_error *error);

#endif
