#include "solvers/ilp/glpk_session.h"

#include <stdbool.h>
#include <string.h>

typedef struct Session {
    Arena *arena;
    struct Session *outer;
    glp_prob *problem;
    bool owns_environment;
} Session;

/* GLPK keeps one environment, with its hooks, for each thread. */
static _Thread_local Session *innermost;
static _Thread_local bool ran_out_of_memory;

/* Errors are printed despite glp_term_out, unless a hook swallows them. */
static int swallow(void *context, const char *text) {
    (void)context;
    if (strstr(text, "memory"))
        ran_out_of_memory = true;
    return 1;
}

/* GLPK aborts if this returns, and nothing in its environment can be used again. */
static void escape(void *context) {
    (void)context;
    Arena *const arena = innermost->arena;
    glp_free_env();
    for (Session *session = innermost; session; session = session->outer) {
        session->problem = NULL;
        session->owns_environment = false;
    }
    arena_fail(arena, ran_out_of_memory ? OUT_OF_MEMORY : "GLPK reported an error");
}

static void close_session(void *memory) {
    const Session *const session = memory;
    if (session->owns_environment) {
        glp_free_env();
    } else if (session->problem) {
        glp_delete_prob(session->problem);
        if (!session->outer) {
            glp_term_hook(NULL, NULL);
            glp_error_hook(NULL, NULL);
        }
    }
    innermost = session->outer;
}

glp_prob *glpk_open(Arena *arena) {
    Session *const session = arena_own(arena, sizeof *session, close_session);
    *session = (Session){.arena = arena, .outer = innermost};
    innermost = session;
    const int started = glp_init_env();
    if (started > 1)
        arena_fail(arena, OUT_OF_MEMORY);
    session->owns_environment = started == 0;
    ran_out_of_memory = false;
    glp_term_hook(swallow, NULL);
    glp_error_hook(escape, NULL);
    session->problem = glp_create_prob();
    return session->problem;
}
