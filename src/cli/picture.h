/* Writes pictures and pages, as the settings and the terminal ask. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/output.h"

typedef enum { COLOR_AUTO, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct {
    int color; /* a ColorChoice */
    bool ascii;
} PictureSettings;

extern const Option PICTURE_OPTIONS[];

typedef enum { PICTURE_TEXT, PICTURE_SVG, PICTURE_HTML, PICTURE_UNKNOWN } PictureFormat;

/* The format chosen or, if that is NOT_GIVEN, the one that the file's name asks for. */
PictureFormat picture_format(int chosen, const char *output);

/* Gives a text picture its style and colour, from the settings and the terminal. */
void picture_adapt(em_picture *picture, const PictureSettings *settings, const Output *output);
/* Adapts it, and writes it. */
bool picture_write(const PictureSettings *settings, const em_board *board, em_picture picture,
                   const Output *output, Failure *failure);
/* Writes and frees what a function of the library has drawn through text_write, which has returned
 * that code. */
bool picture_save(em_code code, const em_error *error, Text *text, const Output *output,
                  Failure *failure);

#endif
