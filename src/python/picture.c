/* The program's pictures, as strings. */
#include "python/binding.h"

#include "render/scene.h"

#include <stdlib.h>

static char *draw(const Scene *scene, bool svg, bool ascii) {
    char *picture = NULL;
    size_t size = 0;
    FILE *const out = open_memstream(&picture, &size);
    if (!out)
        return NULL;
    if (svg)
        scene_write_svg(scene, out);
    else
        scene_write_text(scene, ascii, false, out);
    const bool failed = ferror(out);
    if (fclose(out) == 0 && !failed)
        return picture;
    free(picture);
    return NULL;
}

char *em_python_picture(const em_board *board, const em_answer *answer, const em_answer *other,
                        bool svg, bool ascii) {
    Scene scene;
    if (!scene_init(&scene, board, answer, NULL))
        return NULL;
    const bool ready = !other || scene_compare(&scene, answer, other, "the other answer");
    char *const picture = ready ? draw(&scene, svg, ascii) : NULL;
    scene_free(&scene);
    return picture;
}

void em_python_picture_free(char *picture) {
    free(picture);
}
