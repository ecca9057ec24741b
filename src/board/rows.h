/* The rows of cells that boards and answers share. */
#ifndef BOARD_ROWS_H
#define BOARD_ROWS_H

#include "text/reader.h"

/* Reads exactly `height` rows, one a line, of `width` cells each. */
bool rows_read(Reader *reader, int height, int width, char *cells);

/* What the rows ahead look like, whatever a header says: the evidence for a likely cause. */
typedef struct {
    int height;
    int width;      /* 0 unless all rows agree */
    bool ends_text; /* no data follows them */
    bool has_free_cell;
} RowsShape;

RowsShape rows_survey(Reader reader);

#endif
