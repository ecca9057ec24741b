/* Checks one answer, and compares it with what is known of the board's optimum. */
#ifndef CLI_JUDGE_JUDGEMENT_H
#define CLI_JUDGE_JUDGEMENT_H

#include "cli/input.h"
#include "os/process.h"

/* The optimum is from `best` to `bound`; both are 0 for a board with no beam. */
typedef struct {
    int best, bound;
} Optimum;

typedef struct {
    const char *path; /* not owned */
    uint64_t fingerprint;
    int height, width; /* 0 if the board could not be read */
    Optimum optimum;
    /* What the baseline's runs on it scored; not owned, and NULL if there were none. */
    const struct Score *before;
} BoardFacts;

typedef enum {
    VERDICT_OPTIMAL,
    VERDICT_SUBOPTIMAL,
    VERDICT_UNPROVED, /* no stronger beam is known, and none is ruled out */
    VERDICT_INVALID,
    VERDICT_MISSING,
    VERDICT_CRASH,
    VERDICT_TIMEOUT,
    VERDICT_MEMORY,
    VERDICT_FLOOD,
    VERDICT_ERROR,
    VERDICT_FAULT, /* a valid answer is above the bound */
    VERDICT_COUNT
} RunVerdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

enum { REASON_SIZE = 512, DRAWING_SIZE = 2048 };

/* What a program did with a board, or what an answer file holds. */
typedef struct {
    RunVerdict kind;            /* a valid answer is `unproved` until it is compared */
    ExitCode code;              /* of an error */
    bool declined;              /* no answer and exit code 1, which is how `solve` says "no beam" */
    int strength;               /* 0 unless valid */
    Usage usage;                /* its seconds are negative when no program ran */
    char reason[REASON_SIZE];   /* why it is not valid; any bytes */
    char drawing[DRAWING_SIZE]; /* a command that draws a valid answer; may be empty */
} Submission;

Submission submission_of_text(const em_board *board, const char *text, size_t size,
                              em_reading reading);
Submission submission_of_execution(const em_board *board, const Execution *execution,
                                   em_reading reading);
Submission submission_of_failure(const Failure *failure);
Submission submission_refused(RunVerdict kind, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

typedef struct {
    const BoardFacts *board;
    uint64_t seed;
    Submission submission;
    Optimum optimum; /* meaningless after an error */
    RunVerdict verdict;
    bool proved;            /* the optimum is the bound */
    double gap;             /* to the bound, from 0 to 1; a failure has 1 */
    double least_gap;       /* the same, to the best beam that is known */
    bool beyond, undecided; /* whether the gap is above --max-gap, or only may be */
} Judgement;

/* `max_gap` is in percent. */
Judgement judgement_make(const BoardFacts *board, uint64_t seed, const Submission *submission,
                         double max_gap);
/* False when the trouble is the board's or ours, and no gap can be given. */
bool judgement_has_gap(const Judgement *judgement);
/* Whether the program is to blame for there being no valid answer. */
bool judgement_failed(const Judgement *judgement);
ExitCode judgement_code(const Judgement *judgement);

#endif
