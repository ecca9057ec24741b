/* `missions` scores the answers of the solver, of a folder or of a program. */
#ifndef HARNESS_MISSIONS_CONTEST_H
#define HARNESS_MISSIONS_CONTEST_H

#include "commands/missions.h"
#include "harness/missions/gathering.h"
#include "harness/pairing.h"
#include "harness/pool.h"

typedef struct {
    CommonSettings common; /* with --run, its limits and its seed are the program's */
    const char *table, *answers, *run, *out;
    double solve_time_limit;
    int repeat, jobs;
    bool certificates, lenient;
} MissionsSettings;

typedef struct {
    const MissionsSettings *settings;
    FoundFiles boards;
    Pairing pairing;
    Scores scores;
    Output output;
    ExitCode code; /* the worst of the tasks */
} Contest;

static inline AnswerSlot slot_of(const Contest *contest, const Mission *mission) {
    return (AnswerSlot){contest->settings->out, mission->scoring.mission, mission->board};
}

/* How many boards are solved at once. */
static inline int solver_jobs(const MissionsSettings *settings) {
    return settings->common.search.threads > 1 ? 1 : system_cores();
}

/* The solver's answers, and a worker's part in them, in solver.c. */
bool score_solver(Contest *contest, Failure *failure);
void serve_solver(const MissionsSettings *settings, const Job *job);
/* The same for the command of --run, in program.c. */
bool score_program(Contest *contest, Failure *failure);
void serve_program(const MissionsSettings *settings, const Job *job);

#endif
