/* Rows as clauses, and the totalizer, against trying every assignment. */
#include "base/random.h"
#include "encoders/cnf/row_clauses.h"
#include "encoders/cnf/totalizer.h"
#include "support/unit.h"

#include <stdlib.h>

enum { MOST_VARIABLES = 10, ROWS = 3000 };

typedef struct {
    Clauses clauses;
    Ints literals; /* each clause ends with 0 */
} Formula;

static void keep_clause(void *context, const int *literals, int count) {
    Formula *const formula = context;
    for (int i = 0; i <= count; i++)
        PUSH(formula->clauses.arena, formula->literals, i < count ? literals[i] : 0);
}

static Formula *formula_new(Arena *arena, int variable_count) {
    Formula *const formula = NEW(arena, Formula, 1);
    formula->clauses = (Clauses){
        .arena = arena, .variable_count = variable_count, .add = keep_clause, .context = formula};
    return formula;
}

static bool is_true(uint64_t bits, int literal) {
    return (bits >> (abs(literal) - 1) & 1) == (literal > 0);
}

/* The place of the end of the first clause that is false, or -1. */
static int false_clause(const Formula *formula, uint64_t bits) {
    bool met = false;
    for (int i = 0; i < formula->literals.count; i++) {
        const int literal = formula->literals.at[i];
        if (literal == 0 && !met)
            return i;
        met = literal != 0 && (met || is_true(bits, literal));
    }
    return -1;
}

/* Whether some values of the variables after the first `given` make every clause true. */
static bool can_extend(const Formula *formula, uint64_t bits, int given) {
    for (uint64_t rest = 0; rest >> (formula->clauses.variable_count - given) == 0; rest++)
        if (false_clause(formula, bits | rest << given) < 0)
            return true;
    return false;
}

typedef struct {
    Random random;
    int chained, impossible, trivial;
} Trial;

static Rows *random_row(Arena *arena, Random *random, int count) {
    Rows *const rows = rows_new(arena, count);
    const bool at_most_one = count > 6 || random_below(random, 4) == 0;
    for (int v = 0; v < count; v++)
        rows_term(rows, v, at_most_one ? 1 : random_below(random, 7) - 3);
    if (!at_most_one)
        rows_term(rows, random_below(random, count), random_below(random, 3) - 1);
    rows_close(rows, random_below(random, 3) ? AT_MOST : EXACTLY,
               at_most_one ? 1 : random_below(random, 9) - 3);
    return rows;
}

static void check_row(Arena *arena, void *context) {
    Trial *const trial = context;
    const int count = 1 + random_below(&trial->random, MOST_VARIABLES);
    Rows *const rows = random_row(arena, &trial->random, count);
    const Row *const row = &rows->rows.at[0];
    const bool knows = random_below(&trial->random, 2);
    Domain known[MOST_VARIABLES] = {0};
    int literals[MOST_VARIABLES] = {0};
    for (int v = 0; v < count; v++) {
        known[v] = (Domain)(knows ? smaller(random_below(&trial->random, 8), FREE) : FREE);
        literals[v] = v + 1;
    }
    Formula *const formula = formula_new(arena, count);
    clauses_row(&formula->clauses, &(Literals){&(Model){.rows = rows}, known, literals, {0}}, 0);

    int allowed = 0;
    for (uint64_t bits = 0; bits >> count == 0; bits++) {
        bool agrees = true;
        for (int v = 0; v < count; v++)
            agrees &= known[v] == FREE || known[v] == is_true(bits, v + 1);
        if (!agrees)
            continue;
        int sum = 0;
        for (int i = 0; i < row->count; i++) {
            const Term term = row_terms(rows, row)[i];
            sum += term.coefficient * is_true(bits, term.variable + 1);
        }
        const bool holds = row->sense == EXACTLY ? sum == row->limit : sum <= row->limit;
        assert_int_equal(can_extend(formula, bits, count), holds);
        allowed += holds;
    }
    trial->chained += formula->clauses.variable_count > count + 1;
    trial->impossible += allowed == 0;
    trial->trivial += formula->literals.count == 0;
}

TEST(clauses_allow_what_the_row_allows) {
    Trial trial = {0};
    for (int i = 0; i < ROWS; i++)
        assert_null(arena_run(check_row, &trial));
    assert_true(trial.chained > 0 && trial.impossible > 0 && trial.trivial > 0);
}

/* Each of a totalizer's clauses has one new variable that is not negated. So setting that one in
 * every false clause gives the least model: what is true there is forced, and nothing else is. */
static uint64_t least_model(const Formula *formula, uint64_t bits, int given) {
    for (int end; (end = false_clause(formula, bits)) >= 0;) {
        int forced = 0, choices = 0;
        for (int i = end - 1; i >= 0 && formula->literals.at[i] != 0; i--)
            if (formula->literals.at[i] > given) {
                forced = formula->literals.at[i] - 1;
                choices++;
            }
        assert_int_equal(choices, 1);
        bits |= (uint64_t)1 << forced;
    }
    return bits;
}

/* Literals may repeat, and the counts are asked for in any order. */
static void check_totalizer(Arena *arena, void *context) {
    enum { VARIABLES = 7 };
    Random *const random = context;
    const int count = 1 + random_below(random, MOST_VARIABLES);
    int literals[MOST_VARIABLES] = {0};
    for (int i = 0; i < count; i++)
        literals[i] = (1 + random_below(random, VARIABLES)) * (random_below(random, 2) ? 1 : -1);
    Formula *const formula = formula_new(arena, VARIABLES);
    Totalizer *const totalizer = totalizer_new(&formula->clauses, literals, count);
    assert_int_equal(totalizer_at_least(&formula->clauses, totalizer, count + 1), 0);
    for (int round = 0; round < 3; round++) {
        const int wanted = 1 + random_below(random, count);
        const int output = totalizer_at_least(&formula->clauses, totalizer, wanted);
        assert_true(output != 0 && formula->clauses.variable_count < 64);
        for (uint64_t bits = 0; bits >> VARIABLES == 0; bits++) {
            int sum = 0;
            for (int i = 0; i < count; i++)
                sum += is_true(bits, literals[i]);
            assert_int_equal(is_true(least_model(formula, bits, VARIABLES), output), sum >= wanted);
        }
    }
}

TEST(the_totalizer_forces_exactly_the_counts_reached) {
    Random random = {0};
    for (int i = 0; i < 150; i++)
        assert_null(arena_run(check_totalizer, &random));
}
