#include "search/problem.h"

#include "base/numbers.h"
#include "board/check.h"

Problem problem_of(const Board *board, const em_options *options) {
    const BeamEnd entry = options->entry, exit = options->exit;
    return (Problem){.board = board,
                     .target = options->target,
                     .restrictions = {.fixes_entry = entry.kind == EM_EXIT_AT,
                                      .entry = {entry.x, entry.y},
                                      .exit = exit.kind,
                                      .exit_hole = {exit.x, exit.y},
                                      .limits_mirrors = options->max_mirrors != NOT_GIVEN,
                                      .most_mirrors = options->max_mirrors},
                     .known = options->known};
}

void problem_drop_loose_limit(Problem *problem) {
    const Board *const board = problem->board;
    Restrictions *const restrictions = &problem->restrictions;
    int free_cells = 0;
    for (int cell = 0; restrictions->limits_mirrors && cell < board->height * board->width; cell++)
        free_cells += board->cells[cell] == '?';
    restrictions->limits_mirrors &= restrictions->most_mirrors < free_cells;
}

int problem_trivial_bound(const Problem *problem) {
    return 4 * problem->board->height * problem->board->width;
}

/* A target beyond every beam is cut down to size, so that sums with the cutoff cannot overflow. */
int problem_cutoff(const Problem *problem, int strength) {
    return larger(strength, smaller(problem->target - 1, problem_trivial_bound(problem)));
}

int problem_strength(const Problem *problem, const Answer *answer) {
    em_verdict verdict;
    return answer_check(problem->board, answer, &verdict) &&
                   restrictions_admit(&problem->restrictions, problem->board, answer)
               ? verdict.strength
               : 0;
}

Answer answer_in_arena(Arena *arena, const Board *board) {
    Answer answer = {.height = board->height,
                     .width = board->width,
                     .cells = NEW(arena, char, board->height * board->width)};
    answer_clear(&answer, board);
    return answer;
}
