/* Writes text and SVG pictures, as the settings and the terminal ask. */
#ifndef CLI_PICTURE_H
#define CLI_PICTURE_H

#include "cli/options.h"
#include "cli/output.h"

/* The format is PICTURE_TEXT or PICTURE_SVG. The answer may be NULL, or invalid. */
bool picture_write(const Settings *settings, PictureFormat format, const em_board *board,
                   const em_answer *answer, const Output *output, Failure *failure);

#endif
