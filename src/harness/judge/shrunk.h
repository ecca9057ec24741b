/* What `judge --shrink` has found: in its file, as JSON and as text. */
#ifndef HARNESS_JUDGE_SHRUNK_H
#define HARNESS_JUDGE_SHRUNK_H

#include "cli/output.h"
#include "harness/judge/judgement.h"
#include "harness/references.h"

/* A board on which the program has been tried. It owns all that it points to. */
typedef struct {
    em_board *board;
    Reference best; /* its line is NULL until the board has been solved */
    Judgement judgement;
    em_answer *answer; /* the program's, if it can be read */
} Trial;

void trial_free(Trial *trial);

typedef enum {
    SHRUNK_FULLY,
    SHRUNK_TO_LIMIT,
    SHRUNK_TO_SIGNAL,
    SHRUNK_TO_ERROR,
    SHRUNK_TO_CHANGE, /* of the program */
    SHRUNK_NOT_REPEATED
} ShrinkEnding;

/* All zero is nothing to shrink. */
typedef struct {
    Output file;
    uv_stat_t written; /* that file, as this run has left it */
    Judgement first;   /* the failure that it starts from, and keeps */
    Trial smallest;
    int runs;
    bool is_random; /* a failure has not come back on the same board */
    ShrinkEnding ending;
} Shrunk;

/* Writes the board, and its fingerprint in a hidden file beside it. A board's format has no room
 * for a mark, and only that file tells an earlier shrunk board from one of the user's own. */
bool shrunk_save(const Output *file, const em_board *board, Failure *failure);
/* The number of cells of the board in the file, if shrunk_save has written it, and else 0. */
int shrunk_cells_in(const Output *file);

json_t *shrunk_json(const Shrunk *shrunk, bool seeded);
/* `output` is where the text will go, which decides how the beams are drawn. */
void shrunk_print(Text *text, const Shrunk *shrunk, bool seeded, const Output *output);

#endif
