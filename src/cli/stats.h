/* What --stats reports. */
#ifndef CLI_STATS_H
#define CLI_STATS_H

#include "cli/report.h"

/* The counters, the seconds by phase and the trace. NULL when out of memory. */
json_t *stats_json(const em_result *result);
/* The counters and the phases that took any time, as a table on standard error. */
void stats_print(const em_result *result);

#endif
