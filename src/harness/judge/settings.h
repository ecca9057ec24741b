/* The options of `judge`. */
#ifndef HARNESS_JUDGE_SETTINGS_H
#define HARNESS_JUDGE_SETTINGS_H

#include "commands/settings.h"

/* Under --keep, the ending of a board's strongest answer, once a weaker one has followed it. */
#define BEST_ENDING ".best.out"

typedef struct {
    CommonSettings common;
    const char *run, *answers, *references, *keep, *save, *baseline, *shrink;
    double time_limit, solve_time_limit;
    double max_gap, max_mean_gap; /* in percent */
    int repeat, seed, shrink_runs;
    int jobs;         /* 0 for the default */
    int memory_limit; /* 0 for no limit */
    bool all, lenient, no_regression, no_significant_regression;
} JudgeSettings;

#endif
