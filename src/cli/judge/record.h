/* The rulings and their summary as JSON. Each function gives NULL when out of memory. */
#ifndef CLI_JUDGE_RECORD_H
#define CLI_JUDGE_RECORD_H

#include "cli/judge/tally.h"

#include <jansson.h>

json_t *ruling_json(const Ruling *ruling, bool seeded);
/* Takes over `results`, an array of the above. */
json_t *tally_json(const Tally *tally, json_t *results, bool seeded, bool stopped);

#endif
