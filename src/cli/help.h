#ifndef CLI_HELP_H
#define CLI_HELP_H

#include "cli/commands.h"

#include <stdio.h>

/* One command's help, or the whole program's when the command is NULL. */
void help_print(FILE *stream, const Command *command);

#endif
