#include "board/board.h"

#include <stdlib.h>
#include <string.h>

Board *board_new(int height, int width) {
    Board *board = malloc(sizeof *board);
    if (!board)
        return NULL;
    const size_t area = (size_t)height * (size_t)width;
    const size_t border = 2 * ((size_t)height + (size_t)width);
    *board = (Board){.height = height,
                     .width = width,
                     .cells = malloc(area),
                     .holes = calloc(border, sizeof(Point)),
                     .is_hole = calloc(border, sizeof(bool))};
    if (!board->cells || !board->holes || !board->is_hole) {
        board_free(board);
        return NULL;
    }
    memset(board->cells, '?', area);
    return board;
}

void board_list_holes(Board *board) {
    board->hole_count = 0;
    for (int x = 0; x <= 2 * board->width; x++) {
        const bool side = x == 0 || x == 2 * board->width;
        for (int y = 0; y <= 2 * board->height; y += side ? 1 : 2 * board->height)
            if (board_has_hole(board, (Point){x, y}))
                board->holes[board->hole_count++] = (Point){x, y};
    }
}

void board_free(Board *board) {
    if (!board)
        return;
    free(board->cells);
    free(board->holes);
    free(board->is_hole);
    free(board);
}

int board_border_index(const Board *board, Point point) {
    const int height = board->height;
    const int width = board->width;
    if (point.x < 0 || point.x > 2 * width || point.y < 0 || point.y > 2 * height ||
        point.x % 2 == point.y % 2)
        return -1;
    if (point.x == 0)
        return point.y / 2;
    if (point.y == 2 * height)
        return height + (point.x / 2);
    if (point.x == 2 * width)
        return (2 * height) + width - 1 - (point.y / 2);
    if (point.y == 0)
        return (2 * (height + width)) - 1 - (point.x / 2);
    return -1;
}

bool board_has_hole(const Board *board, Point point) {
    const int index = board_border_index(board, point);
    return index >= 0 && board->is_hole[index];
}

Direction board_inward(const Board *board, Point hole) {
    if (hole.x == 0)
        return RIGHT;
    if (hole.x == 2 * board->width)
        return LEFT;
    return hole.y == 0 ? DOWN : UP;
}

Answer *answer_copy(const Answer *answer) {
    const size_t area = (size_t)answer->height * (size_t)answer->width;
    Answer *copy = malloc(sizeof *copy);
    char *cells = malloc(area);
    if (!copy || !cells) {
        free(copy);
        free(cells);
        return NULL;
    }
    *copy = *answer;
    copy->cells = memcpy(cells, answer->cells, area);
    return copy;
}

void answer_clear(Answer *answer, const Board *board) {
    for (int i = 0; i < board->height * board->width; i++)
        answer->cells[i] = (char)(board->cells[i] == '?' ? '.' : board->cells[i]);
}

Answer *answer_blank(const Board *board) {
    const Answer unfilled = {.height = board->height, .width = board->width, .cells = board->cells};
    Answer *answer = answer_copy(&unfilled);
    if (answer)
        answer_clear(answer, board);
    return answer;
}

void answer_free(Answer *answer) {
    if (!answer)
        return;
    free(answer->cells);
    free(answer);
}
