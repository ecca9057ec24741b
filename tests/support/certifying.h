/* Makes certificates through the public interface, and hands them to the checker. */
#ifndef TESTS_SUPPORT_CERTIFYING_H
#define TESTS_SUPPORT_CERTIFYING_H

#include "certificate/checker/verify.h"
#include "solving.h"

enum { NEVER_CANCEL = -1 };

/* Cancels the solve once it has asked `polls` times. */
em_result *cancelled_result(const OracleBoard *board, Request request, int polls);
/* The same, with a certificate. */
em_result *certified_result(const OracleBoard *board, Request request, int polls);
/* The caller frees the text. */
char *certificate_of(const OracleBoard *board, Request request);
/* NULL if it is verified, and otherwise the cause, which lasts until the next call. */
const char *rejection_of(const OracleBoard *board, const char *text, em_claim *claim);

#endif
