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

static void put_man_options(const Option *table) {
    for (const Option *option = table; option->name; option++) {
        puts(".TP");
        if (option->letter)
            printf("\\fB\\-%c\\fR, ", option->letter);
        printf("\\fB\\-\\-");
        put_roff(option->name);
        if (option->value) {
            printf("\\fR \\fI");
            put_roff(option->value);
        }
        puts("\\fR");
        put_roff(option->help);
        putchar('\n');
    }
}

static void put_man_common(void) {
    put_man_options(COMMON_OPTIONS);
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
        const int own = command_options(*command, table);
        table[own].name = NULL; /* the common ones have a section of their own */
        put_man_options(table);
    }
}

static void put_bash_commands(void) {
    for (const Command *const *command = COMMANDS; *command; command++)
        printf("%s%s", command == COMMANDS ? "" : " ", (*command)->name);
}

/* VALUE_TEXT also holds other text, whose name in the help is a pattern such as HxW. */
static bool names_a_file(const Option *option) {
    return option->kind == VALUE_TEXT &&
           strspn(option->value, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == strcspn(option->value, "|");
}

/* A text may have words to choose from too. They come before any name in capitals, such as N. */
static void put_bash_value(const Option *option) {
    if (!option->value)
        return;
    if (islower(option->value[0]))
        for (const char *at = option->value; *at && !isupper(*at); at++)
            putchar(*at == '|' ? ' ' : *at);
    else if (names_a_file(option))
        printf(strcmp(option->value, "DIR") == 0 ? ":folder" : ":file");
    else
        printf(":other");
}

/* One branch of a `case` for each command. */
static void put_bash_options(void) {
    for (const Command *const *command = COMMANDS; *command; command++) {
        printf("    %s) takes=(\n", (*command)->name);
        Option table[MAX_OPTIONS];
        command_options(*command, table);
        for (const Option *option = table; option->name; option++) {
            printf("        [--%s]='", option->name);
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
