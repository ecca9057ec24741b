/* Solves the oracle's boards through the public interface, and holds each result to the rules. */
#ifndef TESTS_SUPPORT_SOLVING_H
#define TESTS_SUPPORT_SOLVING_H

#include "exactmirrors.h"
#include "oracle.h"

/* How to solve; all zero is the default. */
typedef struct {
    em_backend backend;
    em_encoding encoding;
    bool bare; /* presolve off */
    double gap;
    uint64_t seed;
    int threads;
    int target;
    const OracleAnswer *start;
    const OracleAnswer *known; /* an optimal answer, to check every row, fixing and bound against */
} Request;

/* Bare `flow` uses neither the wire graph nor the presolve, and is far slower. */
static inline bool is_cross_check(Request request) {
    return request.bare && request.encoding == EM_ENCODING_FLOW;
}

/* The seed's small board. Bare `flow` is many times slower than `trail` and slows with the area, so
 * for it most boards are smaller still. */
OracleBoard small_board_for(Request request, int seed);

/* A board of any size, by its path from benchmarks/boards. */
em_board *board_from_set(const char *path);
em_board *to_board(const OracleBoard *board);
OracleBoard from_board(const em_board *board);
OracleAnswer from_answer(const OracleBoard *board, const em_answer *answer);
em_answer *to_answer(const OracleBoard *board, const em_board *parsed, const OracleAnswer *answer);
/* Without the start and the known answer, which need a board. */
em_options *to_options(Request request);

/* The strength that the oracle's tracer gives the result's answer; 0 with none or a bad one. */
int traced_strength(const OracleBoard *board, const em_result *result);

/* Returns whether the backend has done any work, going by its counter. A solve that the presolve
 * settles reaches no backend. For EM_BACKEND_AUTO, only SAT and the ILP count: the sweep comes
 * first, and settles most small boards before either of them, or a second thread, is started. */
bool backend_ran(const em_result *result, em_backend backend);

/* Fails, and prints the board, unless status, strength, bound and answer fit this optimum. Returns
 * backend_ran for the request's backend. */
bool expect_optimum(const OracleBoard *board, Request request, int optimum);

/* expect_optimum for the `count` boards of optima.tsv whose names begin with `prefix`. Returns on
 * how many of them the backend ran. */
int expect_known_optima(const char *prefix, int count, Request request);

/* The optimum as the solver has it, for a board beyond the oracle. */
int solved_optimum(const OracleBoard *board, Request request);

#endif
