/* The oracle's boards: making, turning, writing and reading them. */
#include "oracle.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SMALL_AREA = 36, SMALL_FREE_CELLS = 13 };

/* SplitMix64, so that a seed means the same board everywhere. */
static int random_below(uint64_t *state, int limit) {
    uint64_t z = *state += 0x9E3779B97F4A7C15U;
    z = (z ^ z >> 30) * 0xBF58476D1CE4E5B9U;
    z = (z ^ z >> 27) * 0x94D049BB133111EBU;
    return (int)(((z ^ z >> 31) >> 32) * (uint64_t)limit >> 32);
}

/* Each string is a bag to draw cells from. */
static void draw_cells(OracleBoard *board, uint64_t *random) {
    static const char *const mixes[] = {
        "?",
        "??..",
        "????@",
        "/\\???",
        "??????|-",
        "??..../\\/\\",
        "????????../\\|-@",
        "???../\\|-@",
        "?../\\../\\",
        "????????????./\\@",
    };
    const char *mix = mixes[random_below(random, sizeof mixes / sizeof *mixes)];
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            board->cells[row][column] = mix[random_below(random, (int)strlen(mix))];
}

static void draw_holes(OracleBoard *board, uint64_t *random) {
    OraclePoint *places = board->holes;
    int count = 0;
    for (int row = 0; row < board->height; row++) {
        places[count++] = (OraclePoint){0, 2 * row + 1};
        places[count++] = (OraclePoint){2 * board->width, 2 * row + 1};
    }
    for (int column = 0; column < board->width; column++) {
        places[count++] = (OraclePoint){2 * column + 1, 0};
        places[count++] = (OraclePoint){2 * column + 1, 2 * board->height};
    }
    const int any = 1 + random_below(random, count);
    const int counts[] = {1, 1, 2, 2, 3, 4, any, any, count};
    board->hole_count = counts[random_below(random, sizeof counts / sizeof *counts)];
    for (int i = 0; i < board->hole_count; i++) {
        const int pick = i + random_below(random, count - i);
        const OraclePoint hole = places[pick];
        places[pick] = places[i];
        places[i] = hole;
    }
}

OracleBoard oracle_random_board(uint64_t seed, int height, int width) {
    OracleBoard board = {.height = height, .width = width};
    draw_cells(&board, &seed);
    draw_holes(&board, &seed);
    return board;
}

/* Free cells on both sides make the door a way between the rooms' rings. */
static void open_door(OracleBoard *board, int row, int column, int down, int right) {
    if (row + down >= board->height || column + right >= board->width)
        return;
    board->cells[row][column] = '.';
    board->cells[row - down][column - right] = board->cells[row + down][column + right] = '?';
}

static void draw_room(OracleBoard *board, uint64_t *random, OraclePoint first, OraclePoint last,
                      const char *bag) {
    for (int row = first.y; row <= last.y; row++)
        for (int column = first.x; column <= last.x; column++) {
            char *cell = &board->cells[row][column];
            if ((row == first.y || row == last.y) && (column == first.x || column == last.x))
                *cell = '?';
            else if (*cell != '?')
                *cell = bag[random_below(random, (int)strlen(bag))];
        }
    if (random_below(random, 5))
        open_door(board, first.y + random_below(random, last.y - first.y + 1), last.x + 1, 0, 1);
    if (random_below(random, 5))
        open_door(board, last.y + 1, first.x + random_below(random, last.x - first.x + 1), 1, 0);
}

OracleBoard oracle_rooms_board(uint64_t seed, int height, int width, const char *bag) {
    OracleBoard board = {.height = height, .width = width};
    for (int row = 0; row < height; row++)
        memset(board.cells[row], '@', width);
    const int rows = 3 + random_below(&seed, 3), columns = 3 + random_below(&seed, 3);
    for (int top = 0; top < height; top += rows + 1)
        for (int left = 0; left < width; left += columns + 1) {
            const OraclePoint last = {(left + columns < width ? left + columns : width) - 1,
                                      (top + rows < height ? top + rows : height) - 1};
            draw_room(&board, &seed, (OraclePoint){left, top}, last, bag);
        }
    draw_holes(&board, &seed);
    return board;
}

int oracle_free_cells(const OracleBoard *board) {
    int count = 0;
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            count += board->cells[row][column] == '?';
    return count;
}

OracleBoard oracle_small_board(uint64_t seed) {
    static const int sides[] = {1, 2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 7, 9};
    int height, width;
    do {
        height = sides[random_below(&seed, sizeof sides / sizeof *sides)];
        width = sides[random_below(&seed, sizeof sides / sizeof *sides)];
    } while (height * width > SMALL_AREA);

    OracleBoard board = oracle_random_board(~seed, height, width);
    while (oracle_free_cells(&board) > SMALL_FREE_CELLS) {
        const int row = random_below(&seed, height);
        char *cell = &board.cells[row][random_below(&seed, width)];
        if (*cell == '?')
            *cell = "../\\"[random_below(&seed, 4)];
    }
    return board;
}

static char exchange(char cell, char one, char other) {
    if (cell == one)
        return other;
    if (cell == other)
        return one;
    return cell;
}

static OracleBoard transpose(const OracleBoard *board) {
    OracleBoard image = {.height = board->width, .width = board->height};
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            image.cells[column][row] = exchange(board->cells[row][column], '|', '-');
    image.hole_count = board->hole_count;
    for (int i = 0; i < board->hole_count; i++)
        image.holes[i] = (OraclePoint){board->holes[i].y, board->holes[i].x};
    return image;
}

static OracleBoard flip(const OracleBoard *board) {
    OracleBoard image = *board;
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            image.cells[row][board->width - 1 - column] =
                exchange(board->cells[row][column], '/', '\\');
    for (int i = 0; i < board->hole_count; i++)
        image.holes[i].x = 2 * board->width - board->holes[i].x;
    return image;
}

/* A flip and a transposition make a quarter turn, so taking them in turns meets all eight. */
OracleBoard oracle_symmetry(const OracleBoard *board, int symmetry) {
    OracleBoard image = *board;
    for (int i = 0; i < symmetry; i++)
        image = i % 2 ? transpose(&image) : flip(&image);
    return image;
}

static void append_line(OracleText *out, const char *line) {
    const size_t used = strlen(out->text);
    snprintf(out->text + used, sizeof out->text - used, "%s\n", line);
}

static void append_pair(OracleText *out, int first, int second) {
    char line[32];
    snprintf(line, sizeof line, "%d %d", first, second);
    append_line(out, line);
}

OracleText oracle_board_text(const OracleBoard *board) {
    OracleText out = {""};
    append_pair(&out, board->height, board->width);
    for (int row = 0; row < board->height; row++)
        append_line(&out, board->cells[row]);
    char count[16];
    snprintf(count, sizeof count, "%d", board->hole_count);
    append_line(&out, count);
    for (int i = 0; i < board->hole_count; i++)
        append_pair(&out, board->holes[i].x, board->holes[i].y);
    return out;
}

OracleText oracle_answer_text(const OracleBoard *board, const OracleAnswer *answer) {
    OracleText out = {""};
    append_pair(&out, answer->entry.x, answer->entry.y);
    for (int row = 0; row < board->height; row++)
        append_line(&out, answer->cells[row]);
    return out;
}

static bool read_number(FILE *file, int limit, int *number) {
    char word[8], *end;
    if (fscanf(file, "%7s", word) != 1)
        return false;
    *number = (int)strtol(word, &end, 10);
    return !*end && *number >= 0 && *number <= limit;
}

static bool read_board(FILE *file, OracleBoard *board) {
    _Static_assert(ORACLE_MAX_SIDE == 20, "the width in the format below");
    if (!read_number(file, ORACLE_MAX_SIDE, &board->height) ||
        !read_number(file, ORACLE_MAX_SIDE, &board->width))
        return false;
    for (int row = 0; row < board->height; row++)
        if (fscanf(file, "%20s", board->cells[row]) != 1 ||
            (int)strlen(board->cells[row]) != board->width)
            return false;
    if (!read_number(file, ORACLE_MAX_HOLES, &board->hole_count))
        return false;
    for (int i = 0; i < board->hole_count; i++)
        if (!read_number(file, 2 * board->width, &board->holes[i].x) ||
            !read_number(file, 2 * board->height, &board->holes[i].y))
            return false;
    return true;
}

bool oracle_read_board(const char *path, OracleBoard *board) {
    *board = (OracleBoard){0};
    FILE *file = fopen(path, "r");
    if (!file)
        return false;
    const bool read = read_board(file, board);
    fclose(file);
    return read;
}
