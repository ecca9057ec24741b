/* From the words of a command line to a command and its settings. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/commands.h"

typedef struct {
    const Command *command;
    bool named; /* false when the command is the default */
    Settings settings;
} Invocation;

/* Reorders argv, which the settings point into. `settings.json` is right even after a failure. */
bool arguments_parse(int argc, char **argv, Invocation *invocation, Failure *failure);

#endif
