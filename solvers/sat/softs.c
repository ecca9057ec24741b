#include "solvers/sat/softs.h"

#include "base/heap.h"

#include <limits.h>
#include <stdlib.h>

static void add_soft(Softs *softs, int literal, int weight) {
    PUSH(softs->clauses->arena, softs->all, (Soft){literal, weight, NULL, 0, 0, -1});
}

void softs_add_sum(Softs *softs, Totalizer *sum, int count, int step, int weight) {
    for (; count <= 0; count += step)
        softs->bound -= weight;
    const int reached = totalizer_at_least(softs->clauses, sum, count);
    if (reached)
        PUSH(softs->clauses->arena, softs->all, (Soft){-reached, weight, sum, count, step, -1});
}

void softs_spend(Softs *softs, int soft, int weight) {
    const Soft spent = softs->all.at[soft];
    const int next = softs->all.count;
    softs->all.at[soft].weight -= weight;
    if (spent.successor >= 0) {
        softs->all.at[spent.successor].weight += weight;
    } else if (spent.sum) {
        softs_add_sum(softs, spent.sum, spent.count + spent.step, spent.step, weight);
        if (softs->all.count > next)
            softs->all.at[soft].successor = next;
    }
}

/* Exactly one end is chosen, so its loss is charged in steps: one soft for each distinct loss. */
static void add_end_losses(Softs *softs, const Ends *ends, const Domain *domain,
                           const int64_t *reduced) {
    Clauses *const clauses = softs->clauses;
    Heap order = {0};
    for (int i = 0; i < ends->count; i++)
        if (domain[ends->at[i].variable] != ZERO)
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
            clauses_short(clauses, -(order.at[i].item + 1), this_or_worse, 0);
        add_soft(softs, -this_or_worse, (int)(order.at[i].key - level));
        worse = this_or_worse;
    }
    arena_free(order.at);
}

/* A known core's slack is `base` plus the number of true literals. */
typedef struct {
    Clauses *clauses;
    const Model *model;
    const Domain *domain;
    int ends_left[2];
    Ints literals, members;
    int *either; /* by variable: the literal for it or its twin, once made */
    int base;
} Slack;

/* The literal for an undecided variable. Of two undecided twins, the first stands for both, and the
 * second gets 0. */
static int literal_for(Slack *slack, int variable) {
    const int twin = slack->model->twin ? slack->model->twin[variable] : -1;
    if (twin < 0 || slack->domain[twin] != FREE)
        return variable + 1;
    if (variable < twin && !slack->either[variable])
        slack->either[variable] = clauses_any(slack->clauses, (int[]){variable + 1, twin + 1}, 2);
    return slack->either[variable];
}

static bool is_live_end(const Slack *slack, Term term, int end) {
    return slack->model->end_of[term.variable] == end && slack->domain[term.variable] != ZERO;
}

/* One literal for each unit by which the chosen end's coefficient falls short of the greatest. */
static void count_end(Slack *slack, const Row *row, int end) {
    const Term *const terms = row_terms(slack->model->rows, row);
    int least = INT_MAX, greatest = INT_MIN, listed = 0;
    for (int i = 0; i <= row->count; i++) {
        /* An end that the row does not list has coefficient 0. */
        if (i < row->count ? !is_live_end(slack, terms[i], end) : listed == slack->ends_left[end])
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
            if (is_live_end(slack, terms[i], end) && (terms[i].coefficient >= level) == (level > 0))
                PUSH(slack->clauses->arena, slack->members, terms[i].variable + 1);
        const int any = clauses_any(slack->clauses, slack->members.at, slack->members.count);
        PUSH(slack->clauses->arena, slack->literals, level > 0 ? -any : any);
    }
}

static void count_others(Slack *slack, const Row *row) {
    for (int i = 0; i < row->count; i++) {
        const Term term = row_terms(slack->model->rows, row)[i];
        const Domain value = slack->domain[term.variable];
        if (slack->model->end_of[term.variable] != NO_END)
            continue;
        const int literal = value == FREE ? literal_for(slack, term.variable) : 0;
        if (value == ONE || (literal && term.coefficient > 0))
            slack->base -= term.coefficient;
        for (int unit = 0; literal && unit < abs(term.coefficient); unit++)
            PUSH(slack->clauses->arena, slack->literals, term.coefficient > 0 ? -literal : literal);
    }
}

static void add_known_core(Softs *softs, Slack *slack, Multiple core) {
    const Row *const row = &slack->model->rows->rows.at[core.row];
    const int weight = (int)(core.times / SCALE);
    slack->literals.count = 0;
    slack->base = row->limit;
    count_others(slack, row);
    count_end(slack, row, FIRST_END);
    const int before_last = slack->literals.count;
    count_end(slack, row, LAST_END);
    if (slack->base < 0) {
        /* The row itself, as a clause: without help, the last end must make up the
         * whole deficit. */
        const int deficit = before_last - slack->base - 1;
        for (int i = 0; i < slack->literals.count; i++)
            if (i < before_last || i == deficit)
                clauses_literal(softs->clauses, slack->literals.at[i]);
        clauses_close(softs->clauses);
    }
    /* Where the slack is even, the first unit of each pair can pay for both. */
    const int step = row->sense == AT_MOST_BY_TWOS ? 2 : 1;
    if (slack->literals.count > 0)
        softs_add_sum(softs,
                      totalizer_new(softs->clauses, slack->literals.at, slack->literals.count),
                      1 - slack->base, step, step * weight);
    else if (slack->base > 0)
        softs->bound -= weight * slack->base;
}

Softs softs_new(Clauses *clauses, const Model *model, const Domain *domain, const DualBound *dual) {
    Softs softs = {.clauses = clauses, .bound = (int)(dual->most / SCALE)};
    Slack slack = {.clauses = clauses,
                   .model = model,
                   .domain = domain,
                   .either = NEW(clauses->arena, int, model->variable_count)};
    for (int v = 0; v < model->variable_count; v++) {
        const int gain = (int)(dual->reduced[v] / SCALE);
        if (domain[v] == FREE && model->end_of[v] != NO_END)
            slack.ends_left[model->end_of[v]]++;
        else if (domain[v] == FREE && gain > 0)
            add_soft(&softs, v + 1, gain);
        else if (domain[v] == FREE && gain < 0 && literal_for(&slack, v))
            add_soft(&softs, -literal_for(&slack, v), -gain);
    }
    for (int end = FIRST_END; end <= LAST_END; end++)
        add_end_losses(&softs, &model->ends[end], domain, dual->reduced);
    for (int i = 0; i < model->cores.count; i++)
        add_known_core(&softs, &slack, model->cores.at[i]);
    return softs;
}
