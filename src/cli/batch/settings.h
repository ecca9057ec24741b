#ifndef CLI_BATCH_SETTINGS_H
#define CLI_BATCH_SETTINGS_H

#include "cli/search.h"

typedef struct {
    CommonSettings common;
    SearchSettings search;
    int jobs; /* 0 for the default */
    const char *results_folder, *starts;
    bool certificates;
} BatchSettings;

#endif
