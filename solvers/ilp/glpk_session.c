#include "solvers/ilp/glpk_session.h"

#include <assert.h>
#include <pthread.h>
#include <setjmp.h>
#include <string.h>

/* What glp_init_env returns. */
enum { ENVIRONMENT_MADE, ENVIRONMENT_EXISTS };

static _Thread_local struct {
    GlpkSession *sessions; /* the newest first */
    bool has_environment;
    bool out_of_memory;
    jmp_buf *simplex;     /* set during glpk_simplex */
    const Search *search; /* of the latest glpk_simplex */
} this_thread;

bool glpk_run_apart(void *(*work)(void *), void *context) {
    const int state = glp_init_env();
    if (state == ENVIRONMENT_MADE)
        glp_free_env();
    if (state != ENVIRONMENT_EXISTS) {
        work(context);
        return true;
    }
    pthread_t thread;
    return pthread_create(&thread, NULL, work, context) == 0 && pthread_join(thread, NULL) == 0;
}

static void free_environment(void) {
    if (this_thread.has_environment)
        glp_free_env();
    this_thread.has_environment = false;
    for (GlpkSession *session = this_thread.sessions; session; session = session->next)
        session->problem = NULL;
}

/* GLPK aborts if this returns. Only C frames lie between here and either landing place. */
static void escape(void *context) {
    (void)context;
    jmp_buf *const simplex = this_thread.simplex;
    this_thread.simplex = NULL;
    free_environment();
    if (simplex && !this_thread.out_of_memory)
        longjmp(*simplex, 1);
    arena_fail(this_thread.sessions->arena,
               this_thread.out_of_memory ? OUT_OF_MEMORY : "GLPK reported an error");
}

/* Errors are printed despite glp_term_out, unless a hook swallows them. A line of progress is the
 * only moment at which the simplex can be left. */
static int swallow(void *context, const char *text) {
    if (strstr(text, "memory"))
        this_thread.out_of_memory = true;
    if (this_thread.simplex && search_stopped(this_thread.search))
        escape(context);
    return 1;
}

static void close_session(void *memory) {
    const GlpkSession *const session = memory;
    GlpkSession **link = &this_thread.sessions;
    while (*link != session)
        link = &(*link)->next;
    *link = session->next;
    if (!this_thread.sessions)
        free_environment();
    else if (session->problem)
        glp_delete_prob(session->problem);
}

GlpkSession *glpk_open(Arena *arena) {
    GlpkSession *const session = arena_own(arena, sizeof *session, close_session);
    *session = (GlpkSession){.arena = arena, .next = this_thread.sessions};
    this_thread.sessions = session;
    return session;
}

void glpk_create(GlpkSession *session) {
    assert(!session->problem);
    if (!this_thread.has_environment) {
        const int state = glp_init_env();
        if (state != ENVIRONMENT_MADE)
            arena_fail(session->arena, state == ENVIRONMENT_EXISTS
                                           ? "a callback has left GLPK in use"
                                           : OUT_OF_MEMORY);
        this_thread.has_environment = true;
        this_thread.out_of_memory = false;
        glp_term_hook(swallow, NULL);
        glp_error_hook(escape, NULL);
    }
    session->problem = glp_create_prob();
}

int glpk_simplex(const GlpkSession *session, const glp_smcp *options, const Search *search) {
    jmp_buf landing;
    if (setjmp(landing))
        return GLP_EFAIL; // NOLINT(clang-analyzer-core.StackAddressEscape): escape cleared it
    this_thread.simplex = &landing;
    this_thread.search = search;
    const int code = glp_simplex(session->problem, options);
    this_thread.simplex = NULL;
    return code;
}
