/* The certificate checker. docs/certificates.md gives the format, and each step's argument. */
#ifndef VERIFY_VERIFY_H
#define VERIFY_VERIFY_H

#include "board/board.h"
#include "exactmirrors.h"

enum { CERTIFICATE_MAX_BYTES = EM_MAX_CERTIFICATE_BYTES };

typedef enum { CLAIM_OPTIMUM, CLAIM_NO_BEAM, CLAIM_UNREACHABLE, CLAIM_REACHABLE, CLAIM_BOUND } Kind;

extern const char *const CLAIM_NAMES[]; /* by Kind */

typedef struct {
    Kind kind;
    int number;   /* as the certificate states it; 0 for CLAIM_NO_BEAM */
    int strength; /* of the certificate's answer; 0 without one */
    int bound;    /* no beam is stronger; -1 for CLAIM_REACHABLE, which proves none */
} Claim;

/* EM_OK only if the claim is true of this board. A certificate that is malformed, or does not prove
 * its claim, gives EM_ERROR_INPUT. `error` is required. */
em_code verify_certificate(const Board *board, const char *bytes, size_t size, Claim *claim,
                           em_error *error);

#endif
