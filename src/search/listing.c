/* The graph of paths grows quickly as its threshold falls. So the threshold starts at a bound, and
 * is lowered until the graph holds as many beams as the question needs. */
#include "search/listing.h"

#include "search/sweeper.h"
#include "solvers/sweep/paths.h"

#include <limits.h>

/* `auto` leaves the question to the other backends beyond this volume (512 MB) or effort (about as
 * much memory). */
static const double MOST_LISTED_VOLUME = 1 << 27;
enum { MOST_LISTING_EFFORT = 6000000 };
/* The threshold falls by at least this part of its way so far, which bounds the passes. */
enum { FALL_PARTS = 6 };
/* A junction has at most 4 uses, and a beam's entry one of 4,000 holes. */
enum { DIGITS_PER_TEN_JUNCTIONS = 7, ENTRY_DIGITS = 5 };

typedef struct {
    Worker *worker;
    ReadyBeams ready;
    int next_ready;
    int ranked_from; /* every beam of at least this strength has been ranked */
    int wanted;      /* beams still to be taken */
} Ranking;

/* The worker's answer is the next beam. */
static void take_beam(Ranking *ranking, int strength) {
    Worker *const worker = ranking->worker;
    restrictions_orient(&worker->problem->restrictions, worker->problem->board, &worker->answer);
    incumbent_offer(worker->incumbent, worker->arena, &worker->answer, strength, EM_PHASE_SWEEP);
    if (options_ranks(&worker->incumbent->options) > 0)
        incumbent_rank(worker->incumbent, worker->arena, &worker->answer, strength);
    ranking->wanted--;
}

/* These have no mirrors, and so come first among equals. */
static void take_ready_beams(Ranking *ranking, int least) {
    for (; ranking->wanted > 0 && ranking->next_ready < ranking->ready.count;
         ranking->next_ready++) {
        const ReadyBeam beam = ranking->ready.at[ranking->next_ready];
        if (beam.strength < least)
            return;
        answer_clear(&ranking->worker->answer, ranking->worker->problem->board);
        ranking->worker->answer.entry = beam.entry;
        take_beam(ranking, beam.strength);
    }
}

static bool take_path(void *context, int entry, const char *cells, int strength) {
    Ranking *const ranking = context;
    const Graph *const graph = ranking->worker->graph;
    const Board *const board = ranking->worker->problem->board;
    Answer *const answer = &ranking->worker->answer;
    take_ready_beams(ranking, strength);
    if (ranking->wanted == 0 || strength >= ranking->ranked_from)
        return ranking->wanted > 0;
    answer_clear(answer, board);
    answer->entry = graph_hole(graph, board, entry);
    for (int j = 0; j < graph->junction_count; j++) {
        const Point centre = graph->junctions[j].centre;
        answer->cells[centre.y / 2 * board->width + centre.x / 2] = cells[j];
    }
    take_beam(ranking, strength);
    return ranking->wanted > 0 && !incumbent_halted(ranking->worker->incumbent);
}

/* The paths must hold every beam from `least` up. */
static bool count_beams(Arena *arena, const Ranking *ranking, Paths *paths, int least) {
    Worker *const worker = ranking->worker;
    const int strengths = worker->incumbent->strength - least + 1;
    const int digits = ENTRY_DIGITS + worker->graph->junction_count * DIGITS_PER_TEN_JUNCTIONS / 10;
    const Counts counts = counts_new(arena, strengths, digits);
    paths->threshold = least;
    if (!paths_count(arena, paths, counts, &worker->search))
        return false;
    for (int i = 0; i < ranking->ready.count && ranking->ready.at[i].strength >= least; i++)
        counts_add_one(counts, ranking->ready.at[i].strength - least);
    char *const text = NEW(arena, char, (size_t)strengths *(digits + 1));
    for (int i = 0; i < strengths; i++)
        counts_print(counts, i, text + (size_t)i * (digits + 1));
    incumbent_count(worker->incumbent, arena, least, text, digits + 1);
    return true;
}

typedef enum { PASS_DONE, PASS_SHORT, PASS_PAUSED } PassOutcome;

/* Takes the beams from the threshold up. If they are too few, it leaves in *threshold the greatest
 * strength that another can have. */
static PassOutcome run_pass(Arena *arena, Ranking *ranking, const Table *table, int *threshold,
                            int least) {
    Worker *const worker = ranking->worker;
    const em_options *const options = &worker->incumbent->options;
    Paths *const paths = paths_find(arena, table, *threshold, &worker->search);
    if (!paths)
        return PASS_PAUSED;
    worker->search.bounded(worker, larger(paths->best, paths->most_left));
    paths->threshold = paths->most_left + 1;
    paths_list(arena, paths, options->fewest_mirrors, take_path, ranking);
    if (ranking->wanted > 0 && incumbent_halted(worker->incumbent))
        return PASS_PAUSED;
    take_ready_beams(ranking, paths->threshold);
    ranking->ranked_from = paths->threshold;
    *threshold = paths->most_left;
    if (ranking->wanted > 0 && paths->threshold > least)
        return PASS_SHORT;
    const int strength = worker->incumbent->strength;
    if (!options->counts || strength == 0)
        return PASS_DONE;
    const int counted =
        options->least_counted ? smaller(options->least_counted, strength) : strength;
    return count_beams(arena, ranking, paths, counted) ? PASS_DONE : PASS_PAUSED;
}

static bool run_passes(Arena *arena, Worker *worker, const Table *table) {
    const Incumbent *const incumbent = worker->incumbent;
    const em_options *const options = &incumbent->options;
    Ranking ranking = {worker, ready_beams(arena, worker->problem), 0, INT_MAX,
                       larger(options_ranks(options), 1)};
    const int least = incumbent->result.unfinished ? 1 : incumbent->cutoff + 1;
    const int first = smaller(table->best, incumbent->bound);
    int threshold = options->least_counted ? smaller(first, options->least_counted) : first;
    for (;;) {
        const int tried = threshold = larger(threshold, least);
        Arena *const scratch = arena_nest(arena);
        const PassOutcome outcome = run_pass(scratch, &ranking, table, &threshold, least);
        arena_free(scratch);
        if (outcome != PASS_SHORT)
            return outcome == PASS_DONE;
        threshold = smaller(threshold, tried - (first - tried) / FALL_PARTS);
    }
}

bool listing_run(Worker *worker) {
    const em_options *const options = &worker->incumbent->options;
    const Restrictions *const restrictions = &worker->problem->restrictions;
    if (!options_allow_sweep(options) || incumbent_halted(worker->incumbent))
        return false;
    Arena *const arena = arena_nest(worker->arena);
    const Frontier *const frontier = sweeper_plan(arena, worker->graph, options);
    const int mirrors = restrictions->limits_mirrors
                            ? smaller(restrictions->most_mirrors, frontier->step_count)
                            : -1;
    bool done = false;
    if (options_need_sweep(options) ||
        frontier->volume * larger(mirrors + 1, 1) <= MOST_LISTED_VOLUME) {
        const Search search = worker->search;
        if (worker->incumbent->result.unfinished)
            worker_keep_proving(worker);
        const em_phase outer = meter_enter(&worker->meter, EM_PHASE_SWEEP);
        meter_allow(&worker->meter,
                    options_need_sweep(options) ? NO_EFFORT_LIMIT : MOST_LISTING_EFFORT);
        Table *const table = table_new(arena, frontier, mirrors, kernels_best());
        done = table_fill(table, &worker->search) && run_passes(arena, worker, table);
        meter_allow(&worker->meter, NO_EFFORT_LIMIT);
        meter_enter(&worker->meter, outer);
        worker->search = search;
    }
    if (done)
        incumbent_finish(worker->incumbent);
    arena_free(arena);
    return done;
}
