/* The inside of an SVG picture: cells, beam and walls. */
#ifndef RENDER_SVG_BOARD_H
#define RENDER_SVG_BOARD_H

#include "render/scene.h"

/* The drawing's units to one of the puzzle's, so that coordinates are whole numbers. */
enum { SVG_UNIT = 10, SVG_CELL = 2 * SVG_UNIT };

enum { SVG_LINE_HEIGHT = 22, SVG_PADDING = 24 }; /* of the captions, in pixels */

/* The picture brings its own background, and so suits any page. */
#define SVG_PAPER "#101725"
#define SVG_FLOOR "#172033"
#define SVG_FREE "#233654"
#define SVG_WALL "#66748f"
#define SVG_FIXED "#e6ebf4"
#define SVG_PLACED "#38c6f4"
#define SVG_BEAM "#ffa630"
#define SVG_FAULT "#ff5470"

#define SVG_ONLY_OTHER "#4be08a"

/* In pixels: the side of a cell, and the width of the whole picture. */
int svg_cell_size(const Scene *scene);
int svg_width(const Scene *scene);

/* Writes the picture's opening tag, its title and its background. */
void svg_open(int width, int height, const char *headline, const char *detail, Text *out);
void svg_write_board(const Scene *scene, Text *out);

#endif
