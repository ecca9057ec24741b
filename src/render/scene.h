/* What a picture shows, whatever its format. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "exactmirrors.h"
#include "text/buffer.h"

typedef struct {
    int x, y;
} Spot;

/* One unit's move, by em_direction. */
static const int UNIT_X[4] = {1, 0, -1, 0};
static const int UNIT_Y[4] = {0, 1, 0, -1};

static inline em_direction reversed(em_direction direction) {
    return (em_direction)(direction ^ 2U);
}

typedef struct {
    const em_board *board;
    int height, width;
    const char *given; /* the board's cells */
    const char *cells; /* the answer's, or without one the board's */
    bool failed;       /* the answer is invalid */
    Spot fault;        /* where; a wrong entry may lie off the board */
    bool lit;          /* there is a beam, and so the next four are set */
    Spot entry;
    em_direction inward;
    em_beam end;    /* the beam where the picture stops following it */
    uint8_t *light; /* for each cell, its ARM and ARROW bits */
    uint8_t *other; /* NULL, or the same for a beam that it is compared with */
    char comparison[192];
    char headline[112], detail[sizeof(em_verdict) + 48];
} Scene;

/* The beam joins the cell's centre to its side in this direction. */
#define ARM(direction) ((uint8_t)(1U << (unsigned)(direction)))
/* The beam leaves by that side, and is to have an arrowhead there. */
#define ARROW(direction) ((uint8_t)(16U << (unsigned)(direction)))
enum { ALL_ARMS = 15 };

/* The answer and the mission may be NULL. False when out of memory. */
bool scene_init(Scene *scene, const em_board *board, const em_answer *answer,
                const em_scoring *mission);
/* Adds a second beam, as far as it gets; NULL is one of length 0. `name` is the caller's words
 * for it, or NULL. False when out of memory. */
bool scene_compare(Scene *scene, const em_answer *answer, const em_answer *other, const char *name);
void scene_free(Scene *scene);
bool scene_has_hole(const Scene *scene, Spot at);
Spot scene_end(const Scene *scene);
/* Whether there is a fault, and it lies on the board or its border. */
bool scene_shows_fault(const Scene *scene);

/* The arms of a cell that the beam uses and the other does not, and the reverse. */
static inline unsigned scene_only_this(const Scene *scene, int cell) {
    return scene->other ? scene->light[cell] & ~(unsigned)scene->other[cell] & ALL_ARMS : 0;
}

static inline unsigned scene_only_other(const Scene *scene, int cell) {
    return scene->other ? scene->other[cell] & ~(unsigned)scene->light[cell] & ALL_ARMS : 0;
}

void scene_write_text(const Scene *scene, bool ascii, bool color, Text *out);

void scene_write_svg(const Scene *scene, Text *out);
/* Hands a picture's text to the library's caller, and frees it. */
em_code picture_deliver(Text *text, em_write_fn write, void *user, em_error *error);

#endif
