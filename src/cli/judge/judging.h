/* `judge` works in two rounds. First it reads every board and finds its optimum, so that the solver
 * takes no time from the program. Then it gets and judges the answers. */
#ifndef CLI_JUDGE_JUDGING_H
#define CLI_JUDGE_JUDGING_H

#include "cli/commands.h"
#include "cli/judge/report.h"
#include "cli/runner/boards.h"
#include "cli/runner/references.h"
#include "cli/runner/spool.h"

/* In the command, this stands for the run's seed. */
#define SEED_MARK "{seed}"

typedef struct {
    CommonSettings common;
    const char *run, *answers, *references, *keep, *baseline;
    double run_time_limit; /* may be NOT_GIVEN */
    double solve_time_limit;
    double max_gap, max_mean_gap; /* in percent */
    int repeat, first_seed;
    int jobs;      /* 0 for the default */
    int megabytes; /* 0 for no limit */
    bool lenient, no_regression;
} JudgeSettings;

typedef struct {
    BoardFacts facts;
    Submission *error; /* NULL unless the board could not be read or solved */
    off_t offset;      /* of its text in the spool */
    size_t size;
} JudgedBoard;

/* Run i is on board i / repeat. */
typedef struct {
    const JudgeSettings *settings;
    Output output;
    BoardFiles files;
    BoardFiles numbered;    /* the answers that have a number in their names */
    JudgedBoard *boards;    /* one for each file */
    Spool texts;            /* the boards in the contest's plain format, so each is read once */
    References *references; /* may be NULL */
    size_t solved;          /* boards with no reference */
    Baseline baseline;
    JudgeReport report;
} Judging;

/* The first round, in optima.c. */
bool find_optima(Judging *judging, Failure *failure);
bool match_baseline(Judging *judging, Failure *failure);
/* The second, in answers.c. */
bool judge_answers(Judging *judging, Failure *failure);

#endif
