/* A breadth-first search from one hole, by the number of mirrors.
 *
 * A ray runs straight through free cells. The first ray to enter a free cell claims it, and two new
 * rays with one more mirror leave the cell sideways. A ray ends at a cell that was claimed with
 * fewer mirrors than it has, since the rays from there already cover all that lies beyond. So a
 * chain of rays never passes a cell in which it has turned, and its mirrors make a valid beam.
 *
 * No beam is missed: one that turns in a cell that it passes twice can go straight from the first
 * pass to the second, and then has the same ends and no more mirrors. */
#include "search/any_beam.h"

#include "graph/graph.h"

#include <limits.h>

enum { RAYS_PER_POLL = 1024 };

typedef struct {
    Point from; /* the hole, or the centre of the cell in which it turns off its parent */
    Direction heading;
    int parent;  /* -1 at the hole */
    int mirrors; /* up to and with `mirror` */
    char mirror; /* what that cell becomes */
} Ray;

/* What the search knows of a free cell. The rest counts only if `search` is the present one. */
typedef struct {
    int search;            /* from 1 */
    int mirrors;           /* of the ray that claimed it */
    unsigned char entered; /* a bit for each heading */
} CellVisit;

typedef struct {
    Arena *arena;
    Incumbent *incumbent;
    const Board *board;
    const Restrictions *restrictions;
    int most_mirrors;
    int search;
    CellVisit *visits; /* by cell */
    VECTOR(Ray) rays;
} RaySearch;

/* Offers the beam whose last mirror is this ray's. */
static void offer_chain(const RaySearch *search, Ray ray) {
    const Board *const board = search->board;
    Answer answer = answer_in_arena(search->arena, board);
    for (; ray.parent >= 0; ray = search->rays.at[ray.parent])
        answer.cells[cell_index(board, ray.from)] = ray.mirror;
    answer.entry = ray.from;
    restrictions_orient(search->restrictions, board, &answer);
    incumbent_offer(search->incumbent, search->arena, &answer,
                    problem_strength(&search->incumbent->problem, &answer),
                    options_first_phase(&search->incumbent->options));
}

/* The ray of this index has claimed the cell at the end of the stretch, and may place one more
 * mirror. Returns true if a flat one there has ended a beam. */
static bool place_mirrors(RaySearch *search, int index, Stretch stretch) {
    Ray next = {stretch.end, stretch.heading, index, search->rays.at[index].mirrors + 1,
                facing_mirror(stretch.heading)};
    if (restrictions_allow_finish(search->restrictions, NULL)) {
        offer_chain(search, next);
        return true;
    }
    for (const char *mirror = "/\\"; *mirror; mirror++) {
        next.mirror = *mirror;
        next.heading = deflect(*mirror, stretch.heading);
        PUSH(search->arena, search->rays, next);
    }
    return false;
}

/* Returns true if the ray has led to a beam. */
static bool follow_ray(RaySearch *search, int index) {
    const Ray ray = search->rays.at[index];
    Stretch stretch = stretch_follow(search->board, ray.from, ray.heading);
    for (; stretch.kind == WIRE_INNER;
         stretch = stretch_follow(search->board, stretch.end, stretch.heading)) {
        CellVisit *const visit = &search->visits[cell_index(search->board, stretch.end)];
        const bool claims = visit->search != search->search;
        if (claims)
            *visit = (CellVisit){search->search, ray.mirrors, 0};
        if (visit->mirrors < ray.mirrors || (visit->entered >> stretch.heading & 1U))
            return false;
        visit->entered = (unsigned char)(visit->entered | 1U << stretch.heading);
        if (claims && ray.mirrors < search->most_mirrors && place_mirrors(search, index, stretch))
            return true;
    }
    const Point *const hole = stretch.kind == WIRE_EXIT ? &stretch.end : NULL;
    if (stretch.length == 0 || !restrictions_allow_finish(search->restrictions, hole))
        return false;
    offer_chain(search, ray);
    return true;
}

/* Returns true if it has offered a beam, or the solve has been stopped. */
static bool search_from(RaySearch *search, Point hole) {
    search->search++;
    search->rays.count = 0;
    PUSH(search->arena, search->rays, (Ray){hole, board_inward(search->board, hole), -1, 0, 0});
    for (int i = 0; i < search->rays.count; i++)
        if ((i % RAYS_PER_POLL == 0 && incumbent_stopped(search->incumbent)) ||
            follow_ray(search, i))
            return true;
    return false;
}

void offer_any_beam(Arena *arena, Incumbent *incumbent) {
    const Board *const board = incumbent->problem.board;
    const Restrictions *const restrictions = &incumbent->problem.restrictions;
    Arena *const scratch = arena_nest(arena);
    RaySearch search = {.arena = scratch,
                        .incumbent = incumbent,
                        .board = board,
                        .restrictions = restrictions,
                        .most_mirrors =
                            restrictions->limits_mirrors ? restrictions->most_mirrors : INT_MAX,
                        .visits = NEW(scratch, CellVisit, board->height * board->width)};
    for (int i = 0; i < board->hole_count; i++)
        if (restrictions_allow_entry(restrictions, board->holes[i]) &&
            search_from(&search, board->holes[i]))
            break;
    arena_free(scratch);
}
