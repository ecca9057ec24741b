#include "cli/judge/shown.h"

#include <locale.h>
#include <stdbool.h>
#include <string.h>
#include <wchar.h>

/* Whatever the user's locale, since the program's output is UTF-8. On a system without this one,
 * every byte outside ASCII is shown as `?`. */
static locale_t utf8_locale(void) {
    static locale_t locale;
    if (!locale)
        locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    return locale;
}

static bool changes_direction(wchar_t letter) {
    return letter == 0x061C || letter == 0x200E || letter == 0x200F ||
           (letter >= 0x202A && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
}

int show_text(FILE *stream, const char *text) {
    const locale_t before = uselocale(utf8_locale());
    int columns = 0;
    for (size_t left = strlen(text); left > 0;) {
        wchar_t letter = 0;
        const size_t length = mbrtowc(&letter, text, left, &(mbstate_t){0});
        const bool decoded = length <= left;
        const int width = decoded && !changes_direction(letter) ? wcwidth(letter) : -1;
        if (stream && width < 0)
            (void)fputc('?', stream);
        else if (stream)
            (void)fwrite(text, 1, length, stream);
        columns += width < 0 ? 1 : width;
        text += decoded ? length : 1;
        left -= decoded ? length : 1;
    }
    (void)uselocale(before);
    return columns;
}
