/* cmocka, after the headers that it expects. */
#ifndef TESTS_SUPPORT_UNIT_H
#define TESTS_SUPPORT_UNIT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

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
