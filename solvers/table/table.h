/* The backends, by their public names. */
#ifndef SOLVERS_TABLE_TABLE_H
#define SOLVERS_TABLE_TABLE_H

#include "exactmirrors.h"
#include "solvers/backend.h"

enum { BACKEND_COUNT = EM_BACKEND_SWEEP + 1 };

/* EM_BACKEND_AUTO is a schedule, and has no entry. */
extern const Backend BACKENDS[BACKEND_COUNT];

#endif
