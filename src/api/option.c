#include "api/option.h"

#include "text/error.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const Option *option_find(const Option *table, const char *name) {
    for (const Option *option = table; option->name[0]; option++)
        if (strcmp(option->name, name) == 0)
            return option;
    return NULL;
}

static void store_number(const Option *option, void *member, double number) {
    switch (option->kind) {
    case OPTION_SWITCH:
        *(bool *)member = number != 0;
        break;
    case OPTION_CHOICE:
    case OPTION_WHOLE:
        *(int *)member = (int)number;
        break;
    case OPTION_UINT64:
        *(uint64_t *)member = (uint64_t)number;
        break;
    case OPTION_REAL:
    case OPTION_FRACTION:
        *(double *)member = number + 0.0; /* which turns -0 into 0 */
        break;
    case OPTION_END:
        *(BeamEnd *)member = (BeamEnd){(em_exit)number, 0, 0};
        break;
    case OPTION_TEXT:
        *(const char **)member = NULL;
        break;
    }
}

void option_reset(const Option *option, void *settings) {
    store_number(option, (char *)settings + option->offset, option->initial);
}

static bool takes_number(const Option *option, double number) {
    const bool is_whole = option->kind == OPTION_WHOLE || option->kind == OPTION_UINT64;
    const bool is_real = option->kind == OPTION_REAL || option->kind == OPTION_FRACTION;
    return number >= option->least && number <= option->most &&
           (is_real || (is_whole && number == floor(number)));
}

static bool store_digits(const char *digits, uint64_t *member) {
    errno = 0;
    const uint64_t number = strtoull(digits, NULL, 10);
    const bool fits = *digits && !digits[strspn(digits, "0123456789")] && errno == 0;
    if (fits)
        *member = number;
    return fits;
}

static bool store_word(const Option *option, void *member, const char *word) {
    if (option->kind == OPTION_UINT64)
        return store_digits(word, member);
    if (option->kind == OPTION_TEXT && *word) {
        *(const char **)member = word;
        return true;
    }
    for (int index = 0; option->words && option->words[index]; index++)
        if (strcmp(option->words[index], word) == 0) {
            store_number(option, member,
                         option->kind == OPTION_WHOLE ? FIRST_WORD - index
                         : option->kind == OPTION_END ? EM_EXIT_AT + 1 + index
                                                      : index);
            return true;
        }
    return false;
}

static bool store(const Option *option, void *member, const em_value *value) {
    if (value->kind == EM_VALUE_WORD)
        return value->word && store_word(option, member, value->word);
    if (value->kind == EM_VALUE_HOLE && option->kind == OPTION_END) {
        *(BeamEnd *)member = (BeamEnd){EM_EXIT_AT, value->x, value->y};
        return true;
    }
    const bool fits = value->kind == EM_VALUE_SWITCH
                          ? option->kind == OPTION_SWITCH
                          : value->kind == EM_VALUE_NUMBER && takes_number(option, value->number);
    if (fits)
        store_number(option, member, value->number);
    return fits;
}

bool option_is_initial(const Option *option, const em_value *value) {
    union {
        bool on;
        int whole;
        uint64_t large;
        double real;
        BeamEnd end;
        const char *text;
    } given, initial;
    store_number(option, &initial, option->initial);
    return store(option, &given, value) && memcmp(&given, &initial, option->size) == 0;
}

/* Lists the words and then `last`, unless it is NULL. The last two are joined by `final`. */
static void join_words(const Option *option, const char *separator, const char *final,
                       const char *last, char text[OPTION_FORM_SIZE]) {
    text[0] = '\0';
    for (const char *const *word = option->words; word && *word; word++) {
        const int left = !word[1] ? !!last : word[2] || last ? 2 : 1;
        (void)snprintf(text + strlen(text), OPTION_FORM_SIZE - strlen(text), "%s%s", *word,
                       left == 2 ? separator
                       : left    ? final
                                 : "");
    }
    (void)snprintf(text + strlen(text), OPTION_FORM_SIZE - strlen(text), "%s", last ? last : "");
}

void option_form(const Option *option, char form[OPTION_FORM_SIZE]) {
    join_words(option, "|", "|", option->placeholder, form);
}

/* What the option takes apart from its words, or NULL. The text may be written in `room`. */
static const char *describe_values(const Option *option, char room[OPTION_FORM_SIZE]) {
    const bool is_flag = option->name[0] == '-';
    if (option->kind == OPTION_CHOICE)
        return NULL;
    if (option->kind == OPTION_SWITCH)
        return is_flag ? "on or off" : "true or false";
    if (option->kind == OPTION_END)
        return is_flag ? "a hole as X,Y" : "a hole as a pair of x and y";
    if (option->kind == OPTION_TEXT)
        return "a text that is not empty";
    if (option->kind == OPTION_UINT64)
        return "a whole number from 0 to 18446744073709551615";
    if (strcmp(option->placeholder, "SECONDS") == 0)
        return "seconds, such as 10 or 0.5";
    if (strcmp(option->placeholder, "PERCENT") == 0 && is_flag)
        return "a percentage from 0 to 100";
    (void)snprintf(room, OPTION_FORM_SIZE, "a %snumber from %.15g to %.15g",
                   option->kind == OPTION_WHOLE ? "whole " : "", option->least, option->most);
    return room;
}

em_code option_set(const Option *option, const em_value *value, void *settings, em_error *error) {
    if (store(option, (char *)settings + option->offset, value))
        return EM_OK;
    char room[OPTION_FORM_SIZE], values[OPTION_FORM_SIZE], given[OPTION_FORM_SIZE] = "";
    const bool is_number = value->kind == EM_VALUE_NUMBER && !isnan(value->number);
    join_words(option, ", ", " or ", describe_values(option, room), values);
    if (value->word)
        (void)snprintf(given, sizeof given, ", not '%.64s'", value->word);
    else if (is_number)
        (void)snprintf(given, sizeof given, ", not '%.15g'", value->number);
    em_text_clean(given, EM_CLEAN_PRINTABLE);
    error_set(error, EM_ERROR_ARGUMENT, "%s takes %s%s", option->name, values, given);
    if (option->kind == OPTION_UINT64 && is_number && value->number > option->most)
        error_hint(error, "from 2^53 on, a floating-point number has lost digits");
    return EM_ERROR_ARGUMENT;
}
