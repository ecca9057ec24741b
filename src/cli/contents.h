/* Tells what a file holds, from its bytes. */
#ifndef CLI_CONTENTS_H
#define CLI_CONTENTS_H

#include <stdbool.h>

typedef enum {
    CONTENTS_NOTHING, /* the file is empty or absent */
    CONTENTS_BOARD,
    CONTENTS_ANSWER,   /* one or more, in the contest's format */
    CONTENTS_RESULT,   /* JSON that gives the answer to one board */
    CONTENTS_LINES,    /* of `batch` */
    CONTENTS_BASELINE, /* the JSON of `judge` */
    CONTENTS_CERTIFICATE,
    CONTENTS_EXPORT,
    CONTENTS_MANIFEST, /* of a folder of exports */
    CONTENTS_REPORT,   /* any other table, picture, page or JSON of this program's */
    CONTENTS_NUMBERS,  /* the one line of `lattice` or a mirror box */
    CONTENTS_PROGRAM,
    CONTENTS_BINARY,
    CONTENTS_MESSAGE, /* any other single line, as a checker writes */
    CONTENTS_OTHER,   /* any other text, or a file that cannot be read */
    /* What a judged program has written on its two streams, which no file is known to hold. */
    CONTENTS_PRINTED,
    CONTENTS_LOG
} Contents;

/* Endings of programs and their sources. */
extern const char *const PROGRAM_ENDINGS[];

/* Such as "a board". */
const char *contents_name(Contents contents);
/* The file must not be a pipe or a device. */
Contents contents_of(const char *path);
/* Whether it is a regular file that reads as a board. */
bool holds_board(const char *path);
/* Whether a regular file is no board, and begins with bytes that no text has. */
bool holds_binary(const char *path);

#endif
