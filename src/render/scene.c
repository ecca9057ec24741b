#include "render/scene.h"

#include "board/check.h"

#include <inttypes.h>
#include <stdlib.h>

enum { CELLS_PER_ARROW = 3 };

static bool is_at_fault(const Scene *scene) {
    return scene->failed && scene->end.at.x == scene->fault.x && scene->end.at.y == scene->fault.y;
}

static void shine(Scene *scene) {
    Beam *beam = &scene->end;
    *beam = beam_start(scene->board, scene->cells, scene->entry);
    uint8_t *light = scene->light;
    for (Direction heading = beam->heading; !is_at_fault(scene) && beam_step(beam);
         heading = beam->heading) {
        if (beam->length % 2 == 1) {
            light = &scene->light[(beam->at.y / 2 * scene->board->width) + (beam->at.x / 2)];
            *light |= ARM(opposite(heading));
        } else {
            *light |= ARM(heading);
            if (beam->state == BEAM_MOVING && beam->length / 2 % CELLS_PER_ARROW == 1)
                *light |= ARROW(heading);
        }
    }
}

static void describe_board(Scene *scene) {
    const Board *board = scene->board;
    int free_cells = 0;
    for (int cell = 0; cell < board->height * board->width; cell++)
        free_cells += board->cells[cell] == '?';
    (void)snprintf(scene->headline, sizeof scene->headline, "Board %dx%d", board->height,
                   board->width);
    (void)snprintf(scene->detail, sizeof scene->detail, "%d free cell%s, %d hole%s", free_cells,
                   free_cells == 1 ? "" : "s", board->hole_count,
                   board->hole_count == 1 ? "" : "s");
}

static void describe_answer(Scene *scene, const em_verdict *verdict, const em_mission *mission) {
    char score[48] = "";
    if (mission) {
        const int64_t tenths =
            em_score_tenths(mission->points, mission->alpha, mission->beta, verdict->strength);
        (void)snprintf(score, sizeof score, ", score %" PRId64 ".%" PRId64 " of %d", tenths / 10,
                       tenths % 10, mission->points);
    }
    (void)snprintf(scene->headline, sizeof scene->headline, "%s %d%s",
                   scene->failed ? "Invalid: strength" : "Strength", verdict->strength, score);
    if (scene->failed)
        (void)snprintf(scene->detail, sizeof scene->detail, "%s at (%d, %d)", verdict->reason,
                       verdict->x, verdict->y);
    else
        (void)snprintf(scene->detail, sizeof scene->detail, "in at (%d, %d), %s (%d, %d)",
                       scene->entry.x, scene->entry.y,
                       scene->end.state == BEAM_OUT ? "out at" : "sent back at", scene->end.at.x,
                       scene->end.at.y);
}

bool scene_init(Scene *scene, const Board *board, const Answer *answer, const em_mission *mission) {
    *scene = (Scene){.board = board,
                     .cells = answer ? answer->cells : board->cells,
                     .light = calloc((size_t)board->height, (size_t)board->width)};
    if (!scene->light)
        return false;
    if (!answer) {
        describe_board(scene);
        return true;
    }
    em_verdict verdict;
    scene->failed = !answer_check(board, answer, &verdict);
    scene->fault = (Point){verdict.x, verdict.y};
    scene->entry = answer->entry;
    scene->lit = board_has_hole(board, answer->entry);
    if (scene->lit)
        shine(scene);
    describe_answer(scene, &verdict, mission);
    return true;
}

void scene_free(Scene *scene) {
    free(scene->light);
    scene->light = NULL;
}

bool scene_shows_fault(const Scene *scene) {
    const Point fault = scene->fault;
    return scene->failed && fault.x >= 0 && fault.x <= 2 * scene->board->width && fault.y >= 0 &&
           fault.y <= 2 * scene->board->height;
}
