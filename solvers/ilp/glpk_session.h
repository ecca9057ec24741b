/* A GLPK problem that is silent, and that fails through its arena instead of aborting. */
#ifndef SOLVERS_GLPK_SESSION_H
#define SOLVERS_GLPK_SESSION_H

#include "base/arena.h"

#include <glpk.h>

/* Released with the arena. Problems in one thread must be released newest first. */
glp_prob *glpk_open(Arena *arena);

#endif
