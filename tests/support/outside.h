/* Takes a board through `export`, a real outside solver and `decode`, in the scratch folder. */
#ifndef TESTS_SUPPORT_OUTSIDE_H
#define TESTS_SUPPORT_OUTSIDE_H

#include "oracle.h"

typedef struct {
    const char *format;
    const char *solver; /* a command that reads the file `problem` */
} Route;

extern const Route CNF_ROUTE, WCNF_ROUTE, OPB_ROUTE, LP_ROUTE, MPS_ROUTE;

typedef struct {
    const Route *route;
    const char *encoding;
    int target; /* 0 for none */
} Trip;

/* Exports the file `board` to `problem`, and leaves the solver's output in `solution`. A solver
 * that is missing or fails makes the test fail. */
void outside_solve(Trip trip);

/* Fails, and prints the board, unless the decoded answer has the optimum by the oracle's tracer
 * (for CNF: the target), or the solver finds no solution where there is none. */
void expect_round_trip(const OracleBoard *board, Trip trip, int optimum);

#endif
