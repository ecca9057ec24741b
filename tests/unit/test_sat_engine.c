#include "solvers/sat/engine.h"
#include "support/unit.h"

#define ADD(engine, ...)                                                                           \
    sat_engine_add(engine, (const int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__}) / sizeof(int))

enum { NO_LIMIT = -1 };

static int create(void **state) {
    *state = sat_engine_new(0, NULL, NULL);
    return !*state;
}

static int destroy(void **state) {
    sat_engine_free(*state);
    return 0;
}

/* One pigeon more than nests: unsatisfiable, and only after many conflicts. */
static void add_pigeons(SatEngine *engine, int nests) {
    for (int pigeon = 0; pigeon <= nests; pigeon++) {
        int somewhere[16];
        for (int nest = 0; nest < nests; nest++) {
            somewhere[nest] = pigeon * nests + nest + 1;
            for (int other = 0; other < pigeon; other++)
                ADD(engine, -somewhere[nest], -(other * nests + nest + 1));
        }
        sat_engine_add(engine, somewhere, nests);
    }
}

TEST_BETWEEN(create, destroy, a_model_outlives_later_clauses) {
    SatEngine *engine = *state;
    ADD(engine, 1, 4);
    ADD(engine, -1);
    assert_int_equal(sat_engine_solve(engine, NULL, 0, NO_LIMIT), SAT_SATISFIED);
    ADD(engine, -4);
    ADD(engine, 5);
    for (int variable = 1; variable <= 100; variable++)
        assert_int_equal(sat_engine_value(engine, variable), variable == 4);
    assert_int_equal(sat_engine_solve(engine, NULL, 0, NO_LIMIT), SAT_REFUTED);
}

TEST_BETWEEN(create, destroy, a_core_names_only_the_assumptions_used) {
    SatEngine *engine = *state;
    ADD(engine, -1, 2);
    const int assumptions[] = {3, 1, -2};
    assert_int_equal(sat_engine_solve(engine, assumptions, 3, NO_LIMIT), SAT_REFUTED);
    ADD(engine, 4);
    assert_true(sat_engine_failed(engine, 1));
    assert_true(sat_engine_failed(engine, -2));
    assert_false(sat_engine_failed(engine, 2));
    assert_false(sat_engine_failed(engine, 3));
    assert_false(sat_engine_failed(engine, 99));

    assert_int_equal(sat_engine_solve(engine, assumptions, 2, NO_LIMIT), SAT_SATISFIED);
    assert_true(sat_engine_value(engine, 2));
    assert_true(sat_engine_value(engine, 3));
    assert_false(sat_engine_failed(engine, 1));
}

TEST_BETWEEN(create, destroy, the_empty_clause_refutes) {
    assert_int_equal(sat_engine_solve(*state, NULL, 0, NO_LIMIT), SAT_SATISFIED);
    sat_engine_add(*state, NULL, 0);
    assert_int_equal(sat_engine_solve(*state, NULL, 0, NO_LIMIT), SAT_REFUTED);
}

TEST_BETWEEN(create, destroy, a_conflict_limit_lasts_one_solve) {
    add_pigeons(*state, 7);
#ifdef EXACTMIRRORS_CADICAL_EXTRAS
    assert_int_equal(sat_engine_solve(*state, NULL, 0, 5), SAT_UNDECIDED);
#else
    assert_int_equal(sat_engine_solve(*state, NULL, 0, 5), SAT_REFUTED);
#endif
    assert_int_equal(sat_engine_solve(*state, NULL, 0, NO_LIMIT), SAT_REFUTED);
}

static bool polls_ran_out(void *context) {
    int *polls_left = context;
    return --*polls_left < 0;
}

TEST(stops_before_and_during_a_solve) {
    int polls_left = 0;
    SatEngine *engine = sat_engine_new(0xFFFFFFFFU, polls_ran_out, &polls_left);
    assert_non_null(engine);
    assert_int_equal(sat_engine_solve(engine, NULL, 0, NO_LIMIT), SAT_UNDECIDED);
    add_pigeons(engine, 14);
    polls_left = 5;
    assert_int_equal(sat_engine_solve(engine, NULL, 0, NO_LIMIT), SAT_UNDECIDED);
    assert_true(polls_left < 0);
    sat_engine_free(engine);
    sat_engine_free(NULL);
}
