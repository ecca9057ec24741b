/* The options of a search. Each is described once, by its row in the table below. The row makes the
 * member of em_options, the program's flag with its help, man page and completion, and the keyword
 * of Python and JavaScript with its type. */
#ifndef API_OPTIONS_H
#define API_OPTIONS_H

#include "api/option.h"

/* The questions that a search may be asked, as bits. */
enum {
    FOR_SOLVE = 1,
    FOR_PROVE = 2,
    FOR_COUNT = 4,
    FOR_EXPLAIN = 8,
    FOR_BATCH = 16,
    FOR_MISSIONS = 32,
    FOR_ALL = 63,
    FOR_EXPORT = 64, /* and `decode`. They are no searches, but name an encoding. */
    /* An option of this kind says how to search, and so also holds in the solves that a ranking or
     * a limit on mirrors starts. */
    FOR_METHOD = FOR_ALL | 128
};

enum { MOST_THREADS = 64 };

/* ROW(name, type, default, the questions that take it, help). api/option.h has the types.
 * cmake/Keywords.cmake reads these rows too. */
/* clang-format off */
#define SEARCH_OPTION_ROWS(ROW) \
    ROW(target, AS_WHOLE("N", 1, INT_MAX), 0, FOR_PROVE, \
        "ask for a beam of at least this strength") \
    ROW(at_least, AS_WHOLE("N", 1, INT_MAX), 0, FOR_COUNT, \
        "also count the beams of each strength from N up") \
    ROW(backend, AS_CHOICE("auto", "sat", "ilp", "sweep"), EM_BACKEND_AUTO, FOR_METHOD, \
        "the search to run") \
    ROW(encoding, AS_CHOICE("trail", "flow"), EM_ENCODING_TRAIL, FOR_METHOD | FOR_EXPORT, \
        "the model of the board") \
    ROW(presolve, AS_SWITCH(), true, FOR_METHOD, \
        "without it, the backend does all the work") \
    ROW(threads, AS_WHOLE("N", 1, MOST_THREADS), 1, FOR_METHOD, \
        "search on up to so many threads, 64 at most") \
    ROW(seed, AS_UINT64("N"), 0, FOR_METHOD, \
        "seed the search's random choices") \
    ROW(stats, AS_SWITCH(), false, FOR_ALL & ~FOR_MISSIONS, \
        "report the model's size, counters and times") \
    ROW(verify, AS_SWITCH(), false, FOR_ALL & ~FOR_COUNT, \
        "make a certificate and check it in this run") \
    ROW(entry, AS_HOLE(), EM_EXIT_ANY, FOR_SOLVE | FOR_PROVE | FOR_COUNT, \
        "the beam goes in at this hole") \
    ROW(exit, AS_HOLE_OR("hole", "mirror"), EM_EXIT_ANY, FOR_SOLVE | FOR_PROVE | FOR_COUNT, \
        "it leaves at another hole, comes back, or leaves here") \
    ROW(max_mirrors, AS_WHOLE("K", 0, INT_MAX), NOT_GIVEN, FOR_SOLVE | FOR_PROVE | FOR_COUNT, \
        "at most so many free cells hold a mirror") \
    ROW(fewest_mirrors, AS_SWITCH(), false, FOR_SOLVE, \
        "of the strongest beams, one with the fewest mirrors") \
    ROW(top, AS_WHOLE("K", 1, EM_MAX_TOP), 0, FOR_SOLVE, \
        "so many of the strongest different beams") \
    ROW(listing_memory, AS_WHOLE("MB", 1, INT_MAX), 0, FOR_ALL, \
        "the MB for counting or listing beams, by default 1024") \
    ROW(gap, AS_FRACTION(), 0, FOR_SOLVE | FOR_BATCH, \
        "stop once the gap is this small") \
    ROW(time_limit, AS_SECONDS(), INFINITY, FOR_ALL, \
        "stop after so many seconds of wall-clock time")
/* clang-format on */

#define SEARCH_OPTION_MEMBER(name, type, ...) OPTION_TYPE type name;

/* NOLINTNEXTLINE(clang-analyzer-optin.performance.Padding): the rows are in the help's order */
struct em_options {
    SEARCH_OPTION_ROWS(SEARCH_OPTION_MEMBER)
    /* Each interface gives the rest in its own way: by a command, a file or a function. */
    bool counts, explain, certificate;
    const em_answer *start;
    em_progress_fn progress;
    em_cancel_fn cancel;
    void *progress_user, *cancel_user;
    const em_answer *known; /* for tests: that of search/problem.h */
};

extern const Option SEARCH_OPTIONS[];

static inline bool options_verify(const em_options *options) {
    return options->verify || options->explain;
}

static inline bool options_certify(const em_options *options) {
    return options->certificate || options_verify(options);
}

em_options options_default(void);
/* The defaults, but with the options of the kind FOR_METHOD as they are here. */
em_options options_method(const em_options *options);
/* Refuses an option that differs from its default, and that the question does not take. */
em_code options_fit_question(const em_options *options, em_error *error);
/* Says that this option cannot go with the question, which is one bit, and why. */
em_code options_refuse(const char *name, unsigned question, em_error *error);

#endif
