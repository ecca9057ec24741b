#include "search/mirror_limit.h"

#include "board/trace.h"

#include <string.h>

typedef struct {
    Incumbent *limited, *unlimited;
    int hopeless;
    const em_result *news;
    int strength_seen;
} Relay;

/* Ends the beam with a flat mirror on the last free cell that it can reach with one mirror to
 * spare. Only a cell that it enters for the first time will do, since the flat mirror would end an
 * earlier pass. The cells that it has not entered by then are emptied. */
static void cut_short(Arena *arena, const Board *board, int most_mirrors, Answer *answer) {
    bool *const entered = NEW(arena, bool, board->height * board->width);
    int mirrors = 0, last = -1;
    Direction heading = RIGHT;
    /* A step that ends on a centre has turned the beam already, so this looks one step ahead. */
    Beam beam = beam_start(board, answer->cells, answer->entry);
    for (; beam.state == BEAM_MOVING && mirrors < most_mirrors; beam_step(&beam)) {
        const Point next = {beam.at.x + STEP_X[beam.heading], beam.at.y + STEP_Y[beam.heading]};
        const int cell = cell_index(board, next);
        if (!(next.x & next.y & 1) || board->cells[cell] != '?' || entered[cell])
            continue;
        entered[cell] = true;
        mirrors += answer->cells[cell] != '.';
        last = cell;
        heading = beam.heading;
    }
    for (int cell = 0; cell < board->height * board->width; cell++)
        if (board->cells[cell] == '?' && !entered[cell])
            answer->cells[cell] = '.';
    if (last >= 0)
        answer->cells[last] = facing_mirror(heading);
}

/* A beam with too many mirrors is cut short. It may then break a restriction on the exit, and is
 * dropped if so. */
static void pass_on_beam(Arena *arena, Incumbent *limited, const em_result *news) {
    const Problem *const problem = &limited->problem;
    const size_t cells = (size_t)problem->board->height * problem->board->width;
    Answer answer = *news->answer;
    answer.cells = memcpy(NEW(arena, char, cells), answer.cells, cells);
    if (news->mirrors > problem->restrictions.most_mirrors)
        cut_short(arena, problem->board, problem->restrictions.most_mirrors, &answer);
    const int strength = problem_strength(problem, &answer);
    if (strength > limited->strength)
        incumbent_offer(limited, arena, &answer, strength, news->beam_by);
}

static void pass_on(Arena *arena, void *context) {
    Relay *const relay = context;
    incumbent_bound(relay->limited, arena, relay->news->bound, relay->news->bound_by);
    if (relay->news->strength > relay->strength_seen)
        pass_on_beam(arena, relay->limited, relay->news);
    relay->strength_seen = relay->news->strength;
}

/* The unlimited solve's progress callback. It may run on any of that solve's threads, so it has an
 * arena of its own. */
static void relay_news(const em_result *so_far, void *user) {
    Relay *const relay = user;
    relay->news = so_far;
    const char *const failure = arena_run(pass_on, relay);
    if (failure)
        incumbent_fail(relay->limited, failure);
    if (relay->limited->over || relay->limited->failed || so_far->mirrors > relay->hopeless)
        relay->unlimited->over = true;
}

void solve_without_mirror_limit(Arena *arena, Incumbent *incumbent, Schedule schedule,
                                int hopeless) {
    Arena *const scratch = arena_nest(arena);
    Relay *const relay = NEW(scratch, Relay, 1);
    em_options options = options_method(&incumbent->options);
    Problem problem = incumbent->problem;
    problem.restrictions.limits_mirrors = false;
    options.progress = relay_news;
    options.progress_user = relay;
    *relay = (Relay){.limited = incumbent,
                     .unlimited = subsolve_new(scratch, incumbent, problem, &options),
                     .hopeless = hopeless};
    subsolve_run(scratch, relay->unlimited, schedule);
    arena_free(scratch);
}
