/* What the Python package needs beyond the public header. Only its own library has these. */
#ifndef PYTHON_BINDING_H
#define PYTHON_BINDING_H

#include "exactmirrors.h"

/* Three functions of Python's stable ABI. The package passes them in, so that the library links
 * no Python, and one wheel serves every version. */
typedef struct {
    void *(*save_thread)(void);          /* PyEval_SaveThread */
    void (*restore_thread)(void *state); /* PyEval_RestoreThread */
    int (*check_signals)(void);          /* PyErr_CheckSignals */
} Interpreter;

#pragma GCC visibility push(default)
/* em_solve, for a thread that holds the GIL, which it releases. On Python's main thread it stops,
 * with Python's exception set, if a signal handler raises one, and so replaces the options' cancel.
 * There it does nothing and returns -1 if the search would move to another thread, as it does when
 * the host uses GLPK. */
int em_python_solve(const Interpreter *python, bool is_main_thread, const em_board *board,
                    em_options *options, em_result **result, em_error *error);
#pragma GCC visibility pop

#endif
