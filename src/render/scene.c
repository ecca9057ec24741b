#include "render/scene.h"

#include "render/decimal.h"
#include "text/error.h"

#include <stdlib.h>

enum { CELLS_PER_ARROW = 3 };

static bool is_at_fault(const Scene *scene) {
    return scene->failed && scene->end.x == scene->fault.x && scene->end.y == scene->fault.y;
}

static void trace_beam(Scene *scene, const em_answer *answer) {
    em_beam *beam = &scene->end;
    scene->inward = beam->heading;
    uint8_t *light = scene->light;
    for (em_direction heading = beam->heading;
         !is_at_fault(scene) && em_beam_step(scene->board, answer, beam); heading = beam->heading) {
        if (beam->length % 2 == 1) {
            light = &scene->light[(beam->y / 2 * scene->width) + (beam->x / 2)];
            *light |= ARM(reversed(heading));
        } else {
            *light |= ARM(heading);
            if (beam->state == EM_BEAM_MOVING && beam->length / 2 % CELLS_PER_ARROW == 1)
                *light |= ARROW(heading);
        }
    }
}

static void describe_board(Scene *scene) {
    int free_cells = 0;
    for (int cell = 0; cell < scene->height * scene->width; cell++)
        free_cells += scene->given[cell] == '?';
    (void)snprintf(scene->headline, sizeof scene->headline, "Board %dx%d", scene->height,
                   scene->width);
    (void)snprintf(scene->detail, sizeof scene->detail, "%d free cell%s, %d hole%s", free_cells,
                   free_cells == 1 ? "" : "s", em_board_hole_count(scene->board),
                   em_board_hole_count(scene->board) == 1 ? "" : "s");
}

static void describe_answer(Scene *scene, const em_verdict *verdict, const em_scoring *mission) {
    char score[64] = "";
    if (mission) {
        const int64_t tenths = em_scoring_tenths(mission, verdict->strength);
        (void)snprintf(score, sizeof score, ", score %" PRId64 ".%" PRId64 " of %s", tenths / 10,
                       tenths % 10, decimal(mission->tenths, 10).text);
    }
    (void)snprintf(scene->headline, sizeof scene->headline, "%s %d%s",
                   scene->failed ? "Invalid: strength" : "Strength", verdict->strength, score);
    if (scene->failed)
        (void)snprintf(scene->detail, sizeof scene->detail, "%s at (%d, %d)", verdict->reason,
                       verdict->x, verdict->y);
    else
        (void)snprintf(scene->detail, sizeof scene->detail, "in at (%d, %d), %s (%d, %d)",
                       scene->entry.x, scene->entry.y,
                       scene->end.state == EM_BEAM_OUT ? "out at" : "sent back at", scene->end.x,
                       scene->end.y);
}

bool scene_init(Scene *scene, const em_board *board, const em_answer *answer,
                const em_scoring *mission) {
    const int height = em_board_height(board), width = em_board_width(board);
    *scene = (Scene){.board = board,
                     .height = height,
                     .width = width,
                     .given = em_board_cells(board),
                     .cells = answer ? em_answer_cells(answer) : em_board_cells(board),
                     .light = calloc((size_t)height, (size_t)width)};
    if (!scene->light)
        return false;
    if (!answer) {
        describe_board(scene);
        return true;
    }
    em_verdict verdict;
    scene->failed = !em_check(board, answer, &verdict);
    scene->fault = (Spot){verdict.x, verdict.y};
    em_answer_entry(answer, &scene->entry.x, &scene->entry.y);
    scene->lit = em_beam_start(board, answer, scene->entry.x, scene->entry.y, &scene->end);
    if (scene->lit)
        trace_beam(scene, answer);
    describe_answer(scene, &verdict, mission);
    return true;
}

static int strength_of(const em_board *board, const em_answer *answer) {
    em_verdict verdict = {0};
    if (answer)
        (void)em_check(board, answer, &verdict);
    return verdict.strength;
}

bool scene_compare(Scene *scene, const em_answer *answer, const em_answer *other,
                   const char *name) {
    Scene second;
    if (!scene_init(&second, scene->board, other, NULL))
        return false;
    scene->other = second.light;
    int only_this = 0, only_other = 0;
    for (int cell = 0; cell < scene->height * scene->width; cell++) {
        only_this += __builtin_popcount(scene_only_this(scene, cell));
        only_other += __builtin_popcount(scene_only_other(scene, cell));
    }
    const int theirs = strength_of(scene->board, other),
              lost = theirs - strength_of(scene->board, answer);
    (void)snprintf(scene->comparison, sizeof scene->comparison,
                   "%s %d against %.100s (%d): %d only there, %d only here",
                   lost < 0 ? "Gains" : "Loses", abs(lost), name ? name : "the other answer",
                   theirs, only_other, only_this);
    em_text_clean(scene->comparison, EM_CLEAN_PRINTABLE);
    return true;
}

void scene_free(Scene *scene) {
    free(scene->light);
    free(scene->other);
    scene->light = scene->other = NULL;
}

bool scene_has_hole(const Scene *scene, Spot at) {
    return em_board_has_hole(scene->board, at.x, at.y);
}

Spot scene_end(const Scene *scene) {
    return (Spot){scene->end.x, scene->end.y};
}

bool scene_shows_fault(const Scene *scene) {
    const Spot fault = scene->fault;
    return scene->failed && fault.x >= 0 && fault.x <= 2 * scene->width && fault.y >= 0 &&
           fault.y <= 2 * scene->height;
}

em_code picture_deliver(Text *text, em_write_fn write, void *user, em_error *error) {
    em_code code = EM_OK;
    if (text->failed)
        code = error_set(error, EM_ERROR_MEMORY, "out of memory");
    else if (!write(text->bytes, text->size, user))
        code = error_set(error, EM_ERROR_OUTPUT, "the picture could not be written");
    text_free(text);
    return code;
}
