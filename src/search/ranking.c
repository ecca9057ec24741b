#include "search/ranking.h"

#include "search/findings.h"

typedef struct {
    Arena *arena;
    Incumbent *incumbent;
    Schedule schedule;
    Problem problem; /* without the beams that have been ranked */
} NextRank;

/* Solves the problem, of which no beam is stronger than `bound`. Returns NULL if a limit came
 * first; the result lives in the arena. */
static const em_result *solve_below(const NextRank *next, int bound) {
    const em_options options = options_method(&next->incumbent->options);
    Problem problem = next->problem;
    problem.is_ranking_step = true;
    Incumbent *const subsolve = subsolve_new(next->arena, next->incumbent, problem, &options);
    incumbent_bound(subsolve, next->arena, bound, options_first_phase(&options));
    return subsolve_run(next->arena, subsolve, next->schedule) ? &subsolve->result : NULL;
}

/* Returns a beam as strong as `best` with the fewest mirrors, or NULL if a limit came first. While
 * the first rank is open, each gain becomes the answer, so that a stopped run keeps it. */
static const em_result *with_fewest_mirrors(NextRank *next, const em_result *best) {
    Restrictions *const restrictions = &next->problem.restrictions;
    next->problem.target = best->strength;
    restrictions->limits_mirrors = true;
    while (best->mirrors > 0) {
        restrictions->most_mirrors = best->mirrors - 1;
        const em_result *const fewer = solve_below(next, best->strength);
        if (!fewer || fewer->strength < next->problem.target)
            return fewer ? best : NULL;
        best = fewer;
        if (restrictions->excluded_count == 0)
            incumbent_prefer(next->incumbent, next->arena, best->answer);
    }
    return best;
}

/* Returns the beam of the next rank, with no answer if there is none, or NULL if a limit came
 * first. */
static const em_result *find_next(NextRank *next) {
    const em_result *const so_far = &next->incumbent->result;
    const int rank = so_far->ranked_count;
    next->problem.restrictions.excluded = (const Answer *const *)so_far->ranked;
    next->problem.restrictions.excluded_count = rank;
    const em_result *const best =
        rank == 0 ? so_far : solve_below(next, so_far->ranked_strengths[rank - 1]);
    return best && best->answer && next->incumbent->options.fewest_mirrors
               ? with_fewest_mirrors(next, best)
               : best;
}

void rank_by_solving(Arena *arena, Incumbent *incumbent, Schedule schedule) {
    const em_result *const result = &incumbent->result;
    while (result->unfinished && result->strength == result->bound &&
           !incumbent_halted(incumbent)) {
        NextRank next = {arena_nest(arena), incumbent, schedule, incumbent->problem};
        const em_result *const beam = find_next(&next);
        if (!beam)
            return;
        if (beam->answer)
            findings_add_ranked(incumbent, next.arena, beam->answer, beam->strength);
        if (!beam->answer || result->ranked_count == options_ranks(&incumbent->options))
            findings_complete(incumbent);
        arena_free(next.arena);
    }
}
