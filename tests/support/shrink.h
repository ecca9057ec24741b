/* Makes a board that shows a fault as small and plain as it can be. */
#ifndef TESTS_SUPPORT_SHRINK_H
#define TESTS_SUPPORT_SHRINK_H

#include "oracle.h"

typedef bool (*ShowsFault)(const OracleBoard *board, void *context);

/* The result shows the fault too, and does not once any one line, hole or mirror is taken away. */
OracleBoard shrink(OracleBoard board, ShowsFault shows_fault, void *context);

#endif
