#include "cli/picture.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

const Option PICTURE_OPTIONS[] = {
    {"color", "auto|always|never", "colour a text picture (default auto)",
     AS_CHOICE(PictureSettings, color)},
    {"ascii", NULL, "draw a text picture in ASCII alone", AS_SWITCH(PictureSettings, ascii)},
    {0}};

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

typedef struct {
    const Output *output;
    Failure *failure;
    em_error error;
} Saving;

/* The library gives the whole picture in one piece. */
static bool save(const char *bytes, size_t size, void *context) {
    const Saving *saving = context;
    return output_write(saving->output, bytes, size, saving->failure);
}

static bool saved(em_code code, const Saving *saving) {
    return code == EM_OK ||
           (code != EM_ERROR_OUTPUT && fail_library(saving->failure, NULL, &saving->error));
}

void picture_adapt(em_picture *picture, const PictureSettings *settings, const Output *output) {
    const bool unicode = locale_is_utf8() || system_is_console(output->file.stream);
    if (picture->style != EM_STYLE_SVG)
        picture->style = settings->ascii || !unicode ? EM_STYLE_ASCII : EM_STYLE_UNICODE;
    picture->color = wants_color(settings, output);
}

bool picture_write(const PictureSettings *settings, const em_board *board, em_picture picture,
                   const Output *output, Failure *failure) {
    Saving saving = {output, .failure = failure};
    picture_adapt(&picture, settings, output);
    return saved(em_draw(board, &picture, save, &saving, &saving.error), &saving);
}

bool picture_write_page(const em_board *board, const em_page *page, const Output *output,
                        Failure *failure) {
    Saving saving = {output, .failure = failure};
    return saved(em_draw_page(board, page, save, &saving, &saving.error), &saving);
}

bool picture_write_explanation(const em_board *board, const em_result *result, em_style style,
                               const Output *output, Failure *failure) {
    Saving saving = {output, .failure = failure};
    return saved(em_draw_explanation(board, result, style, save, &saving, &saving.error), &saving);
}
