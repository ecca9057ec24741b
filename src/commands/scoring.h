/* The options that name a mission: the contest's, a table's, or one with thresholds of its own. */
#ifndef COMMANDS_SCORING_H
#define COMMANDS_SCORING_H

#include "commands/reading.h"

/* Each number may be NOT_GIVEN. */
typedef struct {
    int mission;
    const char *table;
    double points;
    int alpha, beta;
} ScoringSettings;

extern const Option SCORING_OPTIONS[];

/* With no path the table is NULL, which stands for the contest's. */
bool scoring_read_table(const CommonSettings *common, const char *path, em_table **table,
                        Failure *failure);
/* All zeros, which has no score, if no mission is named. A table of one row needs none named. */
bool scoring_choose(const CommonSettings *common, const ScoringSettings *settings,
                    em_scoring *scoring, Failure *failure);
/* The same for `prove`, which takes the mission's beta as its target unless it was given one. */
bool scoring_choose_target(CommonSettings *common, const ScoringSettings *settings,
                           em_scoring *scoring, Failure *failure);
/* The contest's mission whose size the board must have, or 0. */
int scoring_sized_mission(const ScoringSettings *settings);

#endif
