/* The graph of paths grows quickly as its threshold falls. So the threshold starts at a bound, and
 * is lowered until the graph holds as many beams as the question needs. */
#include "search/listing.h"

#include "search/findings.h"
#include "search/ready.h"
#include "solvers/sweep/paths.h"

#include <limits.h>

/* Each pass lowers the threshold by at least this part of its fall so far, so that the number of
 * passes grows only with the logarithm of the whole fall. */
enum { FALL_PARTS = 6 };
/* A beam can use a junction in at most 4 ways, which is below 10^0.7, and enters by one of at most
 * 4,000 holes. That bounds the digits of a count. */
enum { DIGITS_PER_TEN_JUNCTIONS = 7, ENTRY_DIGITS = 5 };

typedef struct {
    SearchThread *thread;
    const Sweeper *sweeper;
    ReadyBeams ready;
    int next_ready;
    int taken_from; /* every beam of at least this strength has been taken */
    int wanted;     /* beams still to be taken */
    int least;      /* no weaker beam is of any interest */
} Listing;

/* Takes the thread's scratch answer as the next beam. */
static void take_beam(Listing *listing, int strength) {
    SearchThread *const thread = listing->thread;
    restrictions_orient(&thread->problem->restrictions, thread->problem->board, &thread->answer);
    incumbent_offer(thread->incumbent, thread->arena, &thread->answer, strength, EM_PHASE_SWEEP);
    if (options_ranks(&thread->incumbent->options) > 0)
        findings_add_ranked(thread->incumbent, thread->arena, &thread->answer, strength);
    listing->wanted--;
}

/* The paths leave out the ready-made beams, which are merged in here. They have no mirrors, and so
 * come before the other beams of their strength. */
static void take_ready_beams(Listing *listing, int least) {
    for (; listing->wanted > 0 && listing->next_ready < listing->ready.count;
         listing->next_ready++) {
        const ReadyBeam beam = listing->ready.at[listing->next_ready];
        if (beam.strength < least)
            return;
        answer_clear(&listing->thread->answer, listing->thread->problem->board);
        listing->thread->answer.entry = beam.entry;
        take_beam(listing, beam.strength);
    }
}

/* Writes a beam of the paths into the thread's scratch answer. */
static void path_to_answer(SearchThread *thread, int entry, const char *cells) {
    const Graph *const graph = thread->graph;
    const Board *const board = thread->problem->board;
    answer_clear(&thread->answer, board);
    thread->answer.entry = graph_hole(graph, board, entry);
    for (int j = 0; j < graph->junction_count; j++) {
        const Point centre = graph->junctions[j].centre;
        thread->answer.cells[cell_index(board, centre)] = cells[j];
    }
}

static bool take_path(void *context, int entry, const char *cells, int strength) {
    Listing *const listing = context;
    take_ready_beams(listing, strength);
    if (listing->wanted == 0 || strength >= listing->taken_from)
        return listing->wanted > 0;
    path_to_answer(listing->thread, entry, cells);
    take_beam(listing, strength);
    return listing->wanted > 0 && !incumbent_halted(listing->thread->incumbent);
}

/* The paths must hold every beam from `least` up. */
static bool count_beams(Arena *arena, const Listing *listing, Paths *paths, int least) {
    SearchThread *const thread = listing->thread;
    const int strengths = thread->incumbent->strength - least + 1;
    const int digits = ENTRY_DIGITS + thread->graph->junction_count * DIGITS_PER_TEN_JUNCTIONS / 10;
    paths_require_room(arena, paths, (double)strengths * (digits + 1));
    const Counts counts = counts_new(arena, strengths, digits);
    paths->threshold = least;
    if (!paths_count(arena, paths, counts, listing->sweeper->setup.search))
        return false;
    for (int i = 0; i < listing->ready.count && listing->ready.at[i].strength >= least; i++)
        counts_add_one(counts, listing->ready.at[i].strength - least);
    char *const text = NEW(arena, char, (size_t)strengths *(digits + 1));
    for (int i = 0; i < strengths; i++)
        counts_print(counts, i, text + (size_t)i * (digits + 1));
    findings_set_counts(thread->incumbent, arena, least, text, digits + 1);
    return true;
}

/* The least strength that is to be counted, once the optimum is known. */
static int least_counted(const Incumbent *incumbent) {
    const int asked = incumbent->options.at_least;
    return asked > 0 ? smaller(asked, incumbent->strength) : incumbent->strength;
}

typedef enum { PASS_DONE, PASS_SHORT, PASS_PAUSED } PassOutcome;

/* Takes the beams from the threshold up, and counts them if that is asked. If they are not enough,
 * it leaves in *threshold the greatest threshold that can find more of what is wanted. */
static PassOutcome run_pass(Arena *arena, Listing *listing, int *threshold) {
    const Sweeper *const sweeper = listing->sweeper;
    const Search *const search = sweeper->setup.search;
    const Incumbent *const incumbent = listing->thread->incumbent;
    Paths *const paths =
        paths_find(arena, sweeper->completions, *threshold, sweeper->spare_bytes, search);
    if (!paths)
        return PASS_PAUSED;
    search->bounded(search->context, larger(paths->best, paths->most_left));
    paths->threshold = paths->most_left + 1;
    if (listing->wanted > 0)
        paths_list(arena, paths, incumbent->options.fewest_mirrors, take_path, listing);
    if (listing->wanted > 0 && incumbent_halted(incumbent))
        return PASS_PAUSED;
    take_ready_beams(listing, paths->threshold);
    listing->taken_from = paths->threshold;
    *threshold = paths->most_left;
    if (listing->wanted > 0 && paths->threshold > listing->least)
        return PASS_SHORT;
    if (!incumbent->options.counts || incumbent->strength == 0)
        return PASS_DONE;
    *threshold = least_counted(incumbent);
    if (*threshold < paths->threshold)
        return PASS_SHORT;
    return count_beams(arena, listing, paths, *threshold) ? PASS_DONE : PASS_PAUSED;
}

/* A count goes down to its least strength only when the optimum is known, so that a count that is
 * stopped on the way still reports the optimum. */
static bool run_passes(Arena *arena, Sweeper *sweeper, void *thread) {
    const Incumbent *const incumbent = ((SearchThread *)thread)->incumbent;
    const em_options *const options = &incumbent->options;
    Listing listing = {.thread = thread,
                       .sweeper = sweeper,
                       .ready = ready_beams(arena, &incumbent->problem),
                       .taken_from = INT_MAX,
                       .wanted = larger(options_ranks(options), 1),
                       .least = options_go_beyond(options) ? 1 : incumbent->cutoff + 1};
    const int first = smaller(sweeper->completions->best, incumbent->bound);
    const bool counts_at_once = options->counts && incumbent->strength == incumbent->bound;
    int threshold = counts_at_once ? least_counted(incumbent) : first;
    for (;;) {
        const int tried = threshold = larger(threshold, listing.least);
        Arena *const scratch = arena_nest(arena);
        const PassOutcome outcome = run_pass(scratch, &listing, &threshold);
        arena_free(scratch);
        if (outcome != PASS_SHORT)
            return outcome == PASS_DONE;
        if (listing.wanted > 0)
            threshold = smaller(threshold, tried - (first - tried) / FALL_PARTS);
    }
}

void listing_run(SearchThread *thread, SweepSetup setup) {
    Incumbent *const incumbent = thread->incumbent;
    const Restrictions *const restrictions = &thread->problem->restrictions;
    const Search search =
        options_go_beyond(&incumbent->options) ? search_beyond_optimum(thread) : thread->search;
    setup.search = &search;
    if (restrictions->limits_mirrors)
        setup.most_mirrors = restrictions->most_mirrors;
    Sweeper sweeper = sweeper_new(thread->arena, setup);
    if (sweeper_run(&sweeper, setup.most_effort, run_passes, thread))
        findings_complete(incumbent);
    else if (setup.required && !sweeper.arena)
        limits_reach(&incumbent->whole->limits, EM_STOP_MEMORY);
    sweeper_end(&sweeper);
}

static bool offer_if_it_obeys(void *context, int entry, const char *cells, int strength) {
    SearchThread *const thread = context;
    path_to_answer(thread, entry, cells);
    restrictions_orient(&thread->problem->restrictions, thread->problem->board, &thread->answer);
    if (problem_strength(thread->problem, &thread->answer) > 0)
        incumbent_offer(thread->incumbent, thread->arena, &thread->answer, strength,
                        EM_PHASE_SWEEP);
    return false;
}

static bool try_fewest(Arena *arena, Sweeper *sweeper, void *context) {
    SearchThread *const thread = context;
    const Paths *const paths = paths_find(arena, sweeper->completions, thread->incumbent->bound,
                                          sweeper->spare_bytes, sweeper->setup.search);
    if (paths)
        paths_list(arena, paths, true, offer_if_it_obeys, thread);
    return paths != NULL;
}

void listing_try_fewest_mirrors(SearchThread *thread, SweepSetup setup) {
    Sweeper sweeper = sweeper_new(thread->arena, setup);
    sweeper_run(&sweeper, setup.most_effort, try_fewest, thread);
    sweeper_end(&sweeper);
}
