#include "cli/commands.h"

#include <string.h>

const Command *const COMMANDS[] = {&SOLVE_COMMAND,  &PROVE_COMMAND,    &CHECK_COMMAND,
                                   &RENDER_COMMAND, &GENERATE_COMMAND, &BATCH_COMMAND,
                                   &JUDGE_COMMAND,  &EXPORT_COMMAND,   &DECODE_COMMAND,
                                   &TRACE_COMMAND,  &LATTICE_COMMAND,  NULL};

const Command *command_find(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

bool command_takes(const Command *command, const Option *option) {
    return (option->group & (command->groups | GROUP_COMMON)) != 0;
}
