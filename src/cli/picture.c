#include "cli/picture.h"

#include "render/scene.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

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
    return !variable("NO_COLOR") && terminal && strcmp(terminal, "dumb") != 0 &&
           output->stream >= 0 && isatty(output->stream);
}

bool picture_write(const PictureSettings *settings, PictureFormat format, const Subject *subject,
                   const Output *output, Failure *failure) {

    Scene scene;
    if (!scene_init(&scene, subject->board, subject->answer,
                    subject->scoring->beta > 0 ? subject->scoring : NULL))
        return fail_memory(failure);
    char *text = NULL;
    size_t size = 0;
    const bool ready = !subject->other_name ||
                       scene_compare(&scene, subject->answer, subject->other, subject->other_name);
    FILE *out = ready ? open_memstream(&text, &size) : NULL;
    bool drawn = false;
    if (out) {
        if (format == PICTURE_SVG)
            scene_write_svg(&scene, out);
        else
            scene_write_text(&scene, settings->ascii || !locale_is_utf8(),
                             wants_color(settings, output), out);
        drawn = !ferror(out);
        drawn = fclose(out) == 0 && drawn && text;
    }
    scene_free(&scene);
    const bool written = drawn ? output_write(output, text, size, failure) : fail_memory(failure);
    free(text);
    return written;
}
