#include "board/restrictions.h"

#include "board/trace.h"

Point answer_exit(const Board *board, const Answer *answer) {
    const Beam beam = beam_trace(board, answer->cells, answer->entry);
    return beam.state == BEAM_OUT ? beam.at : answer->entry;
}

int answer_mirrors(const Board *board, const Answer *answer) {
    int mirrors = 0;
    for (int cell = 0; cell < board->height * board->width; cell++)
        mirrors += board->cells[cell] == '?' && answer->cells[cell] != '.';
    return mirrors;
}

static bool same_path(const Board *board, const Answer *first, const Answer *second) {
    if (!same_point(first->entry, second->entry) &&
        !same_point(first->entry, answer_exit(board, second)))
        return false;
    Beam a = beam_start(board, first->cells, first->entry);
    Beam b = beam_start(board, second->cells, first->entry);
    while (a.state == BEAM_MOVING && b.state == BEAM_MOVING && same_point(a.at, b.at)) {
        beam_step(&a);
        beam_step(&b);
    }
    return a.state == b.state && same_point(a.at, b.at);
}

bool restrictions_admit(const Restrictions *restrictions, const Board *board,
                        const Answer *answer) {
    if ((restrictions->fixes_entry && !same_point(answer->entry, restrictions->entry)) ||
        (restrictions->limits_mirrors &&
         answer_mirrors(board, answer) > restrictions->most_mirrors))
        return false;
    for (int i = 0; i < restrictions->excluded_count; i++)
        if (same_path(board, answer, restrictions->excluded[i]))
            return false;
    if (restrictions->exit == EM_EXIT_ANY)
        return true;
    const Point exit = answer_exit(board, answer);
    if (restrictions->exit == EM_EXIT_AT)
        return same_point(exit, restrictions->exit_hole);
    return same_point(exit, answer->entry) == (restrictions->exit == EM_EXIT_MIRROR);
}

static bool is_reversed(const Restrictions *restrictions) {
    return restrictions->exit == EM_EXIT_AT && !restrictions->fixes_entry;
}

bool restrictions_allow_entry(const Restrictions *restrictions, Point hole) {
    if (is_reversed(restrictions))
        return same_point(hole, restrictions->exit_hole);
    return !restrictions->fixes_entry || same_point(hole, restrictions->entry);
}

bool restrictions_allow_finish(const Restrictions *restrictions, const Point *hole) {
    if (restrictions->exit == EM_EXIT_ANY || is_reversed(restrictions))
        return true;
    if (restrictions->exit == EM_EXIT_AT)
        return same_point(hole ? *hole : restrictions->entry, restrictions->exit_hole);
    return !hole == (restrictions->exit == EM_EXIT_MIRROR);
}

void restrictions_orient(const Restrictions *restrictions, const Board *board, Answer *answer) {
    if (is_reversed(restrictions))
        answer->entry = answer_exit(board, answer);
}
