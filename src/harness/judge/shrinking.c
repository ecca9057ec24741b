/* `judge --shrink`: tries the program on ever smaller boards, and keeps the smallest that fails. */
#include "harness/judge/judging.h"
#include "harness/judge/trials.h"
#include "os/signals.h"

/* After so many smaller boards in a row have passed, the size is probably the least. Hundreds more
 * of that size follow, so each gets only a brief trial. */
enum { THOROUGH_TRIALS = 30 };

typedef struct {
    Trials trials;
    int earlier_cells; /* of the board that an earlier run has left in the file, or 0 */
    int passed;        /* boards since the last that failed */
} Shrinker;

static int area_of(const em_board *board) {
    return em_board_height(board) * em_board_width(board);
}

/* The file is written at once, so that even a kill leaves the smallest board so far. An earlier
 * run's board stays for as long as it is no larger, since a repeated run ends with that very board.
 */
static bool save_board(Shrinker *shrinker, const em_board *board) {
    Trials *const trials = &shrinker->trials;
    if (shrinker->earlier_cells && shrinker->earlier_cells <= area_of(board))
        return true;
    trials->broken = !shrunk_save(&trials->shrunk->file, board, trials->failure);
    return !trials->broken;
}

static void show_progress(const Trials *trials, bool stays) {
    const Shrunk *const shrunk = trials->shrunk;
    if (!trials->settings->common.quiet)
        (stays ? say : say_for_now)(
            "shrinking: %dx%d after %d run%s", em_board_height(shrunk->smallest.board),
            em_board_width(shrunk->smallest.board), shrunk->runs, plural((size_t)shrunk->runs));
}

static em_trial try_board(const em_board *board, void *user) {
    Shrinker *const shrinker = user;
    Trials *const trials = &shrinker->trials;
    Trial *const smallest = &trials->shrunk->smallest;
    Trial trial = {.board = em_board_copy(board)};
    const bool is_smaller = area_of(board) < area_of(smallest->board);
    const bool brief = is_smaller && shrinker->passed >= THOROUGH_TRIALS;
    trials->broken = !trial.board && !fail_memory(trials->failure);
    em_trial outcome = trials->broken ? EM_TRIAL_STOP : trials_try(trials, &trial, brief);
    if (outcome == EM_TRIAL_FAILS && !save_board(shrinker, board))
        outcome = EM_TRIAL_STOP;
    const bool fails = outcome == EM_TRIAL_FAILS;
    shrinker->passed = fails ? 0 : shrinker->passed + 1;
    trial_free(fails ? smallest : &trial);
    if (fails)
        *smallest = trial;
    show_progress(trials, fails && is_smaller);
    return outcome;
}

/* A command that cannot start fails on every board alike, so no board is to blame. */
bool shrink_worst(Judging *judging, Failure *failure) {
    Shrunk *shrunk = &judging->report.shrunk;
    Shrinker shrinker = {{judging->settings, shrunk, failure, .broken = false},
                         .earlier_cells = shrunk_cells_in(&judging->shrunk_file)};
    Trials *const trials = &shrinker.trials;
    em_board **board = &shrunk->smallest.board;
    shrunk->file = judging->shrunk_file;
    shrunk->file.written = &shrunk->written;
    shrunk->smallest.judgement = shrunk->first = judging->report.tally.worst_failure;
    if (!shrunk->first.board || shrunk->first.not_started)
        return true;
    /* The facts are the first member of a judged board. */
    if (!judged_board_read(judging, (const JudgedBoard *)shrunk->first.board, board, failure) ||
        !save_board(&shrinker, *board))
        return false;
    em_board *last = NULL; /* the same as the smallest trial's */
    if (trials_repeat_first(trials) == EM_TRIAL_FAILS &&
        em_board_shrink(*board, try_board, &shrinker, &last, &failure->error) != EM_OK)
        trials->broken = !fail_memory(failure);
    em_board_free(last);
    json_decref(trials->other_causes);
    say_erase();
    if (signals_caught())
        shrunk->ending = SHRUNK_TO_SIGNAL;
    return !trials->broken &&
           (!shrinker.earlier_cells || shrunk_save(&shrunk->file, *board, failure));
}
