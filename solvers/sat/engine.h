/* An incremental SAT solver behind IPASIR, with the same behaviour for every library and version.
 * Variables count from 1, and a literal is a variable or its negative. One engine is used by one
 * thread at a time. */
#ifndef SOLVERS_SAT_ENGINE_H
#define SOLVERS_SAT_ENGINE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SatEngine SatEngine;

typedef enum { SAT_UNDECIDED, SAT_SATISFIED, SAT_REFUTED, SAT_OUT_OF_MEMORY } SatOutcome;

/* `stopped`, which may be NULL, is polled before and during each solve. Returns NULL when out of
 * memory. */
SatEngine *sat_engine_new(unsigned seed, bool (*stopped)(void *), void *context);
/* Returns how many clauses the solver has learnt since this was last called, which `stopped` may
 * do. Any library but CaDiCaL is taken to learn one for each poll. */
int sat_engine_take_learnt(SatEngine *engine);
void sat_engine_free(SatEngine *engine);

/* Adds a clause. A failed allocation is remembered, and returned by every later solve. */
void sat_engine_add(SatEngine *engine, const int *literals, int count);

/* Returns SAT_UNDECIDED after a stop or after `conflict_limit` conflicts. A negative limit means no
 * limit. IPASIR has no call to set one, so any library but CaDiCaL ignores it. */
SatOutcome sat_engine_solve(SatEngine *engine, const int *assumptions, int count,
                            int conflict_limit);

/* The two results are copies: they hold until the next solve, whatever clauses are added. */

/* The variable's value after SAT_SATISFIED; false for one that had not been used by then. */
bool sat_engine_value(SatEngine *engine, int variable);
/* After SAT_REFUTED, whether the refutation used this assumption. */
bool sat_engine_failed(SatEngine *engine, int literal);

#ifdef __cplusplus
}
#endif

#endif
