#include "solvers/sat/softs.h"

#include "base/heap.h"

#include <limits.h>
#include <stdlib.h>

static int slice_of(const Literals *literals, int variable) {
    return literals->slices.span ? literals->slices.span[variable].first : 0;
}

static void add_soft(Softs *softs, int literal, int weight, int slice) {
    PUSH(softs->clauses->arena, softs->all, (Soft){literal, weight, slice, NULL, 0, 0, -1});
}

void softs_add_sum(Softs *softs, Totalizer *sum, int count, int step, int weight, int slice) {
    for (; count <= 0; count += step)
        softs->bound -= weight;
    const int reached = totalizer_at_least(softs->clauses, sum, count);
    if (reached)
        PUSH(softs->clauses->arena, softs->all,
             (Soft){-reached, weight, slice, sum, count, step, -1});
}

void softs_take_weight(Softs *softs, int soft, int weight) {
    const Soft before = softs->all.at[soft];
    const int next = softs->all.count;
    softs->all.at[soft].weight -= weight;
    if (before.successor >= 0) {
        softs->all.at[before.successor].weight += weight;
    } else if (before.sum) {
        softs_add_sum(softs, before.sum, before.count + before.step, before.step, weight,
                      before.slice);
        if (softs->all.count > next)
            softs->all.at[soft].successor = next;
    }
}

/* A beam uses exactly one candidate for the end, and loses by how far its reduced gain is below the
 * best. Each distinct gain below the best gets a soft, which says that the candidate is better than
 * that. With gains of 2, 5 and 6, "above 2" has the weight 3 and "above 5" has the weight 1. */
static void add_end_losses(Softs *softs, const Literals *literals, int end,
                           const int64_t *reduced) {
    const Ends *const ends = &literals->model->ends[end];
    Clauses *const clauses = softs->clauses;
    KeyedList order = {0};
    for (int i = 0; i < ends->count; i++)
        if (literals->domain[ends->at[i].variable] != ZERO)
            PUSH(clauses->arena, order,
                 (Keyed){reduced[ends->at[i].variable] / SCALE, ends->at[i].variable});
    sort_keyed(order.at, order.count);
    for (int i = 0, worse = 0;
         i < order.count && order.at[i].key < order.at[order.count - 1].key;) {
        const int64_t level = order.at[i].key;
        const int this_or_worse = clauses_variable(clauses);
        if (worse)
            clauses_short(clauses, -worse, this_or_worse, 0);
        for (; order.at[i].key == level; i++)
            clauses_short(clauses, -literals->of[order.at[i].item], this_or_worse, 0);
        add_soft(softs, -this_or_worse, (int)(order.at[i].key - level), 0);
        worse = this_or_worse;
    }
    arena_free(order.at);
}

/* Writes the slack of a known core's row as `base` plus the number of `literals` that are true, so
 * that a totalizer can count it. */
typedef struct {
    Clauses *clauses;
    const Model *model;
    const Domain *domain;
    const int *literal_of; /* by variable */
    int ends_left[2];      /* how many candidates the domain has for each end */
    Ints literals;
    Ints members; /* scratch */
    int base;
} Slack;

static bool is_candidate(const Slack *slack, Term term, int end) {
    return slack->model->end_of[term.variable] == end && slack->domain[term.variable] != ZERO;
}

/* Adds an end's part of the slack. The greatest coefficient of its candidates comes off the base,
 * and one literal gives back each unit by which the chosen candidate's coefficient c is less. With
 * the coefficients 2, 0 and -1, the literals say c < 2, c < 1 and c < 0, in that order.
 *
 * The row does not list the candidates whose coefficient is 0. So c < level is written as "none of
 * those at or above the level" if the level is positive, and else as "one of those below it". */
static void add_end_to_slack(Slack *slack, const Row *row, int end) {
    const Term *const terms = row_terms(slack->model->rows, row);
    int least = INT_MAX, greatest = INT_MIN, listed = 0;
    for (int i = 0; i <= row->count; i++) {
        /* The last pass stands for the candidates that the row does not list, if there are any. */
        if (i < row->count ? !is_candidate(slack, terms[i], end) : listed == slack->ends_left[end])
            continue;
        const int coefficient = i < row->count ? terms[i].coefficient : 0;
        least = coefficient < least ? coefficient : least;
        greatest = coefficient > greatest ? coefficient : greatest;
        listed++;
    }
    slack->base -= greatest;
    for (int level = greatest; level > least; level--) {
        slack->members.count = 0;
        for (int i = 0; i < row->count; i++)
            if (is_candidate(slack, terms[i], end) &&
                (terms[i].coefficient >= level) == (level > 0))
                PUSH(slack->clauses->arena, slack->members, slack->literal_of[terms[i].variable]);
        const int any = clauses_any(slack->clauses, slack->members.at, slack->members.count);
        PUSH(slack->clauses->arena, slack->literals, level > 0 ? -any : any);
    }
}

/* Adds the part of the variables that are no ends. A term 2x takes 2 off the base and adds "not x"
 * twice, and a term -2x adds "x" twice. */
static void add_others_to_slack(Slack *slack, const Row *row) {
    for (int i = 0; i < row->count; i++) {
        const Term term = row_terms(slack->model->rows, row)[i];
        const Domain value = slack->domain[term.variable];
        if (slack->model->end_of[term.variable] != NO_END)
            continue;
        const int literal = value == FREE ? slack->literal_of[term.variable] : 0;
        if (value == ONE || (literal && term.coefficient > 0))
            slack->base -= term.coefficient;
        for (int unit = 0; literal && unit < abs(term.coefficient); unit++)
            PUSH(slack->clauses->arena, slack->literals, term.coefficient > 0 ? -literal : literal);
    }
}

static int slice_of_row(const Literals *literals, const Row *row) {
    const Model *const model = literals->model;
    const Term *const terms = row_terms(model->rows, row);
    for (int i = 0; i < row->count; i++)
        if (model->end_of[terms[i].variable] == NO_END)
            return slice_of(literals, terms[i].variable);
    return 0;
}

/* Makes a beam lose the core's multiplier for each unit of slack that it leaves in the core's row.
 */
static void add_known_core(Softs *softs, const Literals *literals, Slack *slack, Multiple core) {
    const Row *const row = &slack->model->rows->rows.at[core.row];
    const int weight = (int)(core.times / SCALE);
    slack->literals.count = 0;
    slack->base = row->limit;
    add_others_to_slack(slack, row);
    add_end_to_slack(slack, row, FIRST_END);
    const int before_last = slack->literals.count;
    add_end_to_slack(slack, row, LAST_END);
    if (slack->base < 0) {
        /* No slack is negative, so at least -base literals are true. Either one of them is not the
         * last end's, or the last end's first -base literals are all true. This clause says so. */
        const int last_needed = before_last - slack->base - 1;
        for (int i = 0; i < slack->literals.count; i++)
            if (i < before_last || i == last_needed)
                clauses_literal(softs->clauses, slack->literals.at[i]);
        clauses_close(softs->clauses);
    }
    /* If the slack is always even, one of at least 1 is at least 2, and so on. So only the odd
     * counts need a soft, with twice the weight. */
    const int step = row->sense == AT_MOST_BY_TWOS ? 2 : 1;
    if (slack->literals.count > 0)
        softs_add_sum(softs,
                      totalizer_new(softs->clauses, slack->literals.at, slack->literals.count),
                      1 - slack->base, step, step * weight, slice_of_row(literals, row));
    else if (slack->base > 0)
        softs->bound -= weight * slack->base;
}

Softs softs_new(Clauses *clauses, const Literals *literals, const DualBound *dual) {
    const Model *const model = literals->model;
    const Domain *const domain = literals->domain;
    Softs softs = {.clauses = clauses, .bound = (int)(dual->most / SCALE)};
    Slack slack = {
        .clauses = clauses, .model = model, .domain = domain, .literal_of = literals->of};
    for (int v = 0; v < model->variable_count; v++) {
        const int gain = (int)(dual->reduced[v] / SCALE);
        if (domain[v] == FREE && model->end_of[v] != NO_END)
            slack.ends_left[model->end_of[v]]++;
        else if (domain[v] == FREE && gain != 0)
            add_soft(&softs, gain > 0 ? literals->of[v] : -literals->of[v], abs(gain),
                     slice_of(literals, v));
    }
    for (int end = FIRST_END; end <= LAST_END; end++)
        add_end_losses(&softs, literals, end, dual->reduced);
    for (int i = 0; i < model->cores.count; i++)
        add_known_core(&softs, literals, &slack, model->cores.at[i]);
    return softs;
}
