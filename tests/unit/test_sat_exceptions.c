/* No exception of a SAT library reaches the engine's C callers. */
#include "solvers/sat/engine.h"
#include "support/unit.h"
#include "unit/throwing.h"

static SatOutcome outcome_with(Throwing call) {
    throwing_choose(call);
    SatEngine *engine = sat_engine_new(0, NULL, NULL);
    assert_non_null(engine);
    sat_engine_add(engine, (const int[]){1, 2}, 2);
    const SatOutcome outcome = sat_engine_solve(engine, NULL, 0, -1);
    sat_engine_free(engine);
    return outcome;
}

TEST(a_librarys_own_exception_is_caught_in_each_call) {
    throwing_choose(THROW_IN_INIT);
    assert_null(sat_engine_new(0, NULL, NULL));
    assert_int_equal(outcome_with(THROW_IN_ADD), SAT_OUT_OF_MEMORY);
    assert_int_equal(outcome_with(THROW_IN_SOLVE), SAT_OUT_OF_MEMORY);
    assert_int_equal(outcome_with(THROW_IN_RELEASE), SAT_SATISFIED);
}
