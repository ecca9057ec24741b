#include "solvers/ilp/branch.h"

#include "base/heap.h"

#include <math.h>
#include <stdlib.h>

/* A child to which less of the point than this had to move says little about its variable. */
static const double LEAST_SHARE = 0.01;
/* A variable's own history starts with this many observations of the average. */
static const double PRIOR_WEIGHT = 0.5;
/* Keeps a side that gains nothing from hiding the other side's gain in their product. */
static const double LEAST_DROP = 1e-3;
/* An end is split by a line if the point spreads it by more than this, in half cells. On a small
 * board the wires, whose effect is learnt, are mostly the better choice. */
static const double LEAST_SPREAD = 1, LEAST_SPREAD_IF_SMALL = 6;
/* An end is split by its residue if rounding would then gain more than this. */
static const double LEAST_ROUNDING = 0.5;

/* Pseudocosts: by side, how far the value fell for each unit of the point that moved. */
typedef struct {
    double sum[2];
    int count[2];
} History;

struct Brancher {
    Arena *arena;
    const Model *model;
    History *variables; /* by variable */
    History all;
    Heap places;
};

Brancher *brancher_new(Arena *arena, const Model *model) {
    Brancher *const brancher = NEW(arena, Brancher, 1);
    brancher->arena = arena;
    brancher->model = model;
    brancher->variables = NEW(arena, History, model->variable_count);
    brancher->all = (History){{1, 1}, {1, 1}};
    return brancher;
}

static int side_of(Split split, const End *end) {
    switch (split.kind) {
    case SPLIT_VARIABLE:
        return end->variable == split.at;
    case SPLIT_PARITY:
        return end->residue % 2;
    case SPLIT_RESIDUE:
        return end->residue / 2;
    default:
        return (split.kind == SPLIT_X ? end->x : end->y) > split.at;
    }
}

void split_apply(const Model *model, Split split, int side, Domain *domain) {
    if (split.end == NO_END) {
        domain[split.at] = (Domain)side;
        return;
    }
    const Ends *const ends = &model->ends[split.end];
    for (int i = 0; i < ends->count; i++)
        if (side_of(split, &ends->at[i]) != side)
            domain[ends->at[i].variable] = ZERO;
}

static void remember(History *history, int side, double rate) {
    history->sum[side] += rate;
    history->count[side]++;
}

void brancher_learn(Brancher *brancher, Split split, int side, double share, double drop) {
    if (split.end != NO_END || share < LEAST_SHARE)
        return;
    remember(&brancher->variables[split.at], side, fmax(drop, 0) / share);
    remember(&brancher->all, side, fmax(drop, 0) / share);
}

static double expected_drop(const Brancher *brancher, int variable, int side, double share) {
    const History *const own = &brancher->variables[variable];
    const double usual = brancher->all.sum[side] / brancher->all.count[side];
    return share * (own->sum[side] + PRIOR_WEIGHT * usual) / (own->count[side] + PRIOR_WEIGHT) +
           LEAST_DROP;
}

static bool is_fractional(double value) {
    return value > WHOLE && value < 1 - WHOLE;
}

/* Twins count as their sum, and the greater of them is split. */
static int best_variable(const Brancher *brancher, const double *point) {
    const Model *const model = brancher->model;
    int best = -1;
    double best_score = 0;
    for (int v = 0; v < model->variable_count; v++) {
        const double other = model->twin && model->twin[v] >= 0 ? point[model->twin[v]] : 0;
        const double value = point[v] + other;
        if (model->end_of[v] != NO_END || !is_fractional(value) || other > point[v] ||
            (model->twin && model->twin[v] < 0))
            continue;
        const double score =
            expected_drop(brancher, v, 0, value) * expected_drop(brancher, v, 1, 1 - value);
        if (score > best_score) {
            best_score = score;
            best = v;
        }
    }
    return best;
}

/* Of the lines across one axis, prefers the one that parts the end's weight evenly and widely. */
static void consider_lines(Brancher *brancher, Split line, const double *point, Split *best,
                           double *best_score) {
    const Ends *const ends = &brancher->model->ends[line.end];
    Heap *const places = &brancher->places;
    double total = 0, weight = 0, moment = 0;
    places->count = 0;
    for (int i = 0; i < ends->count; i++) {
        const End *const end = &ends->at[i];
        const int place = line.kind == SPLIT_X ? end->x : end->y;
        if (point[end->variable] > WHOLE)
            PUSH(brancher->arena, *places, (Keyed){place, end->variable});
        total += point[end->variable] * place;
    }
    sort_keyed(places->at, places->count);
    for (int i = 0; i + 1 < places->count; i++) {
        const int64_t here = places->at[i].key, next = places->at[i + 1].key;
        weight += point[places->at[i].item];
        moment += point[places->at[i].item] * (double)here;
        const double score = weight * total - moment;
        if (next > here && score > *best_score) {
            *best_score = score;
            *best = line;
            best->at = (int)(here + next) / 2;
        }
    }
}

static double share_on_side_1(const Model *model, Split split, const double *point) {
    if (split.end == NO_END)
        return point[split.at];
    double share = 0;
    for (int i = 0; i < model->ends[split.end].count; i++) {
        const End *const end = &model->ends[split.end].at[i];
        share += side_of(split, end) * point[end->variable];
    }
    return share;
}

/* By how much the strength that the point's own ends need exceeds the least in the domain. */
static double unrounded(const Model *model, const Domain *domain, const double *point, int cutoff) {
    const double high = share_on_side_1(model, (Split){SPLIT_RESIDUE, FIRST_END, 0}, point);
    double needed = 0;
    for (int i = 0; i < model->ends[LAST_END].count; i++) {
        const End *const last = &model->ends[LAST_END].at[i];
        needed +=
            point[last->variable] * ((1 - high) * strength_needed(model, last->residue, cutoff) +
                                     high * strength_needed(model, last->residue + 2, cutoff));
    }
    return needed - least_strength_needed(model, domain, cutoff);
}

/* A node whose ends fix the strength's residue can round its bound down furthest. */
static bool choose_residue(const Model *model, const Domain *domain, const double *point,
                           int cutoff, Split *split) {
    enum { EVEN = 0x5, ODD = 0xA, LOW = 0x3, HIGH = 0xC }; /* sets of residues */
    const unsigned lasts = residues_left(model, domain, LAST_END);
    if ((lasts & EVEN) && (lasts & ODD))
        *split = (Split){SPLIT_PARITY, LAST_END, 0};
    else if (unrounded(model, domain, point, cutoff) > LEAST_ROUNDING)
        *split = (Split){SPLIT_RESIDUE, (lasts & LOW) && (lasts & HIGH) ? LAST_END : FIRST_END, 0};
    else
        return false;
    return true;
}

/* The most fractional variable that is still undecided, even if it is whole; or -1. */
static int any_variable(const Model *model, const Domain *domain, const double *point) {
    int left[2] = {0, 0}, best = -1;
    for (int v = 0; v < model->variable_count; v++)
        if (model->end_of[v] != NO_END)
            left[model->end_of[v]] += domain[v] == FREE;
    for (int v = 0; v < model->variable_count; v++)
        if (domain[v] == FREE && (model->end_of[v] == NO_END || left[model->end_of[v]] > 1) &&
            (best < 0 || fabs(point[v] - 0.5) < fabs(point[best] - 0.5)))
            best = v;
    return best;
}

static bool choose(Brancher *brancher, const Domain *domain, const double *point, int cutoff,
                   Split *split) {
    const Model *const model = brancher->model;
    *split = (Split){SPLIT_PARITY, LAST_END, 0};
    if (choose_residue(model, domain, point, cutoff, split))
        return true;
    double score = model_is_small(model) ? LEAST_SPREAD_IF_SMALL : LEAST_SPREAD;
    for (int end = LAST_END; end >= FIRST_END; end--) {
        consider_lines(brancher, (Split){SPLIT_X, end, 0}, point, split, &score);
        consider_lines(brancher, (Split){SPLIT_Y, end, 0}, point, split, &score);
    }
    if (split->kind != SPLIT_PARITY)
        return true;
    int variable = best_variable(brancher, point);
    if (variable < 0)
        variable = any_variable(model, domain, point);
    if (variable >= 0)
        *split = (Split){SPLIT_VARIABLE, model->end_of[variable], variable};
    return variable >= 0;
}

bool brancher_choose(Brancher *brancher, const Domain *domain, const double *point, int cutoff,
                     Split *split, double *share) {
    if (!choose(brancher, domain, point, cutoff, split))
        return false;
    *share = share_on_side_1(brancher->model, *split, point);
    return true;
}
