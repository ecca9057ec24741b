/* A build tool: copies a template, filling each @MARKER@ from the program's tables of commands and
 * options, so that the man page and the completion cannot fall behind them. */
#include "cli/commands.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Text as troff must have it: no line may begin with a request, and a plain - is a hyphen. */
static void put_roff(const char *text) {
    for (const char *at = text; *at; at++) {
        if (*at == '.' && (at == text || at[-1] == '\n'))
            printf("\\&");
        if (*at == '\\')
            printf("\\e");
        else if (*at == '-')
            printf("\\-");
        else if (*at == '\'')
            printf("\\(aq");
        else if (*at == '|') /* a long list of choices may break here */
            printf("|\\:");
        else
            putchar(*at);
    }
}

static void put_man_flags(const Option *first, const Option *end) {
    for (const Option *flag = first; flag < end && flag->name[0]; flag++) {
        const FlagHelp help = flag_help(flag);
        puts(".TP");
        if (flag->letter)
            printf("\\fB\\-%c\\fR, ", flag->letter);
        printf("\\fB");
        put_roff(flag->name);
        if (help.value[0]) {
            printf("\\fR \\fI");
            put_roff(help.value);
        }
        puts("\\fR");
        put_roff(help.text);
        putchar('\n');
    }
}

static void put_man_common(void) {
    Option table[MAX_OPTIONS];
    put_man_flags(table + command_flags(&SOLVE_COMMAND, table), table + MAX_OPTIONS);
}

static void put_man_synopsis(void) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf(".SY \"exactmirrors %s\"\n", (*command)->name);
        put_roff((*command)->usage);
        puts("\n.YS");
    }
}

static void put_man_commands(void) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf(".SS %s\n", (*command)->name);
        put_roff((*command)->details);
        putchar('\n');
        Option table[MAX_OPTIONS];
        put_man_flags(table, table + command_flags(*command, table));
    }
}

static void put_bash_commands(void) {
    for (const Command *const *command = COMMANDS; *command; command++)
        printf("%s%s", command == COMMANDS ? "" : " ", (*command)->name);
}

/* The words come before any placeholder. A text whose placeholder is a pattern, such as HxW, names
 * no file. */
static void put_bash_value(const Option *flag) {
    const FlagHelp help = flag_help(flag);
    if (islower(help.value[0]))
        for (const char *at = help.value; *at && !isupper(*at); at++)
            putchar(*at == '|' ? ' ' : *at);
    else if (flag->kind == OPTION_TEXT &&
             strspn(help.value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == strcspn(help.value, "|"))
        printf(strcmp(help.value, "DIR") == 0 ? ":folder" : ":file");
    else if (help.value[0])
        printf(":other");
}

/* One branch of a `case` for each command. */
static void put_bash_options(void) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("    %s) takes=(\n", (*command)->name);
        Option table[MAX_OPTIONS];
        command_flags(*command, table);
        for (const Option *option = table; option->name[0]; option++) {
            printf("        [%s]='", option->name);
            put_bash_value(option);
            if (option->letter) {
                printf("' [-%c]='", option->letter);
                put_bash_value(option);
            }
            puts("'");
        }
        puts("    ) ;;");
    }
}

static void put_version(void) {
    printf("%s", em_version());
}

/* A marker that stands for whole lines includes its own line's end. */
static const struct {
    const char *text;
    void (*put)(void);
} MARKERS[] = {{"@VERSION@", put_version},
               {"@MAN_SYNOPSIS@\n", put_man_synopsis},
               {"@MAN_COMMON@\n", put_man_common},
               {"@MAN_COMMANDS@\n", put_man_commands},
               {"@BASH_COMMANDS@", put_bash_commands},
               {"@BASH_OPTIONS@\n", put_bash_options}};

/* Writes the marker or the character that the text begins with, and returns what follows it. */
static const char *put_next(const char *text) {
    for (size_t i = 0; i < sizeof MARKERS / sizeof *MARKERS; i++) {
        const size_t length = strlen(MARKERS[i].text);
        if (strncmp(text, MARKERS[i].text, length) == 0) {
            MARKERS[i].put();
            return text + length;
        }
    }
    putchar(*text);
    return text + 1;
}

static int give_up(const char *file) {
    perror(file);
    return EXIT_FAILURE;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        (void)fputs("Usage: exactmirrors_describe TEMPLATE OUTPUT\n", stderr);
        return EXIT_FAILURE;
    }
    if (!freopen(argv[1], "r", stdin))
        return give_up(argv[1]);
    if (!freopen(argv[2], "w", stdout))
        return give_up(argv[2]);
    char *line = NULL;
    for (size_t size = 0; getline(&line, &size, stdin) > 0;)
        for (const char *at = line; *at;)
            at = put_next(at);
    free(line);
    if (ferror(stdin))
        return give_up(argv[1]);
    return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : give_up(argv[2]);
}
