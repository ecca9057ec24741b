/* The boards to be judged, each read once, with what is known of its optimum. */
#ifndef CLI_JUDGE_DOCKET_H
#define CLI_JUDGE_DOCKET_H

#include "cli/judge/ruling.h"
#include "cli/judge/settings.h"
#include "cli/many/boards.h"
#include "cli/many/spool.h"

typedef struct {
    Optimum optimum;
    Trial *error; /* NULL unless the board could not be read or solved */
    off_t offset; /* of its text in the spool */
    size_t size;
} Item;

/* Starts as all zeros but for the files. */
typedef struct {
    BoardFiles files;
    Item *items; /* one for each file */
    Spool texts; /* in the contest's plain format */
} Docket;

/* Reads the boards, and solves those that have no stored reference. All of it comes before the
 * first run, so that the solver takes no time from the program. A signal cuts it short. */
bool docket_prepare(Docket *docket, const JudgeSettings *settings, Failure *failure);
/* The caller frees the text and the board, after a failure too. */
bool docket_board(const Docket *docket, size_t index, Input *text, em_board **board,
                  Failure *failure);
void docket_free(Docket *docket);

#endif
