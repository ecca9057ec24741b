/* From an outside solver's output to an answer that has been traced by the rules. */
#ifndef ENCODERS_DECODE_DECODE_H
#define ENCODERS_DECODE_DECODE_H

#include "encoders/export/export.h"

enum { SOLUTION_MAX_BYTES = EM_MAX_SOLUTION_BYTES };

typedef enum {
    DECODED_BEAM,
    DECODED_UNSATISFIABLE, /* on the solver's word alone */
    DECODED_UNKNOWN        /* the solver says that it stopped with no solution */
} DecodedKind;

typedef struct {
    DecodedKind kind;
    Answer *answer; /* only for a beam; the caller frees it */
    int strength;
} Decoded;

/* Takes any bytes as the output for the export that `request` describes, and tells their dialect by
 * itself. EM_ERROR_INPUT means malformed, truncated, not a beam, or below the target. */
em_code decode_solution(const Board *board, const ExportRequest *request, const char *text,
                        size_t size, Decoded *decoded, em_error *error);

#endif
