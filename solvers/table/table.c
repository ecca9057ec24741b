#include "solvers/table/table.h"

#include "solvers/ilp/ilp.h"
#include "solvers/sat/sat.h"

const Backend BACKENDS[BACKEND_COUNT] = {
    [EM_BACKEND_SAT] = {EM_PHASE_SAT, sat_open, sat_run},
    [EM_BACKEND_ILP] = {EM_PHASE_ILP, ilp_open, ilp_run},
};
