/* Ties stored files to a board, however its own file is laid out. */
#ifndef BOARD_FINGERPRINT_H
#define BOARD_FINGERPRINT_H

#include "board/board.h"

#include <stdint.h>

typedef struct {
    char text[17]; /* 16 lower-case hexadecimal digits */
} Fingerprint;

/* FNV-1a, 64 bits, of the board in the contest's format: single spaces, a line feed after every
 * line, and the distinct holes sorted by x and then y. Stored files hold it, so it
 * cannot change. */
uint64_t board_hash(const Board *board);
/* The same number as text. */
Fingerprint board_fingerprint(const Board *board);

#endif
