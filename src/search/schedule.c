/* Which stages of a solve run, in what order, for how long and on which thread.
 *
 * Read this file from the bottom up: schedule_run is the list of stages, and find_optimum the list
 * within its main one. Every stage tells the incumbent of the beams and bounds that it finds, and
 * returns at once if it has nothing left to do. The incumbent is `over` when the optimum or the
 * target is settled, `halted` after a limit or a failure, and `stopped` in either case. */
#include "search/schedule.h"

#include "search/any_beam.h"
#include "search/certify.h"
#include "search/deep_beam.h"
#include "search/explain.h"
#include "search/listing.h"
#include "search/mirror_limit.h"
#include "search/polish_best.h"
#include "search/ranking.h"
#include "search/room_tree.h"
#include "search/threads.h"
#include "solvers/ilp/glpk_session.h"
#include "solvers/ilp/shared.h"

/* Every threshold of the schedule. They decide how soon a result comes, and never what is true.
 *
 * A junction is a free cell that a beam can reach, and a wire is the way from one to the next. A
 * 9x20 board has at most 180 junctions and is narrow enough for the sweep. A 200x200 board has up
 * to 40,000 and is far too wide. A unit of effort is counted in steps, and is about a microsecond.
 */
enum {
    /* From so many cells, a stage that cannot pause may run far past a limit, and is interrupted.
     */
    INTERRUPT_FROM_CELLS = 50000,

    /* First beams, by the board's cells. */
    ANY_BEAM_CELLS = 10000, /* from here on, the presolve's beam may take too long to wait for */
    WALK_MOST_JUNCTIONS = 1000, /* in a larger graph the walk's steps are slow, and gain little */
    WALK_STEPS_PER_JUNCTION = 25,

    /* With at most K mirrors, the solve without that limit gives up at 2K + HOPELESS_MIRRORS. If
     * its beam, cut to K, keeps a third of the bound, another optimum may well obey the limit. */
    HOPELESS_MIRRORS = 100,
    FEWEST_MIRRORS_DIVISOR = 3,

    /* The sweep. Each of its first two turns has a fixed effort, and more for each junction. The
     * last three hold only where another backend can take over. */
    SHORT_SWEEP_EFFORT = 200, /* this settles most narrow boards */
    SHORT_SWEEP_PER_JUNCTION = 2,
    LONG_SWEEP_EFFORT = 3000, /* and this nearly all the others */
    LONG_SWEEP_PER_JUNCTION = 10,
    SWEEP_MOST_JUNCTIONS = 64000, /* a board with more is over 64 cells across, and too wide */
    SWEEP_MOST_MEGABYTES = 512,   /* for what it works out before it searches, and lists */
    SWEEP_MOST_EFFORT = 20000000, /* its states then take about 1 GB */

    /* Rooms, which are the components between bridges. */
    MAZE_FROM_JUNCTIONS = 300,         /* in a smaller graph one room may be most of it */
    ROOM_WIRES_PER_100_JUNCTIONS = 70, /* a room with more is over about half of the graph */
    /* Rooms of up to so many wires get this effort by themselves, before they share the rounds. */
    SMALL_ROOM_WIRES = 300,
    SMALL_ROOM_EFFORT_PER_JUNCTION = 500,
    /* A certificate by cases would grow as the square of a maze, so it is by rooms if the checker
     * can try every beam in each. 40 wires are 5 by 5 cells. */
    ROOM_PROOF_ABOVE_JUNCTIONS = 200,
    ROOM_PROOF_MOST_WIRES = 40,

    /* Sizes of graph, in junctions. Each takes effect above its figure. */
    CROSSING_ABOVE = 200,    /* two beams often differ in several places, and are crossed */
    POLISH_ABOVE = 300,      /* a polish is quicker than an exact solve */
    EXPLORING_ABOVE = 600,   /* the ILP solves windows near its fractional points */
    LARGE = 1000,            /* SAT is slow: it needs a polish first, and `auto` prefers the ILP */
    ROUGH_BEAM_ABOVE = 5000, /* the matching is slow, so a rough beam comes before it */
    SLOW_ROOT_ABOVE = 15000, /* the ILP's first good beam takes longer than a pass of the polish */
    BEYOND_PROOF = 150000, /* the ILP is slow to start and takes gigabytes, so a polish is first */

    /* The polish. Larger windows find more, at a cost that grows faster than their junctions. */
    FIRST_WINDOW = 100,
    LAST_WINDOW = 800,
    PASSES_IN_VAIN = 2,               /* after so many without a gain, the windows double */
    WINDOW_EFFORT_PER_JUNCTION = 200, /* most gains come early, and proofs late */
    PASS_COST_DIVISOR = 4,            /* a pass costs about junctions * window / this, in effort */

    /* The rounds. The ILP and the sweep each get a share of effort, so whichever suits the board
     * is slowed down only by a small factor. A share grows by a part of itself each round. */
    FIRST_SHARE = 2000,
    SHARE_GROWTH_DIVISOR = 4,
    SAT_SHARE_DIVISOR = 3, /* SAT is seldom the first to finish */
    POLISH_SHARE_DIVISOR = 8,
};

/* The part of a time limit that an explanation may take from the search. */
static const double EXPLAINING_SHARE = 0.5;
static const double MEGABYTE = 1 << 20;

/* ---- The plan: which stages a question gets ---- */

typedef struct {
    bool any_beam, deep_beam;
    bool limits_mirrors, unlimited_first;
    bool listing; /* for a limit on mirrors, a count, the top beams or the fewest mirrors */
    bool ranking; /* for the last two of those */
    /* The rest is for find_optimum. A limit on mirrors and excluded beams speak of mirrors and not
     * of wires, so with either the stages that know only wires are left out. */
    bool sweep, rooms, polish;
    em_encoding encoding;
    bool keeps_proof; /* the search's own ILP trees can go into the certificate */
} Plan;

static Plan plan_for(const Problem *problem, const em_options *options) {
    const Restrictions *const restrictions = &problem->restrictions;
    const int cells = problem->board->height * problem->board->width;
    const bool own_question = !problem->is_ranking_step; /* and not one of rank_by_solving */
    const bool limited = restrictions->limits_mirrors;
    const bool on_wires = !restricts_paths(restrictions);
    const bool restricted = !on_wires || restricts_ends(restrictions);
    const bool presolves_trail = options->presolve && options->encoding == EM_ENCODING_TRAIL;
    const bool beam_may_be_late =
        options->presolve ? restricted || cells >= ANY_BEAM_CELLS : !isinf(options->time_limit);
    return (Plan){
        .any_beam = own_question && beam_may_be_late,
        .deep_beam = options->presolve && !restricted && cells >= ANY_BEAM_CELLS,
        .limits_mirrors = limited,
        .unlimited_first = own_question && limited,
        .listing =
            own_question && options_allow_sweep(options) && (limited || options_go_beyond(options)),
        .ranking = options_ranks(options) > 0,
        .sweep = on_wires && options_allow_sweep(options),
        .rooms = on_wires && presolves_trail,
        .polish = on_wires && options->presolve,
        .encoding = on_wires ? options->encoding : EM_ENCODING_FLOW,
        .keeps_proof = options_certify(options) && presolves_trail,
    };
}

/* What the stages of one solve hand on to each other. */
typedef struct {
    Incumbent *incumbent;
    const em_options *options;
    Plan plan;
    SearchThread *thread; /* the first */
    Cases *cases;         /* of the first thread; NULL before the presolve */
    SharedTrees *shared_trees;
    Sweeper sweeper; /* of the whole graph; idle if it is zero or has given up */
    RoomTree *rooms; /* NULL unless the graph is being solved room by room */
} SolveState;

/* Whether the optimum or the target is still sought, or a ranking or count beyond it. */
static bool has_work_left(const Incumbent *incumbent) {
    return !incumbent_halted(incumbent) && (!incumbent->over || incumbent->result.unfinished);
}

static bool is_overdue(void *limits) {
    return limits_overdue(limits);
}

/* The incumbent lives outside the arena, so its best beam and bound survive an interruption. */
static void interrupt_when_overdue(Arena *arena, const Incumbent *incumbent) {
    const Board *const board = incumbent->problem.board;
    if (board->height * board->width >= INTERRUPT_FROM_CELLS)
        arena_interrupt_when(arena, is_overdue, &incumbent->whole->limits);
}

/* ---- The presolve, and the exact solve of a window ---- */

static CaseSetup case_setup(const Graph *graph, const Search *search, BestBeam best_beam) {
    return (CaseSetup){.graph = graph,
                       .search = search,
                       .rough_beam_first = graph->junction_count > ROUGH_BEAM_ABOVE,
                       .best_beam = best_beam,
                       .crosses_beams = graph->junction_count > CROSSING_ABOVE};
}

static void solve_window(Arena *arena, const Polish *polish, const Graph *window,
                         const Search *search, BestBeam best_beam) {
    const CaseSetup setup = case_setup(window, search, best_beam);
    const int64_t junctions = larger(polish->junctions, window->junction_count);
    cases_solve_for(cases_open(arena, &setup), polish->backend,
                    WINDOW_EFFORT_PER_JUNCTION * junctions);
}

static void explore(Arena *arena, const Graph *graph, const double *point, bool *best,
                    const Search *search) {
    Polish polish = {solve_window, EM_BACKEND_ILP, 0, {search->seed + search->meter->effort}};
    polish_towards(arena, &polish, graph, point, best, search);
}

/* Bounds the beams by a matching, repairs that into a beam, and splits them into cases by
 * where their ends lie. A proof always speaks of the trail encoding, whatever the options say. */
static Cases *presolve(const SolveState *solve, SearchThread *thread, bool for_proof) {
    CaseSetup setup = case_setup(thread->graph, &thread->search, search_thread_best_beam);
    setup.problem = thread->problem;
    setup.encoding = for_proof ? EM_ENCODING_TRAIL : solve->plan.encoding;
    setup.bare = !for_proof && !solve->options->presolve;
    setup.keeps_proof = for_proof;
    const int junctions = thread->graph->junction_count;
    if (solve->plan.polish && junctions <= WALK_MOST_JUNCTIONS && !solve->incumbent->over)
        setup.walk_steps = WALK_STEPS_PER_JUNCTION * junctions;
    setup.explore = junctions > EXPLORING_ABOVE ? explore : NULL;
    return cases_open(thread->arena, &setup);
}

/* ---- The sweep, and the rooms ---- */

/* A sweep that is not required also gives up by itself on a graph that is too wide. */
static SweepSetup sweep_setup(const SolveState *solve, bool required) {
    return (SweepSetup){.graph = solve->thread->graph,
                        .search = &solve->thread->search,
                        .prunes = solve->options->presolve,
                        .most_mirrors = NO_MIRROR_LIMIT,
                        .most_bytes = required ? INFINITY : SWEEP_MOST_MEGABYTES * MEGABYTE,
                        .most_effort = required ? NO_EFFORT_LIMIT : SWEEP_MOST_EFFORT,
                        .required = required};
}

/* Each room goes to the sweep if the options allow it, and else to this backend. */
static void begin_rooms(SolveState *solve, const Relaxation *root, em_backend backend) {
    solve->rooms =
        room_tree_new(solve->thread->arena, root, solve->plan.sweep ? EM_BACKEND_SWEEP : backend,
                      sweep_setup(solve, false));
}

/* The rooms take the place of the sweep of the whole graph, unless they give up. */
static void sweep_or_solve_rooms(SolveState *solve, int64_t share) {
    if (!solve->rooms || !room_tree_run(solve->rooms, share))
        sweeper_find_best(&solve->sweeper, share);
}

/* The completion bounds count every loop in a side room, though a beam can enter two such rooms at
 * most. Very many states then tie, so after a short turn such a graph is swept room by room. */
static void sweep_first(SolveState *solve) {
    SearchThread *const thread = solve->thread;
    const bool chosen = solve->options->backend == EM_BACKEND_SWEEP;
    const int junctions = thread->graph->junction_count;
    if (!solve->plan.sweep || (!chosen && junctions > SWEEP_MOST_JUNCTIONS))
        return;
    solve->sweeper = sweeper_new(thread->arena, sweep_setup(solve, chosen));
    if (sweeper_find_best(&solve->sweeper,
                          SHORT_SWEEP_EFFORT + SHORT_SWEEP_PER_JUNCTION * junctions))
        return;
    if (solve->plan.rooms && !sweeper_has_ended(&solve->sweeper) &&
        !incumbent_stopped(solve->incumbent)) {
        const Relaxation *const root = relaxation_new(
            thread->arena, thread->graph, graph_barred(thread->arena, thread->graph), &(Ints){0});
        if (room_tree_has_side_loops(root))
            begin_rooms(solve, root, EM_BACKEND_SWEEP);
    }
    sweep_or_solve_rooms(solve, LONG_SWEEP_EFFORT + LONG_SWEEP_PER_JUNCTION * junctions);
}

static void ignore_bound(void *context, int bound) {
    (void)context;
    (void)bound;
}

/* The sweep has no beam until it has the best, so a long one first takes the presolve's beam. It
 * does not take the presolve's bound, since it is to prove the result by itself. */
static void sweep_to_the_end(SolveState *solve) {
    Search beams_only = solve->thread->search;
    beams_only.bounded = ignore_bound;
    if (solve->options->presolve) {
        const CaseSetup setup = case_setup(solve->thread->graph, &beams_only, NULL);
        Arena *const scratch = arena_nest(solve->thread->arena);
        cases_open(scratch, &setup);
        arena_free(scratch);
    }
    sweep_or_solve_rooms(solve, NO_EFFORT_LIMIT);
}

static void list_by_sweep(const SolveState *solve) {
    SweepSetup setup = sweep_setup(solve, options_need_sweep(solve->options));
    setup.most_bytes = fmin(setup.most_bytes, options_listing_megabytes(solve->options) * MEGABYTE);
    if (solve->plan.limits_mirrors && !options_go_beyond(solve->options) &&
        solve->incumbent->strength >= solve->incumbent->bound / FEWEST_MIRRORS_DIVISOR)
        listing_try_fewest_mirrors(solve->thread, setup);
    if (has_work_left(solve->incumbent))
        listing_run(solve->thread, setup);
}

/* NULL unless the presolve has found that no room has more than so many wires. */
static const Relaxation *small_rooms(const SolveState *solve, int most_wires) {
    const Relaxation *const root = solve->cases->all.at[0]->relaxation;
    return root && room_tree_largest(solve->thread->arena, root) <= most_wires ? root : NULL;
}

static void solve_maze_by_rooms(SolveState *solve) {
    const int64_t junctions = solve->thread->graph->junction_count;
    if (!solve->plan.rooms || junctions < MAZE_FROM_JUNCTIONS ||
        incumbent_stopped(solve->incumbent))
        return;
    const int half_of_wires = (int)(junctions * ROOM_WIRES_PER_100_JUNCTIONS / 100);
    const Relaxation *const root = small_rooms(solve, larger(SMALL_ROOM_WIRES, half_of_wires));
    if (!root || root->components.all.count == 1)
        return;
    if (!solve->rooms)
        begin_rooms(solve, root, solve->options->backend);
    if (small_rooms(solve, SMALL_ROOM_WIRES))
        room_tree_run(solve->rooms, SMALL_ROOM_EFFORT_PER_JUNCTION * junctions);
}

/* ---- One thread's polish and rounds ---- */

typedef struct {
    SolveState *solve; /* the further threads share a copy, which they only read */
    SearchThread *thread;
    em_backend backend; /* as the options ask */
    int index;          /* of the thread, from 0 */
    bool alone;         /* there is no other thread */
    int polish_size;    /* the graph's junctions, or 0 if the plan has no polish */
    Polish polish;
    int passes_in_vain;
    int64_t credit[BACKEND_COUNT], polish_credit; /* the effort that each is still owed */
} Rounds;

static Rounds rounds_new(SolveState *solve, SearchThread *thread, int index, bool alone) {
    const em_backend backend = solve->options->backend;
    const em_backend for_windows = backend == EM_BACKEND_SAT ? backend : EM_BACKEND_ILP;
    return (Rounds){.solve = solve,
                    .thread = thread,
                    .backend = backend,
                    .index = index,
                    .alone = alone,
                    .polish_size = solve->plan.polish ? thread->graph->junction_count : 0,
                    .polish = {solve_window, for_windows, FIRST_WINDOW, {thread->search.seed}}};
}

static bool rounds_stopped(const Rounds *rounds) {
    return search_stopped(&rounds->thread->search);
}

static void polish_once(Rounds *rounds) {
    const bool gained = polish_best(rounds->thread, &rounds->polish, !rounds->alone);
    rounds->passes_in_vain = gained ? 0 : rounds->passes_in_vain + 1;
    if (rounds->passes_in_vain == PASSES_IN_VAIN) {
        rounds->polish.junctions *= 2;
        rounds->passes_in_vain = 0;
    }
}

static void polish_up_to(Rounds *rounds, int last_window) {
    while (rounds->polish.junctions <= last_window && !rounds_stopped(rounds))
        polish_once(rounds);
}

/* Where its backend would be late with a good beam, a thread polishes first, except that the first
 * of several goes straight to the proof. On a graph BEYOND_PROOF, the others only polish. */
static void polish_first(Rounds *rounds) {
    const int size = rounds->polish_size;
    if (rounds->index == 0 && !rounds->alone)
        return;
    if (size > BEYOND_PROOF)
        polish_up_to(rounds, LAST_WINDOW);
    else if (size > LARGE && rounds->backend == EM_BACKEND_SAT)
        polish_up_to(rounds, FIRST_WINDOW);
    else if (size > SLOW_ROOT_ABOVE && !rounds_stopped(rounds))
        polish_once(rounds);
    while (size > BEYOND_PROOF && rounds->index > 0 && !rounds_stopped(rounds)) {
        rounds->polish.junctions = FIRST_WINDOW;
        polish_up_to(rounds, LAST_WINDOW);
    }
}

/* A pass cannot pause, so the polish saves up its shares until it can afford one. */
static void polish_for(Rounds *rounds, int64_t share) {
    const Meter *const meter = &rounds->thread->meter;
    const int size = rounds->polish_size;
    rounds->polish_credit += share;
    while (size > POLISH_ABOVE && rounds->polish.junctions <= smaller(LAST_WINDOW, size / 2) &&
           rounds->polish_credit > (int64_t)size * rounds->polish.junctions / PASS_COST_DIVISOR &&
           !rounds_stopped(rounds)) {
        const int64_t before = meter->effort;
        polish_once(rounds);
        rounds->polish_credit -= meter->effort - before;
    }
}

/* Under `auto`, a lone thread runs both the ILP and SAT, and so does every thread on a LARGE graph.
 * Otherwise the even threads run the ILP, and the odd ones SAT. */
static bool thread_runs(const Rounds *rounds, em_backend backend) {
    if (rounds->backend != EM_BACKEND_AUTO)
        return backend == rounds->backend;
    return rounds->alone || rounds->polish_size > LARGE ||
           backend == (rounds->index % 2 ? EM_BACKEND_SAT : EM_BACKEND_ILP);
}

/* A backend's credit is its shares less the effort that it has spent. One that overruns, with a
 * step that cannot pause, sits out until later shares have paid for that. Returns whether SAT or
 * the ILP is done. */
static bool take_turn(Rounds *rounds, Cases *cases, em_backend backend, int64_t share) {
    const Meter *const meter = &rounds->thread->meter;
    const int64_t before = meter->effort, credit = rounds->credit[backend] + share;
    bool done = false;
    if (backend != EM_BACKEND_SWEEP)
        done = cases_solve_for(cases, backend, credit);
    else if (credit > 0)
        sweep_or_solve_rooms(rounds->solve, credit);
    rounds->credit[backend] = credit - (meter->effort - before);
    return done;
}

/* Each round runs the ILP, SAT, the sweep and the polish, as far as this thread has them. Each goes
 * on where it paused. On a LARGE graph SAT waits until the ILP has given up. A chosen backend with
 * no polish beside it needs no rounds. */
static void run_rounds(Rounds *rounds, Cases *cases) {
    if (rounds->backend != EM_BACKEND_AUTO && rounds->polish_size <= POLISH_ABOVE) {
        cases_solve(cases, rounds->backend);
        return;
    }
    bool ilp_done = !thread_runs(rounds, EM_BACKEND_ILP);
    bool sat_done = !thread_runs(rounds, EM_BACKEND_SAT);
    for (int64_t share = FIRST_SHARE; !rounds_stopped(rounds) && !(ilp_done && sat_done);
         share += share / SHARE_GROWTH_DIVISOR) {
        ilp_done = ilp_done || take_turn(rounds, cases, EM_BACKEND_ILP, share);
        if (ilp_done || rounds->polish_size <= LARGE)
            sat_done = sat_done || take_turn(rounds, cases, EM_BACKEND_SAT,
                                             ilp_done ? share : share / SAT_SHARE_DIVISOR);
        if (rounds->index == 0 && !rounds_stopped(rounds))
            take_turn(rounds, cases, EM_BACKEND_SWEEP, share);
        polish_for(rounds, share / POLISH_SHARE_DIVISOR);
    }
}

/* A further thread has a graph and cases of its own, and no sweep. */
static void run_further_thread(Arena *arena, void *context, int index) {
    SolveState *const solve = context;
    interrupt_when_overdue(arena, solve->incumbent);
    Rounds rounds =
        rounds_new(solve, search_thread_new(arena, solve->incumbent, index), index, false);
    polish_first(&rounds);
    if (rounds_stopped(&rounds))
        return;
    Cases *const cases = presolve(solve, rounds.thread, false);
    cases->shared_trees = solve->shared_trees;
    run_rounds(&rounds, cases);
}

static Threads *start_further_threads(SolveState *solve) {
    Arena *const arena = solve->thread->arena;
    const bool may_share = solve->options->backend == EM_BACKEND_SAT || glpk_is_per_thread();
    const int count = may_share ? solve->options->threads - 1 : 0;
    /* The arena frees the newest first, so this outlasts the backends that will use it. */
    solve->cases->shared_trees = solve->shared_trees = count > 0 ? shared_trees_new(arena) : NULL;
    return threads_start(arena, solve->incumbent, count, run_further_thread, solve, sizeof *solve);
}

/* ---- The stages ---- */

/* Finds the optimum, or decides the target. Most narrow boards end with the first sweep. If a start
 * has settled the question before that could begin, the presolve still gives a bound to report. */
static void find_optimum(SolveState *solve) {
    sweep_first(solve);
    const bool settled_by_sweep =
        solve->incumbent->over && (solve->rooms || sweeper_has_begun(&solve->sweeper));
    if (!settled_by_sweep && solve->options->backend == EM_BACKEND_SWEEP) {
        sweep_to_the_end(solve);
    } else if (!settled_by_sweep) {
        solve->cases = presolve(solve, solve->thread, solve->plan.keeps_proof);
        solve_maze_by_rooms(solve);
        Threads *const threads = start_further_threads(solve);
        Rounds rounds = rounds_new(solve, solve->thread, 0, threads_running(threads) == 0);
        polish_first(&rounds);
        run_rounds(&rounds, solve->cases);
        threads_finish(threads);
    }
    sweeper_end(&solve->sweeper);
}

/* A certificate's bound never rests on SAT, so rooms that SAT has solved are solved again. If a
 * limit stops the rooms, the certificate has the matching's bound. A proof needs the presolve, even
 * if the search went without it. */
static void make_certificate(SolveState *solve) {
    SearchThread *const thread = solve->thread;
    thread->search = search_beyond_optimum(thread);
    meter_enter(&thread->meter, EM_PHASE_PRESOLVE);
    if (!solve->cases || !solve->plan.keeps_proof)
        solve->cases = presolve(solve, thread, true);
    const bool may_use_rooms = thread->graph->junction_count > ROOM_PROOF_ABOVE_JUNCTIONS &&
                               !incumbent_reaches_target(solve->incumbent);
    const Relaxation *const root = may_use_rooms ? small_rooms(solve, ROOM_PROOF_MOST_WIRES) : NULL;
    if (root && (!solve->rooms || solve->options->backend == EM_BACKEND_SAT))
        begin_rooms(solve, root, EM_BACKEND_ILP);
    if (root && room_tree_optimum(solve->rooms) == ROOMS_UNSOLVED)
        room_tree_run(solve->rooms, NO_EFFORT_LIMIT);
    if (root && room_tree_optimum(solve->rooms) != ROOMS_UNSOLVED)
        certify_by_rooms(thread, solve->cases, room_tree_optimum(solve->rooms));
    else if (root && incumbent_halted(solve->incumbent))
        certify_by_rooms(thread, solve->cases, root->bound);
    else
        certify_by_cases(thread, solve->cases);
}

/* The stages that are given this function use it for their subsolves. */
void schedule_run(Arena *arena, Incumbent *incumbent) {
    const em_options *const options = &incumbent->options;
    const Plan plan = plan_for(&incumbent->problem, options);
    SolveState solve = {incumbent, options, plan, .thread = NULL};

    interrupt_when_overdue(arena, incumbent);
    if (plan.any_beam)
        offer_any_beam(arena, incumbent);
    if (plan.deep_beam)
        offer_deep_beam(arena, incumbent);
    if (plan.unlimited_first) {
        const int hopeless = 2 * incumbent->problem.restrictions.most_mirrors + HOPELESS_MIRRORS;
        solve_without_mirror_limit(arena, incumbent, schedule_run, hopeless);
        if (!has_work_left(incumbent))
            return; /* a limit on mirrors never goes with a certificate */
    }
    solve.thread = search_thread_new(arena, incumbent, 0); /* makes the wire graph */
    if (options->explain)
        explain_bound(solve.thread, EXPLAINING_SHARE);
    if (!plan.limits_mirrors)
        find_optimum(&solve);
    if (options->explain)
        explain_best_beam(solve.thread);
    if (plan.listing && has_work_left(incumbent))
        list_by_sweep(&solve);
    if (plan.limits_mirrors && !incumbent_stopped(incumbent))
        find_optimum(&solve); /* where the sweep could not */
    if (plan.ranking)
        rank_by_solving(arena, incumbent, schedule_run); /* the ranks that it could not list */
    if (options_certify(options))
        make_certificate(&solve);
    if (options_verify(options))
        verify_result(solve.thread);
}
