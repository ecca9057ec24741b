/* The clauses for a target, against the sum itself. */
#include "base/random.h"
#include "encoders/export/adder.h"
#include "support/unit.h"

#include <limits.h>
#include <stdlib.h>

enum { MOST_INPUTS = 7, UNSET = 2 };

typedef struct {
    unsigned char values[1024]; /* by variable */
    bool violated;
} Circuit;

/* Gates come in the order of their use, so one pass of unit propagation evaluates them. */
static void propagate(void *context, const int *literals, int count) {
    Circuit *const circuit = context;
    int open = 0;
    for (int i = 0; i < count; i++) {
        const int value = circuit->values[abs(literals[i])];
        if (value == (literals[i] > 0))
            return;
        if (value == UNSET) {
            assert_int_equal(open, 0);
            open = literals[i];
        }
    }
    circuit->violated |= open == 0;
    circuit->values[abs(open)] = open > 0;
}

static bool allows(Arena *arena, const int *weights, int count, unsigned chosen, int target) {
    Circuit circuit = {0};
    for (int v = 0; v < (int)sizeof circuit.values - 1; v++)
        circuit.values[v + 1] = (unsigned char)(v < count ? chosen >> v & 1 : UNSET);
    Clauses clauses = {
        .arena = arena_nest(arena), .variable_count = count, .add = propagate, .context = &circuit};
    adder_at_least(&clauses, weights, count, target);
    arena_free(clauses.arena);
    return !circuit.violated;
}

static void try_sums(Arena *arena, void *context) {
    Random *const random = context;
    for (int trial = 0; trial < 200; trial++) {
        const int count = trial % (MOST_INPUTS + 1);
        int weights[MOST_INPUTS];
        for (int v = 0; v < count; v++)
            weights[v] = random_below(random, trial % 3 ? 9 : 5000);
        for (unsigned chosen = 0; chosen < 1U << count; chosen++) {
            int sum = 0;
            for (int v = 0; v < count; v++)
                sum += chosen >> v & 1 ? weights[v] : 0;
            const int targets[] = {sum, sum + 1, random_below(random, 2 * sum + 2), INT_MAX};
            for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
                assert_int_equal(allows(arena, weights, count, chosen, targets[i]),
                                 sum >= targets[i]);
        }
    }
}

TEST(allows_exactly_the_sums_that_reach_the_target) {
    assert_null(arena_run(try_sums, &(Random){11}));
}
