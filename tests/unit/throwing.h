/* Makes one of the SAT library's calls throw. */
#ifndef TESTS_UNIT_THROWING_H
#define TESTS_UNIT_THROWING_H

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    THROW_NEVER,
    THROW_IN_INIT,
    THROW_IN_ADD,
    THROW_IN_SOLVE,
    THROW_IN_RELEASE
} Throwing;

void throwing_choose(Throwing call);

#ifdef __cplusplus
}
#endif

#endif
