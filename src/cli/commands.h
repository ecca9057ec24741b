/* The commands. Each has a file of its own and a row in COMMANDS. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/options.h"

typedef struct {
    const char *name;
    const char *usage;   /* what follows the name */
    const char *summary; /* one line in the list of commands */
    const char *details; /* a paragraph in its own help */
    unsigned groups;     /* the options that it takes, besides GROUP_COMMON */
    int min_operands, max_operands;
    ExitCode (*run)(const Settings *settings);
} Command;

extern const Command SOLVE_COMMAND;
extern const Command PROVE_COMMAND;
extern const Command CHECK_COMMAND;
extern const Command GENERATE_COMMAND;
extern const Command TRACE_COMMAND;
extern const Command LATTICE_COMMAND;
extern const Command BATCH_COMMAND;
extern const Command JUDGE_COMMAND;
extern const Command EXPORT_COMMAND;
extern const Command DECODE_COMMAND;
extern const Command RENDER_COMMAND;

/* In the help's order, ending with NULL. */
extern const Command *const COMMANDS[];

/* NULL when there is none of that name. */
const Command *command_find(const char *name);
bool command_takes(const Command *command, const Option *option);

#endif
