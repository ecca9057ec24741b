/* The public functions that name the values of the enums, and the solvers that are linked. */
#include "api/options.h"
#include "search/result.h"
#include "solvers/sat/ipasir.h"

#include <glpk.h>

#define NAME_AT(names, index)                                                                      \
    ((size_t)(index) < sizeof(names) / sizeof *(names) ? (names)[index] : NULL)
#define SPELLED(number) #number
#define RELEASE(major, minor) SPELLED(major) "." SPELLED(minor)

const char *em_status_name(em_status status) {
    static const char *const NAMES[] = {"unknown",    "feasible",  "optimal",
                                        "infeasible", "reachable", "unreachable"};
    return NAME_AT(NAMES, status);
}

const char *em_stop_name(em_stop stop) {
    static const char *const NAMES[] = {NULL, "time", "signal", "memory", "gap"};
    return NAME_AT(NAMES, stop);
}

static const char *word_of(const char *option, unsigned index) {
    const char *const *word = option_find(SEARCH_OPTIONS, option)->words;
    for (; *word && index > 0; index--)
        word++;
    return *word;
}

const char *em_backend_name(em_backend backend) {
    return word_of("backend", backend);
}

const char *em_encoding_name(em_encoding encoding) {
    return word_of("encoding", encoding);
}

const char *em_phase_name(em_phase phase) {
    static const char *const NAMES[PHASE_COUNT] = {NULL,  "presolve",    "polish", "sweep", "sat",
                                                   "ilp", "certificate", "verify", "setup"};
    return NAME_AT(NAMES, phase);
}

const char *em_counter_name(em_counter counter) {
    static const char *const NAMES[COUNTER_COUNT] = {
        "variables", "constraints", "sat_calls", "cores", "lp_solves", "nodes", "cuts", "states"};
    return NAME_AT(NAMES, counter);
}

const char *em_sat_solver(void) {
    return ipasir_signature();
}

const char *em_lp_solver(void) {
    return "GLPK " RELEASE(GLP_MAJOR_VERSION, GLP_MINOR_VERSION);
}
