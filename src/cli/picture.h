/* Writes text and SVG pictures, as the settings and the terminal ask. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/options.h"
#include "cli/output.h"

typedef enum { PICTURE_TEXT, PICTURE_SVG, PICTURE_HTML } PictureFormat;
typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    int color; /* a ColorChoice */
    bool ascii;
} PictureSettings;

extern const Option PICTURE_OPTIONS[];

typedef struct {
    const em_board *board;
    const em_answer *answer;   /* may be NULL, or invalid */
    const em_scoring *scoring; /* the score is shown if it has thresholds */
    const char *other_name; /* NULL unless the answer is compared with `other`, which may be NULL */
    const em_answer *other;
} Subject;

/* The format is PICTURE_TEXT or PICTURE_SVG. */
bool picture_write(const PictureSettings *settings, PictureFormat format, const Subject *subject,
                   const Output *output, Failure *failure);

#endif
