/* Where the sweep cannot list the beams, these questions are series of plain solves. The next beam
 * in the ranking is the strongest once those before it are excluded. It has the fewest mirrors when
 * no beam with one mirror less reaches its strength. */
#include "search/questions.h"

#include "search/listing.h"
#include "search/schedule.h"

static void release_round(void *round) {
    if (((Incumbent *)round)->outer)
        incumbent_release(round);
}

/* Solves another problem on the same board, under the same limits. No beam of it is stronger than
 * `bound`. Returns NULL if a limit came first; the result lives in the arena. */
static const em_result *solve_round(Arena *arena, Worker *worker, const Problem *problem,
                                    int bound) {
    const em_options *const given = &worker->incumbent->options;
    em_options options = options_default();
    options.problem = *problem;
    options.backend = given->backend;
    options.encoding = given->encoding;
    options.presolve = given->presolve;
    options.threads = given->threads;
    options.seed = given->seed;
    Incumbent *const round = arena_own(arena, sizeof *round, release_round);
    incumbent_open(round, problem->board, &options); /* with no start, it cannot fail */
    round->outer = worker->incumbent;
    Arena *const scratch = arena_nest(arena);
    incumbent_bound(round, scratch, bound, EM_PHASE_PRESOLVE);
    schedule_run(worker_new(scratch, round, 0));
    arena_free(scratch);
    if (round->failure)
        arena_fail(arena, round->failure);
    return status_is_settled(result_status(&round->result)) ? &round->result : NULL;
}

/* Returns a beam as strong as `best` with the fewest mirrors, or NULL if a limit came first. */
static const em_result *fewest_mirrors(Arena *arena, Worker *worker, Problem problem,
                                       const em_result *best) {
    problem.target = best->strength;
    problem.restrictions.limits_mirrors = true;
    while (best->mirrors > 0) {
        problem.restrictions.most_mirrors = best->mirrors - 1;
        const em_result *const fewer = solve_round(arena, worker, &problem, best->strength);
        if (!fewer || fewer->strength < problem.target)
            return fewer ? best : NULL;
        best = fewer;
        if (problem.restrictions.excluded_count == 0)
            incumbent_offer(worker->incumbent, arena, best->answer, best->strength, EM_PHASE_SAT);
    }
    return best;
}

/* Returns whether there is no more to rank, or leaves that to the next call. */
static bool rank_next(Arena *arena, Worker *worker) {
    Incumbent *const incumbent = worker->incumbent;
    const em_result *const ranking = &incumbent->result;
    Problem problem = *worker->problem;
    problem.restrictions.excluded = (const Answer *const *)ranking->ranked;
    problem.restrictions.excluded_count = ranking->ranked_count;
    const em_result *next = ranking;
    if (ranking->ranked_count > 0)
        next = solve_round(arena, worker, &problem,
                           ranking->ranked_strengths[ranking->ranked_count - 1]);
    if (next && next->answer && incumbent->options.fewest_mirrors)
        next = fewest_mirrors(arena, worker, problem, next);
    if (next && next->answer)
        incumbent_rank(incumbent, arena, next->answer, next->strength);
    if (next && (!next->answer || ranking->ranked_count == options_ranks(&incumbent->options)))
        incumbent_finish(incumbent);
    return !next || !ranking->unfinished;
}

Cases *questions_run(Worker *worker) {
    Incumbent *const incumbent = worker->incumbent;
    const bool limited = worker->problem->restrictions.limits_mirrors;
    if (!limited && !incumbent->result.unfinished)
        return schedule_run(worker);
    if (!limited)
        schedule_run(worker);
    if (listing_run(worker) || incumbent_halted(incumbent))
        return NULL;
    if (limited)
        schedule_run(worker);
    for (bool done = !incumbent->result.unfinished || incumbent->strength < incumbent->bound;
         !done;) {
        Arena *const scratch = arena_nest(worker->arena);
        done = rank_next(scratch, worker);
        arena_free(scratch);
    }
    return NULL;
}
