/* A command of the program. Each has a settings struct, which begins with a CommonSettings. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "commands/settings.h"

struct Job;

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line in the list of commands */
    const char *details; /* a paragraph in its own help */
    OptionSet options;   /* but for those that every command takes */
    bool has_no_json;
    int min_operands, max_operands;
    ExitCode (*run)(void *settings);
    /* If it has workers: does one job in a worker. */
    void (*serve)(const void *settings, const struct Job *job);
} Command;

/* Whether the command line has this flag, such as "--seed", with a value. */
bool settings_were_given(const CommonSettings *settings, const char *flag);

extern const Command SOLVE_COMMAND, PROVE_COMMAND, EXPLAIN_COMMAND, COUNT_COMMAND, MISSIONS_COMMAND,
    CHECK_COMMAND, RENDER_COMMAND, GENERATE_COMMAND, BATCH_COMMAND, JUDGE_COMMAND, COMPARE_COMMAND,
    EXPORT_COMMAND, DECODE_COMMAND, TRACE_COMMAND, LATTICE_COMMAND;

#endif
