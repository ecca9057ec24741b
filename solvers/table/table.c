#include "solvers/table/table.h"

#include "solvers/ilp/ilp.h"
#include "solvers/sat/sat.h"
#include "solvers/sweep/sweep.h"

const Backend BACKENDS[BACKEND_COUNT] = {
    [EM_BACKEND_SAT] = {EM_PHASE_SAT, sat_open, sat_run},
    [EM_BACKEND_ILP] = {EM_PHASE_ILP, ilp_open, ilp_run},
    [EM_BACKEND_SWEEP] = {EM_PHASE_SWEEP, sweep_open, sweep_run},
};
