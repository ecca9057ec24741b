/* What a result says of several beams: the ranked ones, and the counts. */
#ifndef COMMANDS_BEAMS_H
#define COMMANDS_BEAMS_H

#include "commands/settings.h"

/* Adds `answers` or the counts, as far as they were asked for. `result` may be NULL. */
void beams_report(json_t **object, const em_options *options, const em_result *result);
/* Appends them, as far as they were asked for and found. */
void beams_print(Text *text, const em_options *options, const em_result *result);

#endif
