/* What the files of the flow encoding share: where its variables are, and where a beam goes next.
 *
 * A state says that the beam enters a cell with a heading, and its number is 4 * cell + heading. A
 * move is a state with a choice of mirror, and its number is CHOICE_COUNT * state + choice. For
 * example, entering cell 7 downwards is state 29, and going on through `/` is move 146. */
#ifndef ENCODERS_FLOW_STATES_H
#define ENCODERS_FLOW_STATES_H

#include "encoders/model.h"

static const char CHOICES[] = "./\\|-";
enum { CHOICE_COUNT = 5, FINISHED = -1, ABSORBED = -2 };

typedef struct Borrowed Borrowed;

typedef struct {
    Model *model;
    const Board *board;
    int *first_choice; /* by cell: its first mirror variable, or -1 */
    int first_state;   /* state s has the variable first_state + s */
    int *moves;        /* by move: its variable, or -1 if the beam would be absorbed */
    /* Whether a restriction depends on the mirrors. If so, an answer must have the solution's own
     * mirrors, and not others that give the same wires. */
    bool keeps_mirrors;
    Borrowed *borrowed; /* NULL until the model borrows the rows of a shape */
} Flow;

static inline bool is_flat(char mirror) {
    return mirror == '|' || mirror == '-';
}

/* Returns the state after crossing a cell's side. At the border, that is FINISHED if the side is a
 * hole and otherwise ABSORBED. */
int state_beyond(const Board *board, Point side, Direction heading);
/* Does the same for the side by which this heading leaves the cell. */
int state_leaving(const Board *board, int cell, Direction heading);
/* Returns the next state if this one's cell holds that mirror, or else FINISHED or ABSORBED. */
int state_next(const Board *board, int state, char mirror);
/* Returns the state that crosses the same side the other way, or a negative number at the
 * border. */
int state_reverse(const Board *board, int state);

/* The model's first `separate` and `encode`. */
void flow_separate(Model *model, const double *point);
bool flow_values(const Model *model, const Board *board, const Answer *answer, bool *values);

#endif
