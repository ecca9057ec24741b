/* The flow model's state: where its variables are, and where a beam goes next. */
#ifndef ENCODERS_FLOW_STATES_H
#define ENCODERS_FLOW_STATES_H

#include "encoders/model.h"

static const char CHOICES[] = "./\\|-";
enum { CHOICE_COUNT = 5, FINISHED = -1, ABSORBED = -2 };

typedef struct Borrowed Borrowed;

/* A state is 4 * cell + heading: the beam enters that cell with that heading. */
typedef struct {
    Model *model;
    const Board *board;
    int *first_choice; /* by cell: its first mirror variable, or -1 */
    int first_state;
    int *moves; /* by state and choice: the variable for going on through that mirror, or -1 */
    bool keeps_mirrors; /* a restriction speaks of them, so no others may be put in their place */
    Borrowed *borrowed; /* NULL in the bare model */
} Flow;

/* The state after crossing a cell's side, FINISHED at a hole, or ABSORBED. */
int state_beyond(const Board *board, Point side, Direction heading);
/* The state after this one, with that mirror in its cell; or FINISHED or ABSORBED. */
int state_next(const Board *board, int state, char mirror);
/* The state that crosses the same side the other way; negative at the border. */
int state_reverse(const Board *board, int state);

/* The model's hooks `separate` and `encode` before any borrowing. */
void flow_separate(Model *model, const double *point);
bool flow_values(const Model *model, const Board *board, const Answer *answer, bool *values);

#endif
