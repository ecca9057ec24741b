/* Everything that the campaign checks on one board. */
#ifndef TESTS_CAMPAIGN_TRIAL_H
#define TESTS_CAMPAIGN_TRIAL_H

#include "support/oracle.h"

/* Exits with a message on standard error at the first disagreement. */
void run_trial(const OracleBoard *board, uint64_t seed);

#endif
