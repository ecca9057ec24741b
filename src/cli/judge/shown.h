/* File names and a program's words, as a terminal may be given them. */
#ifndef CLI_JUDGE_SHOWN_H
#define CLI_JUDGE_SHOWN_H

#include <stdio.h>

/* Prints the text with `?` for each control character, change of writing direction or byte that
 * is not UTF-8. Returns the columns that it takes, and only counts them if the stream is NULL. */
int show_text(FILE *stream, const char *text);

#endif
