/* A user's program that reads, traces and scores. It exits 0 if all is as the rules say. */
#include <exactmirrors.h>

int main(void) {
    /* The beam crosses a cell, turns back at the mirror and crosses the cell again. */
    const char board_text[] = "1 2\n??\n1\n0 1\n";
    const char answer_text[] = "0 1\n.|\n";
    em_board *board = NULL;
    em_answer *answer = NULL;
    em_verdict verdict;
    const bool right = em_board_parse(board_text, sizeof board_text - 1, &board, NULL) == EM_OK &&
                       em_answer_parse(board, answer_text, sizeof answer_text - 1, EM_READ_STRICT,
                                       &answer, NULL) == EM_OK &&
                       em_check(board, answer, &verdict) && verdict.strength == 3 &&
                       em_score_tenths(10, 2, 3, verdict.strength) == 100;
    em_answer_free(answer);
    em_board_free(board);
    return right ? 0 : 1;
}
