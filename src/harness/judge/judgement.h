/* What a program did with a board, or what an answer's file holds, and how that compares with the
 * board's optimum. */
#ifndef HARNESS_JUDGE_JUDGEMENT_H
#define HARNESS_JUDGE_JUDGEMENT_H

#include "base/clock.h"
#include "commands/json.h"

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
/* VERDICT_COUNT if there is none of that name. */
RunVerdict verdict_named(const char *name);
/* Whether the program is to blame for there being no valid answer. */
bool verdict_is_failure(RunVerdict verdict);

/* The optimum is from `best` to `bound`; both are 0 for a board with no beam. */
typedef struct {
    int best, bound;
} Optimum;

typedef struct {
    const char *path; /* not owned */
    uint64_t fingerprint;
    int height, width;           /* 0 if the board could not be read */
    Optimum optimum;             /* meaningless if it could not be solved */
    bool believed;               /* its bound is a stored one, which this run has not proved */
    struct SavedBoard *compared; /* its place in the baseline, or NULL; not owned */
} BoardFacts;

enum { REASON_SIZE = 1024, CAUSE_SIZE = 512 };

typedef struct {
    RunVerdict verdict; /* a valid answer is `unproved` until it is compared */
    bool valid;
    bool declined;    /* no answer and exit code 1, which is how `solve` says "no beam" */
    bool not_started; /* a crash with the exit code of a shell that cannot start a program */
    ExitCode code;    /* of an error */
    int strength;     /* 0 unless valid */
    Usage usage;      /* its seconds are negative when no program ran */
    char reason[REASON_SIZE]; /* why it is not valid; any bytes */
    /* What tells one crash, or one kind of invalid answer, from another. It is the same for one bug
     * on any board, and is not for showing. */
    char cause[CAUSE_SIZE];
    /* judgement_compare fills in these. */
    const BoardFacts *board;
    bool proved;            /* the optimum is the bound */
    double gap;             /* to the bound, from 0 to 1; a failure has 1 */
    double least_gap;       /* the same, to the best beam that is known */
    bool beyond, undecided; /* whether the gap is above --max-gap, or only may be */
    /* These say which run it is. */
    uint64_t seed;
    const char *answer; /* the file that was judged, or NULL; not owned */
    bool shows_answer;  /* the board's name does not tell which file that is */
} Judgement;

Judgement judgement_of_text(const em_board *board, const Text *text, bool lenient);
Judgement judgement_refused(RunVerdict verdict, const char *format, ...) PRINTF_LIKE(2, 3);
/* A worker's line, for a run that has not been compared. It takes over the drawing, or NULL. */
json_t *judgement_line(const Judgement *judgement, json_t *drawing);
/* From such a line, from a failure's, or from a result in a saved report. */
Judgement judgement_of_line(const json_t *line);

/* Whether both have one verdict and one cause. */
bool judgement_is_like(const Judgement *judgement, const Judgement *other);
/* The verdict that the run has against this optimum. */
RunVerdict judgement_against(const Judgement *judgement, Optimum optimum);
/* `max_gap` is in percent. */
void judgement_compare(Judgement *judgement, const BoardFacts *board, double max_gap);
/* False when the trouble is the board's or ours, and no gap can be given. */
bool judgement_has_gap(const Judgement *judgement);
ExitCode judgement_code(const Judgement *judgement);

/* The size without white space at the end. */
size_t trimmed_size(const char *text, size_t size);

#endif
