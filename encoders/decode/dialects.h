/* The readers of the solvers' dialects. Each reads from the first line that is no `c` comment. */
#ifndef ENCODERS_DECODE_DIALECTS_H
#define ENCODERS_DECODE_DIALECTS_H

#include "encoders/decode/solution.h"

bool read_competition(Solution *solution);
bool read_glpsol_raw(Solution *solution);
bool read_glpsol_report(Solution *solution);
bool read_list(Solution *solution);

#endif
