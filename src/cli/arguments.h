/* From the words of a command line to a command and its settings. */
#ifndef CLI_ARGUMENTS_H
#define CLI_ARGUMENTS_H

#include "cli/commands.h"

typedef struct {
    const Command *command;
    bool named;               /* false when the command is the default */
    bool json;                /* right even after a failure */
    bool protocol;            /* whether --protocol is given; likewise */
    CommonSettings *settings; /* the start of the command's settings; the caller frees it */
} Invocation;

/* Reorders argv, which the settings point into. */
bool arguments_parse(int argc, char **argv, Invocation *invocation, Failure *failure);

#endif
