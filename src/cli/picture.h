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

/* The format is PICTURE_TEXT or PICTURE_SVG. The answer may be NULL, or invalid. The score is shown
 * if `scoring` has thresholds. */
bool picture_write(const PictureSettings *settings, PictureFormat format, const em_scoring *scoring,
                   const em_board *board, const em_answer *answer, const Output *output,
                   Failure *failure);

#endif
