/* Keeps the first part of the beam, lets the rest wander at random, and takes the new beam unless
 * it is much weaker. What counts as much shrinks to nothing, and then it starts afresh. */
#include "heuristic.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_SIDE = 100, MAX_HOLES = 4 * MAX_SIDE, STARTS = 40, ROUNDS = 500 };

/* At first, a new beam that is up to this much weaker may be taken. Set it with -DSLACK=N. */
#ifndef SLACK
#define SLACK 12
#endif

typedef struct {
    int height, width, hole_count;
    char cells[MAX_SIDE * MAX_SIDE];
    int holes[MAX_HOLES][2];
} Board;

typedef struct {
    int entry, strength;
    char cells[MAX_SIDE * MAX_SIDE]; /* a free cell that the beam misses stays `?` */
} Beam;

static int random_below(uint64_t *state, int limit) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (int)(*state >> 33U) % limit;
}

static bool read_number(FILE *in, int max, int *number) {
    char word[8];
    *number = fscanf(in, "%7s", word) == 1 ? (int)strtol(word, NULL, 10) : -1;
    return *number >= 0 && *number <= max;
}

static bool read_board(FILE *in, Board *board) {
    bool read =
        read_number(in, MAX_SIDE, &board->height) && read_number(in, MAX_SIDE, &board->width);
    for (int i = 0; read && i < board->height * board->width; i++)
        read = fscanf(in, " %c", &board->cells[i]) == 1;
    read = read && read_number(in, MAX_HOLES, &board->hole_count);
    for (int i = 0; read && i < board->hole_count; i++)
        read = read_number(in, 2 * board->width, &board->holes[i][0]) &&
               read_number(in, 2 * board->height, &board->holes[i][1]);
    return read;
}

static bool is_hole(const Board *board, int x, int y) {
    for (int i = 0; i < board->hole_count; i++)
        if (board->holes[i][0] == x && board->holes[i][1] == y)
            return true;
    return false;
}

static bool is_inside(const Board *board, int x, int y) {
    return x > 0 && x < 2 * board->width && y > 0 && y < 2 * board->height;
}

/* Mostly a diagonal mirror, which the beam can use twice; now and then a flat one to end at. */
static char random_cell(uint64_t *random, int dx) {
    if (random_below(random, 24) == 0)
        return dx ? '|' : '-';
    return "//\\\\."[random_below(random, 5)];
}

/* Shoots the beam, and returns its strength, or 0 if it is absorbed. It fills the free cells as it
 * meets them: like `old` within the length `kept`, and then at random. */
static int shoot(const Board *board, const Beam *old, int kept, Beam *beam, uint64_t *random) {
    int x = board->holes[beam->entry][0];
    int y = board->holes[beam->entry][1];
    int dx = (x == 0) - (x == 2 * board->width);
    int dy = (y == 0) - (y == 2 * board->height);
    int length = 0;
    memcpy(beam->cells, board->cells, (size_t)board->height * (size_t)board->width);
    for (; is_inside(board, x + dx, y + dy); length += 2) {
        x += dx;
        y += dy;
        const int at = y / 2 * board->width + x / 2;
        if (beam->cells[at] == '?' && length < kept)
            beam->cells[at] = old->cells[at];
        if (beam->cells[at] == '?')
            beam->cells[at] = random_cell(random, dx);
        const char cell = beam->cells[at];
        if (cell == '/' || cell == '\\') {
            const int sign = cell == '/' ? -1 : 1;
            const int turned = sign * dy;
            dy = sign * dx;
            dx = turned;
        } else if (cell != '.') {
            return cell == (dx ? '|' : '-') ? length + 1 : 0;
        }
        x += dx;
        y += dy;
    }
    return is_hole(board, x, y) ? length : 0;
}

static void write_answer(FILE *out, const Board *board, const Beam *beam) {
    fprintf(out, "%d %d\n", board->holes[beam->entry][0], board->holes[beam->entry][1]);
    for (int i = 0; i < board->height * board->width; i++) {
        fputc(beam->cells[i] == '?' ? '.' : beam->cells[i], out);
        if ((i + 1) % board->width == 0)
            fputc('\n', out);
    }
}

static void anneal(const Board *board, Beam *best, uint64_t *random) {
    Beam current = {0};
    Beam next = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const int kept = random_below(random, current.strength + 1);
        next.entry = kept ? current.entry : random_below(random, board->hole_count);
        next.strength = shoot(board, &current, kept, &next, random);
        const int slack = random_below(random, 1 + SLACK * (ROUNDS - round) / ROUNDS);
        if (next.strength > 0 && next.strength + slack >= current.strength)
            current = next;
        if (current.strength > best->strength)
            *best = current;
    }
}

bool heuristic(FILE *in, FILE *out, uint64_t seed) {
    Board board = {0};
    Beam best = {0};
    if (!read_board(in, &board))
        return false;
    for (int start = 0; start < STARTS && board.hole_count > 0; start++)
        anneal(&board, &best, &seed);
    if (best.strength > 0)
        write_answer(out, &board, &best);
    return true;
}
