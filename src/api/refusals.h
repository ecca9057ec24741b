/* The options that do not go together, or do not fit the board. */
#ifndef API_REFUSALS_H
#define API_REFUSALS_H

#include "search/options.h"

em_code options_check(const em_options *options, const Problem *problem, em_error *error);

#endif
