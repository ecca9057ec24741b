/* The solved boards of benchmarks/boards/optima.tsv. */
#ifndef TESTS_SUPPORT_OPTIMA_H
#define TESTS_SUPPORT_OPTIMA_H

#include "oracle.h"

typedef struct {
    OracleBoard board;
    int optimum; /* 0 with no valid beam */
} KnownBoard;

/* Visits the boards whose names begin with `prefix`, and fails unless there are `count` of them. */
void each_known_board(const char *prefix, int count,
                      void (*visit)(const KnownBoard *known, const void *context),
                      const void *context);

/* The one board whose name begins with `prefix`. */
KnownBoard known_board(const char *prefix);

#endif
