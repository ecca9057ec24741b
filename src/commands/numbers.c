#include "commands/numbers.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";
enum { MOST_DIGITS = 9 }; /* more are a date or the like, and count as plain text */

/* Whether these digits are a version or a copy's number, as in `m1_v2` and `m1 (2)`. */
static bool is_mark(const char *name, const char *digits) {
    const ptrdiff_t before = digits - name;
    return (before > 0 && digits[-1] == '(') ||
           (before > 1 && tolower((unsigned char)digits[-1]) == 'v' &&
            !isalpha((unsigned char)digits[-2]));
}

static Numbers numbers_of(const char *name, bool with_marks) {
    Numbers numbers = {.count = 0};
    for (const char *at = name; (at = strpbrk(at, DIGITS)) && numbers.count < MOST_NUMBERS;) {
        const size_t length = strspn(at, DIGITS);
        int size_length = 0;
        (void)sscanf(at + length, "%*[xX×]%*[0123456789]%n", &size_length);
        if (!size_length && length <= MOST_DIGITS && (with_marks || !is_mark(name, at)))
            numbers.at[numbers.count++] = (int)strtol(at, NULL, 10);
        at += length + size_length;
    }
    return numbers;
}

Numbers numbers_in(const char *path) {
    const char *const slash = strrchr(path, '/');
    const Numbers plain = numbers_of(slash ? slash + 1 : path, false);
    return plain.count ? plain : numbers_of(path, true);
}

bool numbers_have(const Numbers *numbers, int number) {
    for (int i = 0; i < numbers->count; i++)
        if (numbers->at[i] == number)
            return true;
    return false;
}

void numbers_drop_shared(Numbers *all, size_t count) {
    for (int place = MOST_NUMBERS - 1; count > 1 && place >= 0; place--) {
        bool shared = true;
        for (size_t i = 0; shared && i < count; i++)
            shared = all[i].count > 1 && all[i].count > place && all[i].at[place] == all->at[place];
        for (size_t i = 0; shared && i < count; i++)
            memmove(all[i].at + place, all[i].at + place + 1,
                    (--all[i].count - place) * sizeof(int));
    }
}
