/* Which searches run, in which order, and on which thread. */
#ifndef SEARCH_PLAN_H
#define SEARCH_PLAN_H

#include "search/record.h"

/* Searches until the record says to stop. A failure is left in the record. */
void plan_run(Record *record);

#endif
