/* getopt_long is not used because it accepts abbreviations, which every new option could break. */
#include "cli/arguments.h"

#include "cli/suggest.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    char **next; /* the words left, ending with NULL */
    Invocation *invocation;
    Failure *failure;
} Parser;

static bool is_option(const char *word) {
    return word[0] == '-' && word[1];
}

/* Stands in for the command until that is known. */
static const Command ANY_COMMAND = {.groups = ~0U};

static const Option *find_long(const Command *command, const char *name, size_t length) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (strncmp(option->name, name, length) == 0 && !option->name[length] &&
            command_takes(command, option))
            return option;
    return NULL;
}

static const Option *find_letter(const Command *command, char letter) {
    for (const Option *option = OPTIONS; option->name; option++)
        if (option->letter == letter && command_takes(command, option))
            return option;
    return NULL;
}

static bool value_follows(const char *word) {
    if (word[1] == '-') {
        const Option *option = find_long(&ANY_COMMAND, word + 2, strlen(word + 2));
        return option && option->value;
    }
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = find_letter(&ANY_COMMAND, *letter);
        if (option && option->value)
            return !letter[1];
    }
    return false;
}

/* Options may come before the command, and a usage error must honour a later --json. */
static void look_ahead(char **words, Invocation *invocation) {
    const char *first = NULL;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (!is_option(*words))
            first = first ? first : *words;
        else if (strcmp(*words, "--json") == 0)
            invocation->settings.json = true;
        else if (value_follows(*words) && words[1] && strncmp(words[1], "--", 2) != 0)
            words++;
    }
    const Command *command = first ? command_find(first) : NULL;
    invocation->named = command != NULL;
    invocation->command = command ? command : &SOLVE_COMMAND;
}

static bool refuse_option(const Parser *parser, const char *word) {
    const Command *command = parser->invocation->command;
    const char *name = word + strspn(word, "-");
    Suggestion suggestion = {.word = name, .length = strcspn(name, "=")};
    for (const Command *const *other = COMMANDS; *other; other++)
        if (!find_long(command, name, suggestion.length) &&
            find_long(*other, name, suggestion.length))
            return fail(parser->failure, CODE_USAGE, NULL, "%s is an option of %s, not of %s", word,
                        (*other)->name, command->name);
    for (const Option *option = OPTIONS; option->name; option++)
        if (command_takes(command, option))
            suggestion_offer(&suggestion, option->name);
    if (suggestion.name)
        return fail(parser->failure, CODE_USAGE, NULL, "unknown option '%s'; did you mean --%s?",
                    word, suggestion.name);
    return fail(parser->failure, CODE_USAGE, NULL,
                "unknown option '%s'; see 'exactmirrors %s --help'", word, command->name);
}

/* `value` is what was attached to the option, or NULL. */
static bool take_option(Parser *parser, const Option *option, const char *value) {
    if (!option->value && value)
        return fail(parser->failure, CODE_USAGE, NULL, "--%s takes no value", option->name);
    if (option->value && !value) {
        if (!*parser->next || strncmp(*parser->next, "--", 2) == 0)
            return fail(parser->failure, CODE_USAGE, NULL, "--%s needs a value: %s", option->name,
                        option->value);
        value = *parser->next++;
    }
    return option_store(option, value, &parser->invocation->settings, parser->failure);
}

static bool take_long(Parser *parser, const char *word) {
    const char *name = word + 2;
    const size_t length = strcspn(name, "=");
    const Option *option = find_long(parser->invocation->command, name, length);
    if (!option)
        return refuse_option(parser, word);
    return take_option(parser, option, name[length] ? name + length + 1 : NULL);
}

static bool take_letters(Parser *parser, const char *word) {
    for (const char *letter = word + 1; *letter; letter++) {
        const Option *option = find_letter(parser->invocation->command, *letter);
        if (!option)
            return refuse_option(parser, word);
        if (option->value)
            return take_option(parser, option, letter[1] ? letter + 1 : NULL);
        if (!take_option(parser, option, NULL))
            return false;
    }
    return true;
}

/* With no command named, a first operand that is no file may be a mistyped command. */
static bool check_spelling(const Invocation *invocation, Failure *failure) {
    const char *word = invocation->settings.operand_count ? invocation->settings.operands[0] : NULL;
    if (invocation->named || !word)
        return true;
    if (strpbrk(word, "./") || command_find(word) || access(word, F_OK) == 0)
        return true;
    Suggestion suggestion = {.word = word, .length = strlen(word)};
    for (const Command *const *command = COMMANDS; *command; command++)
        suggestion_offer(&suggestion, (*command)->name);
    return !suggestion.name ||
           fail(failure, CODE_USAGE, NULL, "'%s' is neither a command nor a file; did you mean %s?",
                word, suggestion.name);
}

static bool check_operands(const Command *command, const Settings *settings, Failure *failure) {
    if (settings->operand_count < command->min_operands)
        return fail(failure, CODE_USAGE, NULL, "a file is missing; usage: exactmirrors %s %s",
                    command->name, command->usage);
    if (settings->operand_count > command->max_operands)
        return fail(failure, CODE_USAGE, NULL, "unexpected '%s'; usage: exactmirrors %s %s",
                    settings->operands[command->max_operands], command->name, command->usage);
    return true;
}

static bool take_words(Parser *parser) {
    Settings *settings = &parser->invocation->settings;
    bool options_ended = false;
    bool before_command = parser->invocation->named;
    while (*parser->next) {
        char *word = *parser->next++;
        if (options_ended || !is_option(word)) {
            if (!before_command)
                settings->operands[settings->operand_count++] = word;
            before_command = false;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!(word[1] == '-' ? take_long(parser, word) : take_letters(parser, word))) {
            return false;
        }
    }
    return true;
}

bool arguments_parse(int argc, char **argv, Invocation *invocation, Failure *failure) {
    char **words = argc > 0 ? argv + 1 : argv;
    *invocation = (Invocation){.settings = settings_default()};
    Settings *settings = &invocation->settings;
    if (*words && strcmp(*words, "help") == 0) {
        settings->help = true;
        words++;
    }
    settings->operands = words;
    look_ahead(words, invocation);
    Parser parser = {words, invocation, failure};
    const bool taken = take_words(&parser);
    /* A mistyped command is the likelier cause of an option that does not fit. */
    if (!check_spelling(invocation, failure) || !taken)
        return false;
    return settings->help || settings->version ||
           check_operands(invocation->command, settings, failure);
}
