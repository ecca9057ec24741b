/* What a program did with a board, or what an answer file holds, before any comparison. */
#ifndef CLI_JUDGE_TRIAL_H
#define CLI_JUDGE_TRIAL_H

#include "cli/judge/program.h"

typedef enum {
    TRIAL_VALID,
    TRIAL_NONE, /* no answer was given, which is right if the board has no beam */
    TRIAL_INVALID,
    TRIAL_CRASH,
    TRIAL_TIMEOUT,
    TRIAL_FLOOD,
    TRIAL_ERROR /* it could not be judged */
} TrialKind;

enum { REASON_SIZE = 512 };

/* Holds no pointer, so that a worker can send it. */
typedef struct {
    TrialKind kind;
    ExitCode code;            /* of an error */
    bool declined;            /* no answer and exit code 1, which is how `solve` says "no beam" */
    int strength;             /* 0 unless valid */
    double seconds;           /* negative when no program ran */
    char reason[REASON_SIZE]; /* why it is not valid; any bytes */
} Trial;

Trial trial_of_text(const em_board *board, const Input *text, em_reading reading);
Trial trial_of_execution(const em_board *board, const Execution *execution, em_reading reading);
Trial trial_of_failure(const Failure *failure);
Trial trial_refused(TrialKind kind, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
