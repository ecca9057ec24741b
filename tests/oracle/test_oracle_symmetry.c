/* Beyond exhaustive search, the backends and a board's eight images must agree with each other. */
#include "support/pairs.h"

TEST_CASES(turning_a_board_keeps_its_optimum, ALL_PAIRS(turning_a_board_keeps_its_optimum)) {
    const Request request = request_of(state);
    const Request other = {.backend =
                               request.backend == EM_BACKEND_SAT ? EM_BACKEND_ILP : EM_BACKEND_SAT};
    const bool flow = request.bare || request.encoding == EM_ENCODING_FLOW;
    for (int seed = 0; seed < (flow ? 10 : 40); seed++) {
        const OracleBoard board = flow ? oracle_random_board(seed, 4, 5)
                                       : oracle_random_board(seed, 5 + seed % 4, 6 + seed % 7);
        const int optimum = solved_optimum(&board, other);
        for (int symmetry = 0; symmetry < ORACLE_SYMMETRIES; symmetry++) {
            const OracleBoard image = oracle_symmetry(&board, symmetry);
            expect_optimum(&image, request, optimum);
        }
    }
}
