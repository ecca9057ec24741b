/* A user's program: prints the optimum of the board on standard input, once from each backend. */
#include <exactmirrors.h>
#include <stdio.h>
#include <stdlib.h>

/* Names that the library has inside. It must neither clash with these nor call them. */
#define OWN_FUNCTION(name)                                                                         \
    void name(void);                                                                               \
    void name(void) {                                                                              \
        abort();                                                                                   \
    }
OWN_FUNCTION(board_read)
OWN_FUNCTION(graph_new)
OWN_FUNCTION(require)
OWN_FUNCTION(ipasir_init)
OWN_FUNCTION(ipasir_add)
OWN_FUNCTION(ipasir_solve)
OWN_FUNCTION(ipasir_release)

static bool print_optimum(const em_board *board, em_backend backend) {
    em_options *options = em_options_new();
    em_result *result = NULL;
    /* This encoding goes straight to the backend. */
    const bool solved = options && em_options_set_encoding(options, EM_ENCODING_FLOW) == EM_OK &&
                        em_options_set_backend(options, backend) == EM_OK &&
                        em_solve(board, options, &result, NULL) == EM_OK &&
                        em_result_status(result) == EM_STATUS_OPTIMAL;
    if (solved)
        printf("%d\n", em_result_strength(result));
    em_result_free(result);
    em_options_free(options);
    return solved;
}

int main(void) {
    char text[4096];
    const size_t size = fread(text, 1, sizeof text, stdin);
    em_board *board = NULL;
    const bool solved = em_board_parse(text, size, &board, NULL) == EM_OK &&
                        print_optimum(board, EM_BACKEND_SAT) &&
                        print_optimum(board, EM_BACKEND_ILP);
    em_board_free(board);
    return solved ? 0 : 1;
}
