#include "encoders/cnf/row_clauses.h"

#include "encoders/cnf/totalizer.h"

#include <stdlib.h>

/* Says that at most one literal of `sum` is true. A clause for every pair would be too many, so the
 * pairs are forbidden only within a small group. When a group is full, a new variable that each of
 * its members implies starts the next group. For a to f, the groups are {a, b, c, d} and {y, e, f},
 * where each of a to d implies y. */
static void at_most_one(Clauses *clauses) {
    enum { GROUP = 4 };
    int group[GROUP + 1], count = 0;
    for (int i = 0; i < clauses->sum.count; i++) {
        if (count == GROUP && i + 1 < clauses->sum.count) {
            const int earlier = clauses_variable(clauses);
            while (count > 0)
                clauses_short(clauses, -group[--count], earlier, 0);
            group[count++] = earlier;
        }
        for (int k = 0; k < count; k++)
            clauses_short(clauses, -group[k], -clauses->sum.at[i].variable, 0);
        group[count++] = clauses->sum.at[i].variable;
    }
}

/* A row that counts more literals than this needs too many clauses unless it gets new variables. */
enum { LONGEST_SHORT_ROW = 9 };

/* Says that at most `most` literals of `sum` are true, by counting them with a totalizer. */
static void at_most(Clauses *clauses, int most) {
    int *const literals = NEW(clauses->arena, int, clauses->sum.count);
    for (int i = 0; i < clauses->sum.count; i++)
        literals[i] = clauses->sum.at[i].variable;
    Totalizer *const sum = totalizer_new(clauses, literals, clauses->sum.count);
    clauses_short(clauses, -totalizer_at_least(clauses, sum, most + 1), 0, 0);
    arena_free(literals);
}

/* Adds a clause against each minimal cover, which is a set of literals that weighs more than `room`
 * but would not without any one of them. For 3a + 2b + 2c <= 3, those are {a, b}, {a, c} and {b,
 * c}. The literals are sorted with the heaviest first, so a set is minimal as soon as it is too
 * heavy. `clause` holds the literals chosen so far, negated, and `rest` is the weight of those from
 * `first` on. */
static void forbid_covers(Clauses *clauses, int first, int room, int rest) {
    const int depth = clauses->clause.count;
    for (int i = first; room >= 0 && rest > room; i++) {
        const Term term = clauses->sum.at[i];
        rest -= term.coefficient;
        if (rest > room) { /* there are covers both with this literal and without it */
            clauses_literal(clauses, -term.variable);
            forbid_covers(clauses, i + 1, room - term.coefficient, rest);
            clauses->clause.count--;
        } else {
            clauses_literal(clauses, -term.variable);
            room -= term.coefficient;
        }
    }
    if (room < 0)
        clauses->add(clauses->context, clauses->clause.at, clauses->clause.count);
    clauses->clause.count = depth;
}

static void push_by_weight(Clauses *clauses, Term term) {
    int at = clauses->sum.count;
    PUSH(clauses->arena, clauses->sum, term);
    for (; at > 0 && clauses->sum.at[at - 1].coefficient < term.coefficient; at--)
        clauses->sum.at[at] = clauses->sum.at[at - 1];
    clauses->sum.at[at] = term;
}

/* Writes sign * (the row's sum) <= sign * (its limit). A negative weight is first made positive by
 * negating its literal: 2a - 3b <= 1 becomes 2a + 3(not b) <= 4. */
static void write_inequality(Clauses *clauses, const Literals *literals, const Row *row, int sign) {
    const Rows *const rows = literals->model->rows;
    int room = sign * row->limit, total = 0;
    clauses->sum.count = 0;
    for (int i = 0; i < row->count; i++) {
        const int variable = row_terms(rows, row)[i].variable;
        const int weight = sign * row_terms(rows, row)[i].coefficient;
        if (literals->domain[variable] != FREE) {
            room -= weight * literals->domain[variable];
            continue;
        }
        const int literal = literals->of[variable];
        push_by_weight(clauses, (Term){weight > 0 ? literal : -literal, abs(weight)});
        room -= weight < 0 ? weight : 0;
        total += abs(weight);
    }
    if (room == 1 && total == clauses->sum.count)
        at_most_one(clauses);
    else if (room > 1 && total == clauses->sum.count && total > LONGEST_SHORT_ROW &&
             room < total - 1)
        at_most(clauses, room);
    else
        forbid_covers(clauses, 0, room, total);
}

void clauses_row(Clauses *clauses, const Literals *literals, int row) {
    const Row *const header = &literals->model->rows->rows.at[row];
    write_inequality(clauses, literals, header, 1);
    if (header->sense == EXACTLY)
        write_inequality(clauses, literals, header, -1);
}
