/* Boards, answers, scores and names as text. */
#ifndef COMMANDS_TEXT_H
#define COMMANDS_TEXT_H

#include "exactmirrors.h"
#include "text/buffer.h"

/* These append the contest's formats. */
void text_add_board(Text *text, const em_board *board);
void text_add_answer(Text *text, const em_answer *answer);
/* Appends a user's text, with `?` for what a terminal would obey or hide. Returns its columns. */
int text_show(Text *text, const char *string);

/* The ending of a noun after this number. */
const char *plural(size_t count);

typedef struct {
    char text[24];
} Tenths;

/* With one decimal. */
Tenths tenths_text(int64_t tenths);

#endif
