/* For tests that run once for each pair of encoding and backend, with presolve and without. */
#ifndef TESTS_SUPPORT_PAIRS_H
#define TESTS_SUPPORT_PAIRS_H

#include "solving.h"
#include "unit.h"

/* A test whose state is a Request. */
#define REQUEST_TEST(test, backend_name, encoding_name, is_bare, remark)                           \
    {                                                                                              \
        .name = #test " " #backend_name " " #encoding_name remark, .test_func = (test),            \
        .initial_state = &(Request){.backend = EM_BACKEND_##backend_name,                          \
                                    .encoding = EM_ENCODING_##encoding_name,                       \
                                    .bare = (is_bare)},                                            \
    }
#define PAIR_TEST(test, backend, encoding) REQUEST_TEST(test, backend, encoding, false, "")
#define BARE_TEST(test, backend, encoding) REQUEST_TEST(test, backend, encoding, true, " bare")

#define BOTH_BACKENDS(test) PAIR_TEST(test, SAT, TRAIL), PAIR_TEST(test, ILP, TRAIL)
#define PRESOLVED_PAIRS(test)                                                                      \
    BOTH_BACKENDS(test), PAIR_TEST(test, SAT, FLOW), PAIR_TEST(test, ILP, FLOW)
#define ALL_PAIRS(test)                                                                            \
    PRESOLVED_PAIRS(test), PAIR_TEST(test, SWEEP, TRAIL), BARE_TEST(test, SWEEP, TRAIL),           \
        BARE_TEST(test, SAT, TRAIL), BARE_TEST(test, ILP, TRAIL), BARE_TEST(test, SAT, FLOW),      \
        BARE_TEST(test, ILP, FLOW)

static inline Request request_of(void **state) {
    return *(const Request *)*state;
}

/* How many seeded boards to try: all for the default and the cross-check, and a quarter for the
 * other pairs, which share most of their code with those. */
static inline int boards_for(Request request, int all) {
    return request.bare == (request.encoding == EM_ENCODING_FLOW) ? all : all / 4;
}

#endif
