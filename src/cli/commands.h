/* The list of the commands, their options as flags, and their help. */
#ifndef CLI_COMMANDS_H
#define CLI_COMMANDS_H

#include "cli/command.h"

#include <stdio.h>

/* In the help's order, ending with NULL. */
extern const Command *const COMMANDS[];

/* NULL when there is none of that name. */
const Command *command_find(const char *name);
/* Makes one table of the command's options, which are named as flags: `--time-limit`. Those that
 * every command takes come last. Returns how many come before them. */
int command_flags(const Command *command, Option table[MAX_OPTIONS]);

/* The two columns of a flag's help. The first is empty if the flag takes no value. */
typedef struct {
    char value[OPTION_FORM_SIZE], text[192];
} FlagHelp;

/* A switch that is on by default takes `on` or `off`. */
bool flag_takes_value(const Option *flag);
FlagHelp flag_help(const Option *flag);
/* One command's help, or the whole program's when the command is NULL. */
void command_help(FILE *stream, const Command *command);

#endif
