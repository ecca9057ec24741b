#include "cli/commands.h"

#include <assert.h>
#include <string.h>

enum { FORM_WIDTH = 23 }; /* of the help's column of options */

const Command *const COMMANDS[] = {
    &SOLVE_COMMAND,    &PROVE_COMMAND, &EXPLAIN_COMMAND, &CHECK_COMMAND,
    &MISSIONS_COMMAND, &COUNT_COMMAND, &RENDER_COMMAND,  &GENERATE_COMMAND,
    &BATCH_COMMAND,    &JUDGE_COMMAND, &COMPARE_COMMAND, &EXPORT_COMMAND,
    &DECODE_COMMAND,   &TRACE_COMMAND, &LATTICE_COMMAND, NULL};

const Command *command_find(const char *name) {
    for (const Command *const *command = COMMANDS; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static const Option COMMON_OPTIONS[] = {
    {OPTION(CommonSettings, output, AS_TEXT("FILE"),
            "write to FILE, losing no board, program or stronger answer"),
     .letter = 'o'},
    {OPTION(CommonSettings, json, AS_SWITCH(), "write the result as one JSON object")},
    {OPTION(CommonSettings, quiet, AS_SWITCH(),
            "on standard error, only errors and files that are kept"),
     .letter = 'q'},
    {OPTION(CommonSettings, verbose, AS_SWITCH(), "report progress in plain lines"), .letter = 'v'},
    {OPTION(CommonSettings, help, AS_SWITCH(), "show this help"), .letter = 'h'},
    {OPTION(CommonSettings, version, AS_SWITCH(), "show the version")},
    {.kind = 0}};

static void spell_as_flag(char name[OPTION_NAME_SIZE]) {
    assert(strlen(name) + 2 < OPTION_NAME_SIZE);
    memmove(name + 2, name, strlen(name) + 1);
    name[0] = name[1] = '-';
    for (char *at = name; (at = strchr(at, '_'));)
        *at = '-';
}

int command_flags(const Command *command, Option table[MAX_OPTIONS]) {
    const int own = settings_options(&command->options, table);
    int count = own;
    assert(own + sizeof COMMON_OPTIONS / sizeof *COMMON_OPTIONS <= MAX_OPTIONS);
    for (const Option *option = COMMON_OPTIONS; option->name[0]; option++)
        if (!command->has_no_json || option->offset != offsetof(CommonSettings, json))
            table[count++] = *option;
    table[count] = (Option){.kind = 0};
    while (count-- > 0)
        spell_as_flag(table[count].name);
    return own;
}

bool flag_takes_value(const Option *flag) {
    return flag->kind != OPTION_SWITCH || flag->initial != 0;
}

/* A default outside the range stands for none, and so does no limit at all. */
FlagHelp flag_help(const Option *flag) {
    const bool is_number =
        flag->kind == OPTION_WHOLE || flag->kind == OPTION_UINT64 || flag->kind == OPTION_REAL;
    char initial[OPTION_FORM_SIZE / 2] = "";
    FlagHelp help;
    option_form(flag, help.value);
    if (flag->kind == OPTION_SWITCH && flag_takes_value(flag)) {
        (void)snprintf(help.value, sizeof help.value, "on|off");
        (void)snprintf(initial, sizeof initial, " (default on)");
    } else if (flag->kind == OPTION_CHOICE && flag->initial >= 0) {
        (void)snprintf(initial, sizeof initial, " (default %s)", flag->words[(int)flag->initial]);
    } else if (is_number && flag->initial >= flag->least && flag->initial < flag->most) {
        (void)snprintf(initial, sizeof initial, " (default %.15g)", flag->initial);
    }
    (void)snprintf(help.text, sizeof help.text, "%s%s", flag->help, initial);
    return help;
}

static void print_options(FILE *stream, const Command *command) {
    Option table[MAX_OPTIONS];
    command_flags(command, table);
    for (const Option *flag = table; flag->name[0]; flag++) {
        const char letter[] = {'-', flag->letter, ',', ' ', '\0'};
        const FlagHelp help = flag_help(flag);
        char form[2 * OPTION_FORM_SIZE];
        (void)snprintf(form, sizeof form, "%s%.*s%s%s", flag->letter ? letter : "",
                       OPTION_NAME_SIZE, flag->name, *help.value ? " " : "", help.value);
        if (strlen(form) > FORM_WIDTH)
            (void)fprintf(stream, "  %s\n", form);
        (void)fprintf(stream, "  %-*s %s\n", FORM_WIDTH, strlen(form) > FORM_WIDTH ? "" : form,
                      help.text);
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

void command_help(FILE *stream, const Command *command) {
    if (!command) {
        print_overview(stream);
        return;
    }
    (void)fprintf(stream, "Usage: exactmirrors %s %s\n\n%s\n\nOptions:\n", command->name,
                  command->usage, command->details);
    print_options(stream, command);
}
