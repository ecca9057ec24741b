#include "board/fingerprint.h"

#include <inttypes.h>
#include <stdio.h>

static uint64_t hash_line(uint64_t hash, const char *text, int length) {
    for (int i = 0; i <= length; i++)
        hash = (hash ^ (unsigned char)(i < length ? text[i] : '\n')) * 0x100000001b3U;
    return hash;
}

static uint64_t hash_pair(uint64_t hash, int first, int second) {
    char line[32];
    return hash_line(hash, line, snprintf(line, sizeof line, "%d %d", first, second));
}

uint64_t board_hash(const Board *board) {
    char line[16];
    uint64_t hash = hash_pair(0xcbf29ce484222325U, board->height, board->width);
    for (int row = 0; row < board->height; row++)
        hash = hash_line(hash, board->cells + row * board->width, board->width);
    hash = hash_line(hash, line, snprintf(line, sizeof line, "%d", board->hole_count));
    for (int i = 0; i < board->hole_count; i++)
        hash = hash_pair(hash, board->holes[i].x, board->holes[i].y);
    return hash;
}

Fingerprint board_fingerprint(const Board *board) {
    Fingerprint fingerprint;
    (void)snprintf(fingerprint.text, sizeof fingerprint.text, "%016" PRIx64, board_hash(board));
    return fingerprint;
}
