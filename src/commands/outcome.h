/* `solve`, `prove`, `count` and `explain`: a search's state at one moment, as it is reported. It is
 * a view of the solver's result or, until the board has been read, of what is true of any board. */
#ifndef COMMANDS_OUTCOME_H
#define COMMANDS_OUTCOME_H

#include "commands/settings.h"

typedef struct {
    const em_options *options;
    const em_board *board;   /* NULL until it has been read */
    const em_result *result; /* NULL until the solver has given one */
    const em_answer *answer; /* NULL with no beam */
    em_status status;
    int strength, bound;
    em_stop stopped_by;  /* EM_STOP_NONE once the question is settled, and certified if need be */
    bool out_of_memory;  /* though no limit on it was set or reached */
    bool filled_listing; /* the library stopped at the cap on a count or a listing */
    double seconds;
    const char *certificate; /* NULL unless the library has returned with one */
    bool verified;           /* that certificate has passed the checker in this run */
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
