/* cmocka, after the headers that it expects, and the macros that define a test. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* Gives cases to the `main` of unit.c, which runs them in the order of their lines. */
void tests_add(int line, const struct CMUnitTest *cases, size_t count);

/* Each of these stands for the head of a test's function, whose parameter is `void **state`. A test
 * adds itself to the program before `main` begins, so none can be left out of a list. */
#define TEST_CASES(name, ...)                                                                      \
    static void name(void **state);                                                                \
    static const struct CMUnitTest name##_cases[] = {__VA_ARGS__};                                 \
    __attribute__((constructor)) static void name##_add(void) {                                    \
        tests_add(__LINE__, name##_cases, sizeof name##_cases / sizeof *name##_cases);             \
    }                                                                                              \
    static void name(__attribute__((unused)) void **state)
#define TEST_BETWEEN(set_up, tear_down, name)                                                      \
    TEST_CASES(name, cmocka_unit_test_setup_teardown(name, set_up, tear_down))
#define TEST(name) TEST_BETWEEN(NULL, NULL, name)

/* scripts/test reports the line that a case printed last as the reason for its skip. */
static inline void skip_because(const char *reason) {
    print_message("%s\n", reason);
    skip();
}

#define SANITIZER_REASON "a sanitizer disturbs limits on memory, and signals"

/* A sanitizer's shadow memory alone is beyond any limit, and ThreadSanitizer holds signals back
 * during a blocked call. */
static inline void skip_under_sanitizers(void) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    skip_because(SANITIZER_REASON);
#elif defined(__has_feature)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
    skip_because(SANITIZER_REASON);
#endif
#endif
}

#endif
