#include "cli/arguments.h"

#include "cli/input.h"
#include "cli/suggestion.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns: an operand, or FIRST_LONG plus a long option's index. */
enum { OPERAND = 1, FIRST_LONG = 256 };

/* One command's options, in our form and in getopt_long's. */
typedef struct {
    Option table[MAX_OPTIONS];
    int uses[MAX_OPTIONS]; /* how often each was given */
    struct option names[MAX_OPTIONS];
    char letters[2 * MAX_OPTIONS + 3];
} Syntax;

static void syntax_init(Syntax *syntax, const Command *command) {
    *syntax = (Syntax){0};
    command_flags(command, syntax->table);
    /* Operands come in their order, and getopt_long prints nothing. */
    char *letters = syntax->letters;
    *letters++ = '-';
    *letters++ = ':';
    int i = 0;
    for (const Option *flag = syntax->table; flag->name[0]; flag++, i++) {
        const bool takes_value = flag_takes_value(flag);
        syntax->names[i] = (struct option){
            flag->name + 2, takes_value ? required_argument : no_argument, NULL, FIRST_LONG + i};
        if (flag->letter)
            letters += sprintf(letters, "%c%s", flag->letter, takes_value ? ":" : "");
    }
}

static bool is_long(const char *word) {
    return strncmp(word, "--", 2) == 0;
}

/* Whether `text`, up to any `=`, is this whole name. */
static bool spells(const char *text, const char *name) {
    const size_t length = strcspn(text, "=");
    return strncmp(name, text, length) == 0 && !name[length];
}

/* By its name without the dashes, or by its letter when the name is NULL. */
static const Option *find_flag(const Option *table, const char *name, int letter) {
    for (const Option *flag = table; flag->name[0]; flag++)
        if (name ? spells(name, flag->name + 2) : flag->letter == letter)
            return flag;
    return NULL;
}

/* The commands that have a flag of one name. */
typedef struct {
    char names[160]; /* each with a comma and a space before it */
    Option flag;     /* the first one's; all zero if there is none */
} Owners;

static Owners find_owners(const char *name, int letter) {
    Owners owners = {.names = ""};
    for (const Command *const *command = COMMANDS; *command; command++) {
        Option table[MAX_OPTIONS];
        command_flags(*command, table);
        const Option *const flag = find_flag(table, name, letter);
        const size_t used = strlen(owners.names);
        if (flag && !used)
            owners.flag = *flag;
        if (flag)
            (void)snprintf(owners.names + used, sizeof owners.names - used, ", %s",
                           (*command)->name);
    }
    return owners;
}

/* A name or a letter takes a value in every command or in none. */
static bool value_follows(const char *word) {
    if (is_long(word)) {
        const Owners owners = find_owners(word + 2, 0);
        return !strchr(word, '=') && flag_takes_value(&owners.flag);
    }
    for (const char *letter = word + 1; *letter; letter++) {
        const Owners owners = find_owners(NULL, *letter);
        if (flag_takes_value(&owners.flag))
            return !letter[1];
    }
    return false;
}

/* Options may come before the command, and a usage error must honour a later --json or
 * --protocol. */
static void look_ahead(char **words, Invocation *invocation) {
    const char *first = NULL;
    for (; *words && strcmp(*words, "--") != 0; words++) {
        if (is_long(*words) && spells(*words + 2, "protocol"))
            invocation->protocol = true;
        if ((*words)[0] != '-' || !(*words)[1])
            first = first ? first : *words;
        else if (strcmp(*words, "--json") == 0)
            invocation->json = true;
        else if (!first && words[1] && !is_long(words[1]) && value_follows(*words))
            words++;
    }
    const Command *command = first ? command_find(first) : NULL;
    invocation->named = command != NULL;
    invocation->protocol = invocation->protocol && command == &CHECK_COMMAND;
    invocation->command = command ? command : &SOLVE_COMMAND;
}

static bool refuse_option(const Command *command, const Option *table, const char *word,
                          Failure *failure) {
    const char *name = word + strspn(word, "-");
    const Owners owners = find_owners(name, 0);
    em_error conflict;
    if (owners.flag.questions && command->options.question && !find_flag(table, name, 0)) {
        options_refuse(owners.flag.name, command->options.question, &conflict);
        return fail(failure, CODE_USAGE, NULL, "%s; it is an option of %s", conflict.message,
                    owners.names + 2);
    }
    if (owners.names[0] && !find_flag(table, name, 0))
        return fail(failure, CODE_USAGE, NULL, "%s is an option of %s, not of %s", word,
                    owners.names + 2, command->name);
    Suggestion suggestion = {.word = name, .length = strcspn(name, "=")};
    for (const Option *flag = table; flag->name[0]; flag++)
        suggestion_offer(&suggestion, flag->name + 2);
    if (suggestion.name)
        return fail(failure, CODE_USAGE, NULL, "unknown option '%s'; did you mean --%s?", word,
                    suggestion.name);
    return fail(failure, CODE_USAGE, NULL, "unknown option '%s'; see 'exactmirrors %s --help'",
                word, command->name);
}

/* Takes `5,8`, and also `5 8` and `(5, 8)` as boards and messages write a hole. */
static bool read_hole(const char *text, em_value *value) {
    char digits[2][10], rest[2] = "";
    if (sscanf(text + strspn(text, "( "), "%9[0-9]%*[, ]%9[0-9] %1[^)]", digits[0], digits[1],
               rest) != 2 ||
        text[strspn(text, "(), 0123456789")])
        return false;
    value->x = (int)strtol(digits[0], NULL, 10);
    value->y = (int)strtol(digits[1], NULL, 10);
    return true;
}

static bool read_number(const Option *flag, const char *text, em_value *value) {
    char *end = NULL;
    value->number = strtod(text, &end) / (flag->kind == OPTION_FRACTION ? 100 : 1);
    if (flag->kind == OPTION_WHOLE)
        return *text && !text[strspn(text, "0123456789")];
    const bool is_percent = strcmp(flag->placeholder, "PERCENT") == 0;
    return end != text && (!*end || (is_percent && strcmp(end, "%") == 0));
}

/* The text as a value of the flag's kind, or else as a word, which the flag may still take. */
static em_value value_of(const Option *flag, const char *text) {
    const OptionKind kind = flag->kind;
    em_value value = {EM_VALUE_WORD, .word = text};
    if (kind == OPTION_SWITCH && (strcmp(text, "on") == 0 || strcmp(text, "off") == 0))
        value = (em_value){EM_VALUE_SWITCH, .number = strcmp(text, "on") == 0};
    else if (kind == OPTION_END && read_hole(text, &value))
        value.kind = EM_VALUE_HOLE;
    else if ((kind == OPTION_WHOLE || kind == OPTION_REAL || kind == OPTION_FRACTION) &&
             read_number(flag, text, &value))
        value.kind = EM_VALUE_NUMBER;
    return value;
}

/* An option of another search asks for nothing at its default, as in `count --gap 0`. */
static bool skip_default(const Command *command, const char *word, const char *next) {
    const Option flag = find_owners(word + strspn(word, "-"), 0).flag;
    const char *const joined = strchr(word, '=');
    if (!(command->options.question & FOR_ALL) || !is_long(word) || !flag.questions ||
        !flag_takes_value(&flag) || !(joined || next))
        return false;
    const em_value value = value_of(&flag, joined ? joined + 1 : next);
    optind += !joined;
    return option_is_initial(&flag, &value);
}

/* `found` is what getopt_long made of `word`, which `next` follows. Abbreviations are refused,
 * since every new option could break a script that used one. */
static bool take_option(const Invocation *invocation, Syntax *syntax, int found, const char *word,
                        const char *next, Failure *failure) {
    const Option *table = syntax->table;
    const bool refused = found == '?' || found == ':';
    const int key = refused ? optopt : found;
    const Option *const flag = find_flag(table, is_long(word) ? word + 2 : NULL, key);
    if (!flag)
        return skip_default(invocation->command, word, next) ||
               refuse_option(invocation->command, table, word, failure);
    const bool takes_value = flag_takes_value(flag);
    if (refused && !takes_value)
        return fail(failure, CODE_USAGE, NULL, "%s takes no value", flag->name);
    if (refused || (takes_value && optarg == next && is_long(next)))
        return fail(failure, CODE_USAGE, NULL, "%s needs a value: %s", flag->name,
                    flag_help(flag).value);
    syntax->uses[flag - table]++;
    text_print(&invocation->settings->words, "%s%s%s%c", flag->name, takes_value ? "=" : "",
               takes_value ? optarg : "", '\0');
    const em_value value = value_of(flag, takes_value ? optarg : "on");
    return settings_set(invocation->settings, flag, &value, failure);
}

/* The operands are gathered at the front of argv, over words that have been read. */
static bool take_words(int argc, char **argv, const Invocation *invocation, Failure *failure) {
    CommonSettings *settings = invocation->settings;
    Syntax syntax;
    syntax_init(&syntax, invocation->command);
    settings->operands = argv + 1;
    text_print(&settings->words, "%s%c", invocation->command->name, '\0');
    bool before_command = invocation->named;
    for (optind = 1; optind < argc;) {
        const int at = optind;
        const int found = getopt_long(argc, argv, syntax.letters, syntax.names, NULL);
        if (found < 0)
            break;
        if (found == OPERAND && before_command)
            before_command = false;
        else if (found == OPERAND)
            settings->operands[settings->operand_count++] = optarg;
        else if (!take_option(invocation, &syntax, found, argv[at], argv[at + 1], failure))
            return false;
    }
    while (optind < argc)
        settings->operands[settings->operand_count++] = argv[optind++];
    for (int i = 0; syntax.table[i].name[0] && !settings->quiet && !invocation->protocol; i++)
        if (flag_takes_value(&syntax.table[i]) && syntax.uses[i] > 1)
            say("note: %s is given more than once, and only the last counts", syntax.table[i].name);
    return true;
}

/* Where no spelling is close, a summary may have the word: `score` leads to `check`. */
static const char *nearest_command(const char *word, bool however_far) {
    Suggestion suggestion = {.word = word, .length = strlen(word), .however_far = however_far};
    for (const Command *const *command = COMMANDS; *command; command++) {
        if (however_far && strstr((*command)->summary, word))
            return (*command)->name;
        suggestion_offer(&suggestion, (*command)->name);
    }
    return suggestion.name;
}

/* With no command named, a first operand that is no file may be a mistyped command. */
static bool check_spelling(const Invocation *invocation, Failure *failure) {
    const char *word =
        invocation->settings->operand_count ? invocation->settings->operands[0] : NULL;
    if (invocation->named || !word)
        return true;
    if (strchr(word, '.') || strpbrk(word, SYSTEM_SLASHES) || command_find(word) ||
        file_status(word, &(uv_stat_t){0}))
        return true;
    const char *nearest = nearest_command(word, false);
    /* `solve` takes one operand, so the first of several was meant as a command. */
    if (!nearest && invocation->settings->operand_count > 1)
        nearest = nearest_command(word, true);
    return !nearest ||
           fail(failure, CODE_USAGE, NULL,
                "unknown command '%s', and no such file; did you mean %s?", word, nearest);
}

static bool check_usage(const Command *command, const CommonSettings *settings, Failure *failure) {
    if (settings->operand_count < command->min_operands)
        return fail(failure, CODE_USAGE, NULL, "a file is missing; usage: exactmirrors %s %s",
                    command->name, command->usage);
    if (settings->operand_count > command->max_operands)
        return fail(failure, CODE_USAGE, NULL, "unexpected '%s'; usage: exactmirrors %s %s",
                    settings->operands[command->max_operands], command->name, command->usage);
    return true;
}

bool arguments_parse(int argc, char **argv, Invocation *invocation, Failure *failure) {
    const bool help = argc > 1 && strcmp(argv[1], "help") == 0;
    argc -= help;
    argv += help;
    *invocation = (Invocation){0};
    look_ahead(argc > 0 ? argv + 1 : argv, invocation);
    CommonSettings *settings = invocation->settings = settings_new(&invocation->command->options);
    if (!settings)
        return fail_memory(failure);
    settings->read = input_read;
    settings->note = say_note;
    settings->help = help;
    const bool taken = take_words(argc, argv, invocation, failure);
    /* A mistyped command is the likelier cause of an option that does not fit. */
    if (!check_spelling(invocation, failure) || !taken)
        return false;
    /* A protocol has operands of its own. */
    return settings->help || settings->version || invocation->protocol ||
           check_usage(invocation->command, settings, failure);
}
