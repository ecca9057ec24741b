/* Stands between the engine and the SAT library, and throws what is no std::exception. */
#include "unit/throwing.h"

namespace {

struct OwnException {};

Throwing chosen = THROW_NEVER;

void throw_at(Throwing call) {
    if (call == chosen)
        throw OwnException();
}

} // namespace

void throwing_choose(Throwing call) {
    chosen = call;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
extern "C" {

void *__real_ipasir_init();
void __real_ipasir_add(void *solver, int literal);
int __real_ipasir_solve(void *solver);
void __real_ipasir_release(void *solver);

void *__wrap_ipasir_init() {
    throw_at(THROW_IN_INIT);
    return __real_ipasir_init();
}

void __wrap_ipasir_add(void *solver, int literal) {
    if (chosen == THROW_IN_ADD)
        __real_ipasir_release(solver); /* the engine abandons it */
    throw_at(THROW_IN_ADD);
    __real_ipasir_add(solver, literal);
}

int __wrap_ipasir_solve(void *solver) {
    if (chosen == THROW_IN_SOLVE)
        __real_ipasir_release(solver);
    throw_at(THROW_IN_SOLVE);
    return __real_ipasir_solve(solver);
}

void __wrap_ipasir_release(void *solver) {
    __real_ipasir_release(solver);
    throw_at(THROW_IN_RELEASE);
}
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
