/* Turns an outside solver's output into an answer that has been traced by the rules. */
#ifndef ENCODERS_DECODE_DECODE_H
#define ENCODERS_DECODE_DECODE_H

#include "encoders/export/export.h"

typedef enum {
    DECODED_BEAM,
    DECODED_UNSATISFIABLE, /* the solver says so, and that is not checked */
    DECODED_UNKNOWN        /* the solver says that it stopped with no solution */
} DecodedKind;

typedef struct {
    DecodedKind kind;
    Answer *answer; /* only for a beam; the caller frees it */
    int strength;
} Decoded;

/* Reads `text`, which may be any bytes, as a solver's output for the export that `request`
 * describes. The solver's dialect is recognised from the text. Returns EM_ERROR_INPUT if the output
 * is malformed or truncated, or if its values are not a beam or are below the target. */
em_code decode_solution(const Board *board, const ExportRequest *request, const char *text,
                        size_t size, Decoded *decoded, em_error *error);

#endif
