#include "cli/best.h"

#include "board/board.h"

/* A beam passes each cell at most twice, and may end with half a pass. */
static int trivial_bound(int height, int width) {
    return 4 * height * width + 1;
}

void best_init(Best *best, const SearchSettings *settings, int target) {
    *best = (Best){.outcome = {.bound = trivial_bound(BOARD_MAX_SIDE, BOARD_MAX_SIDE),
                               .target = target,
                               .backend = (em_backend)settings->backend,
                               .encoding = (em_encoding)settings->encoding}};
    pthread_mutex_init(&best->lock, NULL);
}

void best_begin(Best *best, const em_board *board, const em_answer *start, int strength) {
    pthread_mutex_lock(&best->lock);
    Outcome *outcome = &best->outcome;
    outcome->board = board;
    outcome->bound = trivial_bound(em_board_height(board), em_board_width(board));
    outcome->answer = start;
    outcome->strength = strength;
    if (start && !outcome->target)
        outcome->status = EM_STATUS_FEASIBLE;
    else if (start && strength >= outcome->target)
        outcome->status = EM_STATUS_REACHABLE;
    pthread_mutex_unlock(&best->lock);
}

static void keep(Best *best, em_result *result) {
    if (best->kept != best->lent)
        em_result_free(best->kept);
    best->kept = result;
    best->outcome.answer = em_result_answer(result);
    best->outcome.strength = em_result_strength(result);
}

static void take_figures(Outcome *outcome, const em_result *result) {
    outcome->bound = em_result_bound(result);
    outcome->backend = em_result_backend(result);
    /* A status speaks of its own beam, which a failed copy may have lost. */
    if (em_result_strength(result) == outcome->strength)
        outcome->status = em_result_status(result);
}

void best_improve(const em_result *so_far, void *user) {
    Best *best = user;
    pthread_mutex_lock(&best->lock);
    if (em_result_strength(so_far) > best->outcome.strength) {
        em_result *copy = em_result_copy(so_far);
        if (copy)
            keep(best, copy);
    }
    take_figures(&best->outcome, so_far);
    pthread_mutex_unlock(&best->lock);
}

void best_conclude(Best *best, em_result *result) {
    pthread_mutex_lock(&best->lock);
    const bool as_strong = em_result_strength(result) >= best->outcome.strength;
    if (as_strong) {
        keep(best, result);
        best->outcome.certificate = em_result_certificate(result);
    }
    take_figures(&best->outcome, result);
    pthread_mutex_unlock(&best->lock);
    if (!as_strong)
        em_result_free(result);
}

Outcome best_borrow(Best *best) {
    pthread_mutex_lock(&best->lock);
    if (best->lent != best->kept)
        em_result_free(best->lent);
    best->lent = best->kept;
    const Outcome outcome = best->outcome;
    pthread_mutex_unlock(&best->lock);
    return outcome;
}
