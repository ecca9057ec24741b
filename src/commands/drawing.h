/* `render`: the files that a picture is made of. */
#ifndef COMMANDS_DRAWING_H
#define COMMANDS_DRAWING_H

#include "commands/scoring.h"

typedef struct {
    CommonSettings common; /* the operands are the board, and perhaps an answer */
    ScoringSettings scoring;
    const char *against; /* the file of another answer, or NULL */
} DrawingSettings;

/* All zero is empty. */
typedef struct {
    em_board *board;
    em_answer *answer, *other; /* each may be NULL */
    em_scoring scoring;
} Drawing;

bool drawing_read(const DrawingSettings *settings, Drawing *drawing, Failure *failure);
/* Needed after a failure too. */
void drawing_free(Drawing *drawing);

#endif
