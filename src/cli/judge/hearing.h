/* In a worker: gets one answer to one board, from the program or from the folder of answers. */
#ifndef CLI_JUDGE_HEARING_H
#define CLI_JUDGE_HEARING_H

#include "cli/judge/docket.h"
#include "cli/judge/settings.h"

/* Whether runs differ by their seed, so that reports show it. */
bool hearing_is_seeded(const JudgeSettings *settings);
Trial hearing_hold(const JudgeSettings *settings, const Docket *docket, size_t index,
                   uint64_t seed);

#endif
