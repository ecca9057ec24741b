/* GLPK, kept silent, kept from aborting, and kept away from a host program's own use of it.
 *
 * GLPK has one environment for each thread, with its hooks and all its problems. After an error
 * the whole environment must be freed. */
#ifndef SOLVERS_ILP_GLPK_SESSION_H
#define SOLVERS_ILP_GLPK_SESSION_H

#include "solvers/search.h"

#include <glpk.h>
#include <stdbool.h>

/* Runs `work` on a thread with no environment: this one, unless the host uses GLPK on it. False
 * if a thread was needed and could not be started. */
bool glpk_run_apart(void *(*work)(void *), void *context);

typedef struct GlpkSession GlpkSession;

struct GlpkSession {
    Arena *arena;
    glp_prob *problem; /* NULL at first, and after an error in any session of the thread */
    GlpkSession *next;
};

/* Released with the arena. Running out of memory in any GLPK call fails the arena. */
GlpkSession *glpk_open(Arena *arena);
/* Gives a session that has no problem an empty one. */
void glpk_create(GlpkSession *session);
/* As glp_simplex. If one of GLPK's own assertions fails, or it reports progress when the search has
 * stopped, the problem is lost and this returns GLP_EFAIL. */
int glpk_simplex(const GlpkSession *session, const glp_smcp *options, const Search *search);

#endif
