/* Bounds, prunings, fixings and cases against every beam that the oracle knows. */
#include "bounds/dual_check.h"
#include "encoders/trail/trail.h"
#include "search/cases.h"
#include "solvers/bound.h"
#include "support/puzzle.h"

#include <limits.h>
#include <string.h>

enum { BOARDS = 900, ROUNDS = 3 };

typedef struct {
    int dead, lowered, pockets, empty, tight;
    int fixed[2], fixed_ends;
    int splits[2], deep;
} Seen;

static void check_relaxation(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    const Graph *const graph = puzzle->graph;
    for (int round = 0; round < ROUNDS; round++) {
        const bool *const given = random_out(puzzle);
        bool *const out = NEW(puzzle->arena, bool, graph->wire_count);
        memcpy(out, given, graph->wire_count);
        const Relaxation *const relaxation = matched_relaxation(puzzle, out);
        for (int i = 0; i < puzzle->beams.count; i++) {
            const Beam *const beam = &puzzle->beams.at[i];
            if (!beam_avoids(puzzle, beam, given))
                continue;
            EXPECT(puzzle, beam_avoids(puzzle, beam, out));
            EXPECT(puzzle, relaxation->point && beam->strength <= relaxation->bound);
        }
        for (int w = 0; w < graph->wire_count; w++) {
            seen->dead += out[w] && !given[w];
            seen->pockets += relaxation->weight[w] > graph->wires[w].length;
        }
        seen->lowered += relaxation->bound < graph_total_length(graph, out);
        seen->empty += relaxation->bound == 0;
    }
}

TEST(pruning_and_matching_keep_every_beam) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_relaxation, &seen);
    assert_true(seen.dead > 0 && seen.pockets > 0 && seen.lowered > 0 && seen.empty > 0);
}

typedef struct {
    int refused, weakened;
} Outcomes;

static Evidence evidence_of(const Relaxation *relaxation) {
    return (Evidence){.graph = relaxation->graph,
                      .out = relaxation->out,
                      .part = relaxation->components.of,
                      .part_count = relaxation->components.all.count,
                      .weight = relaxation->weight,
                      .potential = relaxation->potential};
}

/* A copy in which up to three numbers have moved a little or, seldom, to the end of their range. */
static const int *corrupted(Puzzle *puzzle, const int *numbers, int count) {
    Random *const random = &puzzle->random;
    int *const copy = memcpy(NEW(puzzle->arena, int, count), numbers, count * sizeof *numbers);
    for (int changes = random_below(random, 3); changes >= 0; changes--) {
        const int at = random_below(random, count), sign = random_below(random, 2) ? 1 : -1;
        const int number = numbers[at] == RULED_OUT ? 0 : numbers[at];
        copy[at] = random_below(random, 16) ? number + sign * (1 + random_below(random, 6))
                                            : sign * INT_MAX;
    }
    return copy;
}

static const int *random_parts(Puzzle *puzzle, int part_count) {
    int *const part = NEW(puzzle->arena, int, puzzle->graph->junction_count);
    for (int j = 0; j < puzzle->graph->junction_count; j++)
        part[j] = random_below(&puzzle->random, part_count);
    return part;
}

/* Corrupts the potentials, the weights or the parts. Whatever the check then proves must still hold
 * for the oracle's strongest beam. */
static void check_corrupted_evidence(Puzzle *puzzle, void *context) {
    enum { POTENTIALS, WEIGHTS, PARTS, KINDS, TRIALS = 20 * KINDS };
    Outcomes *const outcomes = context;
    const Graph *const graph = puzzle->graph;
    const Relaxation *const relaxation = matched_relaxation(puzzle, random_out(puzzle));
    int strongest = 0;
    for (int i = 0; i < puzzle->beams.count; i++)
        if (beam_avoids(puzzle, &puzzle->beams.at[i], relaxation->out))
            strongest = larger(strongest, puzzle->beams.at[i].strength);
    for (int trial = 0; strongest > 0 && trial < TRIALS; trial++) {
        Evidence evidence = evidence_of(relaxation);
        if (trial % KINDS == POTENTIALS)
            evidence.potential = corrupted(puzzle, evidence.potential, graph->source + 1);
        else if (trial % KINDS == WEIGHTS)
            evidence.weight = corrupted(puzzle, evidence.weight, graph->wire_count);
        else
            evidence.part = random_parts(puzzle, evidence.part_count);
        const int64_t bound = dual_check_bound(puzzle->arena, &evidence);
        EXPECT(puzzle, bound >= strongest);
        outcomes->refused += bound == NOTHING_PROVED;
        outcomes->weakened += bound != NOTHING_PROVED && bound > relaxation->bound;
    }
}

TEST(corrupted_evidence_proves_no_wrong_bound) {
    Outcomes outcomes = {0};
    each_puzzle(BOARDS, check_corrupted_evidence, &outcomes);
    assert_true(outcomes.refused > BOARDS && outcomes.weakened > BOARDS);
}

/* Gives one end of each inner wire in turn a potential that differs from the other end's by more
 * than the wire's weight. No true duals do. */
static void check_impossible_duals(Puzzle *puzzle, void *tried) {
    const Graph *const graph = puzzle->graph;
    Relaxation *const relaxation = matched_relaxation(puzzle, random_out(puzzle));
    const Evidence evidence = evidence_of(relaxation);
    for (int w = 0; relaxation->potential && w < graph->wire_count; w++) {
        const Wire wire = graph->wires[w];
        if (wire.kind != WIRE_INNER || wire.from == wire.to || relaxation->out[w])
            continue;
        const int kept = relaxation->potential[wire.from];
        for (int sign = -1; sign <= 1; sign += 2) {
            relaxation->potential[wire.from] =
                relaxation->potential[wire.to] + sign * (relaxation->weight[w] + 1);
            EXPECT(puzzle, dual_check_bound(puzzle->arena, &evidence) == NOTHING_PROVED);
        }
        relaxation->potential[wire.from] = kept;
        ++*(int *)tried;
    }
}

TEST(impossible_duals_are_refused) {
    int tried = 0;
    each_large_puzzle(BOARDS / 3, check_impossible_duals, &tried);
    assert_true(tried > BOARDS);
}

static bool lies_in(const Model *model, const Domain *domain, const bool *wires) {
    for (int v = 0; v < model->variable_count; v++)
        if (domain[v] != FREE && domain[v] != wires[v])
            return false;
    return true;
}

/* Returns the bound. */
static int expect_true_dual_bound(Puzzle *puzzle, const Model *model, const Domain *domain,
                                  const Combination *combination, Seen *seen) {
    DualBound dual = dual_bound_new(puzzle->arena, model);
    dual_bound_compute(&dual, model, domain, combination);
    const int bound = dual_bound_strength(&dual, model, domain);
    const int best = bound < puzzle->optimum ? bound : puzzle->optimum;
    const int cutoff = best - random_below(&puzzle->random, best < 6 ? best + 1 : 6);
    Ints fixings = {0};
    dual_bound_fixings(puzzle->arena, &dual, model, domain, cutoff, &fixings);
    for (int i = 0; i < puzzle->beams.count; i++) {
        const Beam *const beam = &puzzle->beams.at[i];
        if (!lies_in(model, domain, beam->wires))
            continue;
        EXPECT(puzzle, beam->strength <= bound);
        for (int k = 0; beam->strength > cutoff && k < fixings.count; k++) {
            const int variable = fixings.at[k] / 2, value = fixings.at[k] % 2;
            EXPECT(puzzle, beam->wires[variable] == value);
            seen->fixed[value]++;
            seen->fixed_ends += model->end_of[variable] != NO_END;
        }
    }
    seen->empty += dual.empty;
    return bound;
}

/* Any multipliers must do, even those of the wrong sign and those that would overflow. */
static Combination disturb_cores(Puzzle *puzzle, const Model *model) {
    Combination combination = {0};
    for (int i = 0; i < model->cores.count; i++)
        PUSH(puzzle->arena, combination, model->cores.at[i]);
    for (int i = 0; i < 4; i++) {
        const int row = random_below(&puzzle->random, model->rows->rows.count);
        const int64_t times = random_below(&puzzle->random, 3 * SCALE) - SCALE;
        const bool huge = random_below(&puzzle->random, 16) == 0;
        PUSH(puzzle->arena, combination,
             (Multiple){row, huge ? times * ((int64_t)1 << 40) : times});
    }
    return combination;
}

static void check_dual_bounds(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    Model *const model = trail_encode(puzzle->arena, puzzle->graph);
    for (int round = 0; round < ROUNDS; round++) {
        model->focus(model, matched_relaxation(puzzle, random_out(puzzle)));
        Domain *const domain = domain_new(puzzle->arena, model);
        const int bound = expect_true_dual_bound(puzzle, model, domain, &model->cores, seen);
        seen->tight += model->cores.count > 0 && bound == puzzle->optimum;

        const bool *const wires = random_beam(puzzle)->wires;
        for (int v = 0; v < model->variable_count; v++)
            if (model->end_of[v] == NO_END && random_below(&puzzle->random, 6) == 0)
                domain[v] = wires[v];
        const Combination combination = disturb_cores(puzzle, model);
        expect_true_dual_bound(puzzle, model, domain, &combination, seen);
    }
}

TEST(dual_bounds_and_fixings_keep_the_stronger_beams) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_dual_bounds, &seen);
    assert_true(seen.fixed[ZERO] > 0 && seen.fixed[ONE] > 0 && seen.fixed_ends > 0);
    assert_true(seen.tight > 0 && seen.empty > 0);
}

static const Case *only_case_of(const Puzzle *puzzle, const Cases *cases, const Beam *beam) {
    const Case *home = NULL;
    for (int i = 0; i < cases->all.count; i++) {
        const Case *const at = cases->all.at[i];
        if (at->children[0] || !beam_avoids(puzzle, beam, at->out))
            continue;
        EXPECT(puzzle, home == NULL);
        home = at;
    }
    EXPECT(puzzle, home != NULL);
    return home;
}

static void ignore_beam(void *context, const Model *model, const bool *wires) {
    (void)model;
    (void)context;
    (void)wires;
}

/* A cutoff that stays at 0 closes no case early. */
static void check_open_cases(Puzzle *puzzle, void *context) {
    Seen *const seen = context;
    Probe *const probe = probe_new(puzzle, 0);
    probe->search.found = ignore_beam;
    const Cases *const cases =
        cases_open(puzzle->arena, &(CaseSetup){.graph = puzzle->graph, .search = &probe->search});
    EXPECT(puzzle, probe->bound >= puzzle->optimum);
    for (int i = 0; i < puzzle->beams.count; i++) {
        const Case *const home = only_case_of(puzzle, cases, &puzzle->beams.at[i]);
        EXPECT(puzzle, home && home->bound >= puzzle->beams.at[i].strength);
    }
    for (int i = 0; i < cases->all.count; i++)
        if (cases->all.at[i]->children[0])
            seen->splits[cases->all.at[i]->end]++;
    seen->deep += cases->all.count > 5;
}

TEST(cases_partition_the_beams) {
    Seen seen = {0};
    each_puzzle(BOARDS, check_open_cases, &seen);
    assert_true(seen.splits[FIRST_END] > 20 && seen.splits[LAST_END] > 20 && seen.deep > 0);
}

static void check_solved_cases(Puzzle *puzzle, void *context) {
    for (int sat = 0; sat < 2; sat++) {
        Probe *const probe = probe_new(puzzle, 0);
        Cases *const cases = cases_open(
            puzzle->arena, &(CaseSetup){.graph = puzzle->graph, .search = &probe->search});
        cases_solve(cases, sat ? EM_BACKEND_SAT : EM_BACKEND_ILP);
        EXPECT(puzzle, probe->cutoff == puzzle->optimum && probe->bound == puzzle->optimum);
        for (int i = 0; i < puzzle->beams.count; i++)
            only_case_of(puzzle, cases, &puzzle->beams.at[i]);
        *(int *)context += cases->all.count > 1 && cases->model;
    }
}

TEST(solved_cases_give_the_optimum) {
    int split_and_searched = 0;
    each_puzzle(BOARDS, check_solved_cases, &split_and_searched);
    assert_true(split_and_searched > 0);
}
