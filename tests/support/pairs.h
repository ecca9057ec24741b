/* For tests that run once for each pair of encoding and backend. */
#ifndef TESTS_SUPPORT_PAIRS_H
#define TESTS_SUPPORT_PAIRS_H

#include "solving.h"
#include "unit.h"

/* A test whose state is a Request. */
#define PAIR_TEST(test, backend_name, encoding_name)                                               \
    {                                                                                              \
        .name = #test " " #backend_name " " #encoding_name, .test_func = (test),                   \
        .initial_state = &(Request){.backend = EM_BACKEND_##backend_name,                          \
                                    .encoding = EM_ENCODING_##encoding_name},                      \
    }

#define BOTH_BACKENDS(test) PAIR_TEST(test, SAT, TRAIL), PAIR_TEST(test, ILP, TRAIL)
#define ALL_PAIRS(test) BOTH_BACKENDS(test), PAIR_TEST(test, SAT, FLOW), PAIR_TEST(test, ILP, FLOW)

static inline Request request_of(void **state) {
    return *(const Request *)*state;
}

#endif
