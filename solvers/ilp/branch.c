#include "solvers/ilp/branch.h"

#include "base/heap.h"

#include <math.h>

/* A split that moves the point by less than this says too little to count in a pseudocost. */
static const double LEAST_DISTANCE = 0.01;
/* A variable's pseudocost starts as the average of all, which counts as this many observations. */
static const double PRIOR_WEIGHT = 0.5;
/* A variable's score is the product of the drops that are expected on its two sides. This is added
 * to each, so that a side with no drop does not hide the drop of the other. */
static const double LEAST_DROP = 1e-3;
/* An end is split by a line only if its spread (see consider_lines) is more than this many half
 * cells. On a small board a variable is mostly the better choice, because its effect is learnt. */
static const double LEAST_SPREAD = 1, LEAST_SPREAD_IF_SMALL = 6;
enum { SMALL_MODEL_NODES = 400 }; /* about twice a contest board's */
/* A residue or a variable seldom gains more than a few units. So where the point's gain is WIDE_GAP
 * above the cutoff, a line comes first, and needs less spread. */
static const double WIDE_GAP = 8, LEAST_SPREAD_IF_WIDE = 0.5;
/* An end is split by its residue only if rounding_gain is more than this. */
static const double LEAST_ROUNDING = 0.5;

/* A pseudocost is the average drop in the relaxation's value for each unit by which a split has
 * moved the point. Each side of the split has its own. */
typedef struct {
    double sum[2];
    int count[2];
} Pseudocost;

struct Brancher {
    Arena *arena;
    const Model *model;
    Pseudocost *variables; /* by variable */
    Pseudocost all;        /* over all the variables */
    KeyedList candidates;  /* scratch: the candidates for an end, by one coordinate */
};

Brancher *brancher_new(Arena *arena, const Model *model) {
    Brancher *const brancher = NEW(arena, Brancher, 1);
    brancher->arena = arena;
    brancher->model = model;
    brancher->variables = NEW(arena, Pseudocost, model->variable_count);
    brancher->all = (Pseudocost){{1, 1}, {1, 1}};
    return brancher;
}

static void add_observation(Pseudocost *pseudocost, int side, double rate) {
    pseudocost->sum[side] += rate;
    pseudocost->count[side]++;
}

void brancher_learn(Brancher *brancher, Split split, int side, double distance, double drop) {
    if (split.end != NO_END || distance < LEAST_DISTANCE)
        return;
    add_observation(&brancher->variables[split.at], side, fmax(drop, 0) / distance);
    add_observation(&brancher->all, side, fmax(drop, 0) / distance);
}

static double expected_drop(const Brancher *brancher, int variable, int side, double distance) {
    const Pseudocost *const own = &brancher->variables[variable];
    const double average = brancher->all.sum[side] / brancher->all.count[side];
    return distance * (own->sum[side] + PRIOR_WEIGHT * average) /
               (own->count[side] + PRIOR_WEIGHT) +
           LEAST_DROP;
}

static bool is_fractional(double value) {
    return value > WHOLE && value < 1 - WHOLE;
}

/* Returns the fractional variable with the best score that is no end, or -1. Two twins (see Model)
 * are scored as their sum, and the one with the greater value is split. In a model with twins, a
 * variable that has none is passed over. */
static int best_by_pseudocost(const Brancher *brancher, const double *point) {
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

/* Scores each line across the axis of `line`, and keeps in `best` any that beats `best_score`.
 *
 * The point spreads the end over several candidates, with values that add up to 1. If a part p of
 * that lies before the line, and the centres of the two parts are d apart, then the line's spread
 * is p(1 - p)d. So a line scores well if it divides the end evenly and the parts are far apart. For
 * example, halves at 3 and 11 have a spread of 2. */
static void consider_lines(Brancher *brancher, Split line, const double *point, Split *best,
                           double *best_score) {
    const Ends *const ends = &brancher->model->ends[line.end];
    KeyedList *const candidates = &brancher->candidates;
    double mean = 0, before = 0, moment = 0;
    candidates->count = 0;
    for (int i = 0; i < ends->count; i++) {
        const End *const end = &ends->at[i];
        const int coordinate = line.kind == SPLIT_X ? end->x : end->y;
        if (point[end->variable] > WHOLE)
            PUSH(brancher->arena, *candidates, (Keyed){coordinate, end->variable});
        mean += point[end->variable] * coordinate;
    }
    sort_keyed(candidates->at, candidates->count);
    for (int i = 0; i + 1 < candidates->count; i++) {
        const int64_t here = candidates->at[i].key, next = candidates->at[i + 1].key;
        before += point[candidates->at[i].item];
        moment += point[candidates->at[i].item] * (double)here;
        const double score = before * mean - moment; /* equal to p(1 - p)d */
        if (next > here && score > *best_score) {
            *best_score = score;
            *best = line;
            best->at = (int)(here + next) / 2;
        }
    }
}

/* A beam's ends decide its residue, and so the least strength with which it can beat the cutoff.
 * Returns by how much that strength, averaged over the point's ends, exceeds the least for any ends
 * in the domain. A split on the residue lets a child round its bound down by about that much
 * more. */
static double rounding_gain(const Model *model, const Domain *domain, const double *point,
                            int cutoff) {
    const double high = split_fraction(model, (Split){SPLIT_RESIDUE, FIRST_END, 0}, point);
    double needed = 0;
    for (int i = 0; i < model->ends[LAST_END].count; i++) {
        const End *const last = &model->ends[LAST_END].at[i];
        needed +=
            point[last->variable] * ((1 - high) * strength_needed(model, last->residue, cutoff) +
                                     high * strength_needed(model, last->residue + 2, cutoff));
    }
    return needed - least_strength_needed(model, domain, cutoff);
}

/* The fewer residues a node's ends allow, the further its bound is rounded down. So the parity is
 * always decided first, and the rest of the residue if that gains enough. */
static bool choose_residue(const Model *model, const Domain *domain, const double *point,
                           int cutoff, Split *split) {
    enum { EVEN = 0x5, ODD = 0xA, LOW = 0x3, HIGH = 0xC }; /* sets of residues, as bits */
    const unsigned lasts = residues_left(model, domain, LAST_END);
    if ((lasts & EVEN) && (lasts & ODD))
        *split = (Split){SPLIT_PARITY, LAST_END, 0};
    else if (rounding_gain(model, domain, point, cutoff) > LEAST_ROUNDING)
        *split = (Split){SPLIT_RESIDUE, (lasts & LOW) && (lasts & HIGH) ? LAST_END : FIRST_END, 0};
    else
        return false;
    return true;
}

/* Returns the free variable whose value is nearest to one half, even if it is whole, or -1. The
 * only candidate that is left for an end does not count as free, because every beam uses it. */
static int most_fractional(const Model *model, const Domain *domain, const double *point) {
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

/* Splits an end by a line across the board, if the point spreads that end widely enough. */
static bool choose_line(Brancher *brancher, const double *point, double least, Split *split) {
    double spread = least;
    for (int end = LAST_END; end >= FIRST_END; end--) {
        consider_lines(brancher, (Split){SPLIT_X, end, 0}, point, split, &spread);
        consider_lines(brancher, (Split){SPLIT_Y, end, 0}, point, split, &spread);
    }
    return spread > least;
}

bool brancher_choose(Brancher *brancher, const Domain *domain, const double *point, int cutoff,
                     Split *split) {
    const Model *const model = brancher->model;
    double gap = -cutoff;
    for (int v = 0; v < model->variable_count; v++)
        gap += model->gain[v] * point[v];
    const double least =
        model->node_count <= SMALL_MODEL_NODES ? LEAST_SPREAD_IF_SMALL : LEAST_SPREAD;
    if ((gap > WIDE_GAP && choose_line(brancher, point, LEAST_SPREAD_IF_WIDE, split)) ||
        choose_residue(model, domain, point, cutoff, split) ||
        choose_line(brancher, point, least, split))
        return true;
    int variable = best_by_pseudocost(brancher, point);
    if (variable < 0)
        variable = most_fractional(model, domain, point);
    if (variable >= 0)
        *split = (Split){SPLIT_VARIABLE, model->end_of[variable], variable};
    return variable >= 0;
}
