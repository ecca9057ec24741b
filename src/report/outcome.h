/* A search's state at one moment, as it is reported: a view of the solver's result or, until the
 * board has been read, of what is true of any board. */
#ifndef REPORT_OUTCOME_H
#define REPORT_OUTCOME_H

#include "report/question.h"

typedef struct {
    const em_board *board;   /* NULL until it has been read */
    const em_answer *answer; /* NULL with no beam */
    em_status status;
    int strength, bound;
    int target; /* 0 when the optimum is wanted */
    em_backend backend;
    em_encoding encoding;
    em_stop stopped_by; /* EM_STOP_NONE once the question is settled, and certified if need be */
    bool memory_limited;
    bool starved; /* the memory ran out, though no limit on it was set or reached */
    double seconds;
    const char *certificate;          /* NULL unless the library has returned with one */
    bool verified;                    /* that certificate has passed the checker in this run */
    bool with_verified, with_stats;   /* whether the JSON has these keys */
    const QuestionSettings *question; /* NULL for the plain one */
    const em_result *result;          /* NULL until the solver has given one */
} Outcome;

enum { OUTCOME_TEXT_SIZE = 192, SUMMARY_SIZE = 512 };

/* Takes the answer, the status and every figure but the time from the result. */
void outcome_view(Outcome *outcome, const em_result *result);
bool outcome_settled(const Outcome *outcome);
/* The answer to give or draw. A beam below an unreachable target was never sought, and would pass
 * for a witness, so there is none then. */
const em_answer *outcome_answer(const Outcome *outcome);
ExitCode outcome_code(const Outcome *outcome);
/* NULL when out of memory. */
json_t *outcome_json(const Outcome *outcome);
/* Strength, bound, the gap while there is one, and time. */
void outcome_figures(em_status status, const em_step *figures, char text[OUTCOME_TEXT_SIZE]);
/* The line that ends a run. */
void outcome_summary(const Outcome *outcome, char text[SUMMARY_SIZE]);

#endif
