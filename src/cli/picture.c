#include "cli/picture.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Option PICTURE_OPTIONS[] = {
    {OPTION(PictureSettings, color, AS_CHOICE("auto", "always", "never"), "colour a text picture")},
    {OPTION(PictureSettings, ascii, AS_SWITCH(), "draw a text picture in ASCII alone")},
    {.kind = 0}};

/* NULL when it is unset or empty. */
static const char *variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

/* By the locale's name: setlocale would also need it installed, and would affect every thread. */
static bool locale_is_utf8(void) {
    static const char *const NAMES[] = {"LC_ALL", "LC_CTYPE", "LANG"};
    const char *locale = NULL;
    for (size_t i = 0; !locale && i < sizeof NAMES / sizeof *NAMES; i++)
        locale = variable(NAMES[i]);
    for (const char *at = locale; at && *at; at++)
        if (strncasecmp(at, "UTF-8", 5) == 0 || strncasecmp(at, "UTF8", 4) == 0)
            return true;
    return false;
}

static bool wants_color(const PictureSettings *settings, const Output *output) {
    if (settings->color != COLOR_AUTO)
        return settings->color == COLOR_ALWAYS;
    const char *terminal = variable("TERM");
    const bool able =
        terminal ? strcmp(terminal, "dumb") != 0 : system_is_console(output->file.stream);
    return able && !variable("NO_COLOR") && output->file.stream >= 0 &&
           uv_guess_handle(output->file.stream) == UV_TTY;
}

/* Text may have any name but one that promises another kind of picture. */
PictureFormat picture_format(int chosen, const char *output) {
    static const char *const FOREIGN[] = {
        ".png", ".pdf",  ".jpg",  ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff", ".eps",
        ".ps",  ".svgz", ".avif", ".heic", ".ico", ".emf",  ".wmf", ".ppm", NULL};
    const char *path = output ? output : "";
    if (chosen != NOT_GIVEN)
        return (PictureFormat)chosen;
    if (path_ends_in(path, (const char *[]){".html", ".htm", NULL}))
        return PICTURE_HTML;
    if (path_ends_in(path, (const char *[]){".svg", NULL}))
        return PICTURE_SVG;
    return path_ends_in(path, FOREIGN) ? PICTURE_UNKNOWN : PICTURE_TEXT;
}

bool picture_save(em_code code, const em_error *error, Text *text, const Output *output,
                  Failure *failure) {
    return code == EM_OK || text->failed ? output_text(output, text, failure)
                                         : fail_library(failure, NULL, error);
}

void picture_adapt(em_picture *picture, const PictureSettings *settings, const Output *output) {
    const bool unicode = locale_is_utf8() || system_is_console(output->file.stream);
    if (picture->style != EM_STYLE_SVG)
        picture->style = settings->ascii || !unicode ? EM_STYLE_ASCII : EM_STYLE_UNICODE;
    picture->color = wants_color(settings, output);
}

bool picture_write(const PictureSettings *settings, const em_board *board, em_picture picture,
                   const Output *output, Failure *failure) {
    Text text = {0};
    em_error error;
    picture_adapt(&picture, settings, output);
    return picture_save(em_draw(board, &picture, text_write, &text, &error), &error, &text, output,
                        failure);
}
