#ifndef CLI_JUDGE_SETTINGS_H
#define CLI_JUDGE_SETTINGS_H

#include "cli/search.h"

typedef struct {
    CommonSettings common;
    const char *run, *answers, *references, *keep;
    double run_time_limit; /* may be NOT_GIVEN */
    double solve_time_limit;
    double max_gap; /* in percent */
    int repeat, first_seed;
    int jobs; /* 0 for the default */
    bool lenient;
} JudgeSettings;

#endif
