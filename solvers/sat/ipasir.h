/* The IPASIR functions that the engine calls. Debian's CaDiCaL has them but ships no header. */
#ifndef SOLVERS_SAT_IPASIR_H
#define SOLVERS_SAT_IPASIR_H

#ifdef __cplusplus
extern "C" {
#endif

enum { IPASIR_SATISFIED = 10, IPASIR_REFUTED = 20 };

const char *ipasir_signature(void);
void *ipasir_init(void);
void ipasir_release(void *solver);
void ipasir_add(void *solver, int literal_or_zero);
void ipasir_assume(void *solver, int literal);
int ipasir_solve(void *solver);
int ipasir_val(void *solver, int literal);
int ipasir_failed(void *solver, int literal);
void ipasir_set_terminate(void *solver, void *state, int (*terminate)(void *state));

#ifdef EXACTMIRRORS_CADICAL_EXTRAS
/* This is part of IPASIR, but not every library has it. */
void ipasir_set_learn(void *solver, void *state, int max_length,
                      void (*learn)(void *state, int *clause));
/* CaDiCaL's own C interface accepts the pointer from ipasir_init. */
void ccadical_set_option(void *solver, const char *name, int value);
void ccadical_limit(void *solver, const char *name, int limit);
#endif

#ifdef __cplusplus
}
#endif

#endif
