/* What a question asks of a beam beyond the rules. */
#ifndef BOARD_RESTRICTIONS_H
#define BOARD_RESTRICTIONS_H

#include "board/board.h"
#include "exactmirrors.h"

/* All zero is none. */
typedef struct {
    bool fixes_entry;
    Point entry;
    em_exit exit;
    Point exit_hole; /* for EM_EXIT_AT */
    bool limits_mirrors;
    int most_mirrors;
    const Answer *const *excluded; /* beams that do not count, in either direction */
    int excluded_count;
} Restrictions;

/* Whether a valid answer obeys them. */
bool restrictions_admit(const Restrictions *restrictions, const Board *board, const Answer *answer);

static inline bool restricts_ends(const Restrictions *restrictions) {
    return restrictions->fixes_entry || restrictions->exit != EM_EXIT_ANY;
}

/* Whether they can admit a beam and not its reverse. */
static inline bool restricts_direction(const Restrictions *restrictions) {
    return restrictions->fixes_entry || restrictions->exit == EM_EXIT_AT;
}

/* Whether it matters how a beam pairs the sides of its junctions, and not only which it uses. */
static inline bool restricts_paths(const Restrictions *restrictions) {
    return restrictions->limits_mirrors || restrictions->excluded_count > 0;
}

/* The next three are how a search sees the ends. The beams that leave by some hole are the reverses
 * of those that enter by it, so with only the exit fixed, the search looks for the reverse. */
bool restrictions_allow_entry(const Restrictions *restrictions, Point hole);
/* `hole` is NULL for a flat mirror. */
bool restrictions_allow_finish(const Restrictions *restrictions, const Point *hole);
/* Turns a valid answer from the search's direction to the question's, or back. */
void restrictions_orient(const Restrictions *restrictions, const Board *board, Answer *answer);

/* The hole by which a valid answer's beam leaves: its entry, if it comes back from a flat mirror.
 */
Point answer_exit(const Board *board, const Answer *answer);
/* How many free cells hold a mirror. */
int answer_mirrors(const Board *board, const Answer *answer);

#endif
