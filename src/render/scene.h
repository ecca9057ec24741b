/* What a picture shows, whatever its format. */
#ifndef RENDER_SCENE_H
#define RENDER_SCENE_H

#include "board/trace.h"
#include "exactmirrors.h"

#include <stdio.h>

typedef struct {
    const Board *board;
    const char *cells; /* the answer's, or without one the board's */
    bool failed;       /* the answer is invalid */
    Point fault;       /* where; a wrong entry may lie off the board */
    bool lit;          /* there is a beam, and so the next three are set */
    Point entry;
    Beam end;       /* the beam where the picture stops following it */
    uint8_t *light; /* for each cell, its ARM and ARROW bits */
    char headline[96], detail[sizeof(em_verdict) + 48];
} Scene;

/* The beam joins the cell's centre to its side in this direction. */
#define ARM(direction) ((uint8_t)(1U << (unsigned)(direction)))
/* The beam leaves by that side, and is to have an arrowhead there. */
#define ARROW(direction) ((uint8_t)(16U << (unsigned)(direction)))
enum { ALL_ARMS = 15 };

/* The answer and the mission may be NULL. False when out of memory. */
bool scene_init(Scene *scene, const Board *board, const Answer *answer, const em_mission *mission);
void scene_free(Scene *scene);
/* Whether there is a fault, and it lies on the board or its border. */
bool scene_shows_fault(const Scene *scene);

/* These leave a failed write in the stream's error flag. */
void scene_write_text(const Scene *scene, bool ascii, bool color, FILE *out);
void scene_write_svg(const Scene *scene, FILE *out);

#endif
