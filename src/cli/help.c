#include "cli/help.h"

#include <string.h>

enum { FORM_WIDTH = 23 };

static void print_options(FILE *stream, const Command *command) {
    for (const Option *option = OPTIONS; option->name; option++) {
        if (!command_takes(command, option))
            continue;
        const char letter[] = {'-', option->letter, ',', ' ', '\0'};
        char form[128];
        (void)snprintf(form, sizeof form, "%s--%s %s", option->letter ? letter : "", option->name,
                       option->value ? option->value : "");
        if (strlen(form) > FORM_WIDTH)
            (void)fprintf(stream, "  %s\n", form);
        (void)fprintf(stream, "  %-*s %s\n", FORM_WIDTH, strlen(form) > FORM_WIDTH ? "" : form,
                      option->help);
    }
}

static void print_overview(FILE *stream) {
    (void)fputs("Usage: exactmirrors [COMMAND] [OPTIONS] [BOARD]\n\n"
                "An exact solver for the laser-and-mirrors puzzle \"Survival Signal\".\n"
                "A BOARD of '-', or none, is standard input.\n\nCommands:\n",
                stream);
    for (const Command *const *command = COMMANDS; *command; command++)
        (void)fprintf(stream, "  %-9s %s\n", (*command)->name, (*command)->summary);
    (void)fprintf(stream, "\nOptions of %s:\n", SOLVE_COMMAND.name);
    print_options(stream, &SOLVE_COMMAND);
    (void)fputs("\nExit codes: 0 yes, 1 a definite no, 2 bad usage or a bad board, 3 stopped by a\n"
                "limit, 4 out of memory, a failed write or an internal error.\n\n"
                "'exactmirrors COMMAND --help' describes a command.\n",
                stream);
}

void help_print(FILE *stream, const Command *command) {
    if (!command) {
        print_overview(stream);
        return;
    }
    (void)fprintf(stream, "Usage: exactmirrors %s %s\n\n%s\n\nOptions:\n", command->name,
                  command->usage, command->details);
    print_options(stream, command);
}
