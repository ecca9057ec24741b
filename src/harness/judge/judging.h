/* `judge` works in rounds, so that the solver takes no time from the program, and a hard board
 * holds up no other. First it reads every board, and gives the solver a short turn on it. Then it
 * gets and judges the answers. Those to a board that is still open are held while the solver goes
 * on. */
#ifndef HARNESS_JUDGE_JUDGING_H
#define HARNESS_JUDGE_JUDGING_H

#include "harness/judge/report.h"
#include "harness/pairing.h"
#include "harness/references.h"
#include "harness/worker.h"
#include "os/spool.h"

typedef struct {
    BoardFacts facts;
    json_t *error;  /* the line of its failure, if the board could not be read or solved */
    json_t *open;   /* the solver's last line, if the solver is to go on with the board */
    int64_t offset; /* of its text in the spool */
    size_t size;
} JudgedBoard;

typedef struct {
    size_t board, rank; /* the second counts the board's runs or answers from 0 */
    json_t *held;       /* its line, from when it has ended until it is judged */
} JudgedRun;

typedef struct {
    const JudgeSettings *settings;
    Output output, saved, shrunk_file;
    FoundFiles files;
    Pairing pairing;
    JudgedBoard *boards; /* one for each file */
    JudgedRun *runs;     /* in the order of their boards */
    size_t run_count;
    Spool texts;            /* the boards in the contest's plain format, so each is read once */
    References *references; /* may be NULL */
    size_t solved, open;    /* boards with no reference, and those that are open */
    double turn, spent; /* the solver's seconds on each: in this turn, and with the earlier ones */
    size_t outdone;     /* runs whose kept answer was weaker than the one before it */
    Baseline baseline;
    JudgeReport report;
} Judging;

/* The first round, in optima.c. */
bool find_optima(Judging *judging, Failure *failure);
/* Gives the solver another turn on each open board. */
bool solve_open_boards(Judging *judging, Failure *failure);
/* The other rounds, in answers.c. */
bool judge_answers(Judging *judging, Failure *failure);
/* With --shrink, the last, in shrinking.c. It comes before the end of the report. */
bool shrink_worst(Judging *judging, Failure *failure);
/* The board itself, from the spool. */
bool judged_board_read(const Judging *judging, const JudgedBoard *judged, em_board **board,
                       Failure *failure);
/* A worker's part, in running.c. A job to be solved has one word at most, its limit in seconds. One
 * to be run has the seed and the board's name, and its line is the judgement's. If the name is
 * empty, nothing is kept, and the line has the `answer` too. */
void judge_serve(const void *parsed, const Job *job);

#endif
