/* Holds the heuristic to the optimum that the library proves. */
#undef NDEBUG
#include "heuristic.h"

#include <assert.h>
#include <exactmirrors.h>
#include <string.h>

static const char *const BOARDS[] = {
    "1 2\n??\n1\n0 1\n",
    "3 3\n???\n?@?\n???\n2\n0 1\n6 5\n",
    "4 4\n/.??\n?@..\n.|?.\n?.\\?\n7\n0 3\n0 7\n3 0\n5 8\n7 0\n8 5\n8 7\n",
};

/* Returns the size of the heuristic's answer. */
static size_t run_heuristic(const char *board, char *answer, size_t capacity) {
    FILE *in = tmpfile();
    FILE *out = tmpfile();
    assert(in && out);
    fputs(board, in);
    rewind(in);
    heuristic(in, out, 0);
    rewind(out);
    const size_t size = fread(answer, 1, capacity, out);
    fclose(in);
    fclose(out);
    return size;
}

static void expect_optimal(const char *text) {
    char printed[4096];
    const size_t size = run_heuristic(text, printed, sizeof printed);
    em_board *board = NULL;
    em_answer *answer = NULL;
    em_result *best = NULL;
    em_verdict verdict;
    assert(em_board_parse(text, strlen(text), &board, NULL) == EM_OK);
    assert(em_answer_parse(board, printed, size, EM_READ_STRICT, &answer, NULL) == EM_OK);
    assert(em_check(board, answer, &verdict));
    assert(em_solve(board, NULL, &best, NULL) == EM_OK);
    assert(em_result_status(best) == EM_STATUS_OPTIMAL);
    assert(verdict.strength == em_result_strength(best));
    printf("optimal: strength %d\n", verdict.strength);
    em_result_free(best);
    em_answer_free(answer);
    em_board_free(board);
}

int main(void) {
    for (size_t i = 0; i < sizeof BOARDS / sizeof *BOARDS; i++)
        expect_optimal(BOARDS[i]);
    return 0;
}
