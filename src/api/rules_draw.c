/* The public functions for pictures and the page. */
#include "render/html.h"
#include "render/scene.h"
#include "text/error.h"

static bool fits(const em_board *board, const em_answer *answer) {
    return !answer || (em_answer_height(answer) == em_board_height(board) &&
                       em_answer_width(answer) == em_board_width(board));
}

/* A scoring with no thresholds stands for none. */
static const em_scoring *scoring_given(const em_scoring *scoring) {
    return scoring && (scoring->alpha || scoring->beta) ? scoring : NULL;
}

static em_code check_subject(const em_board *board, const em_answer *first, const em_answer *second,
                             const em_scoring *scoring, em_error *error) {
    if (!fits(board, first) || !fits(board, second))
        return error_set(error, EM_ERROR_ARGUMENT, "an answer does not have the board's size");
    if (scoring_given(scoring) && em_scoring_tenths(scoring, 0) < 0)
        return error_set(error, EM_ERROR_ARGUMENT,
                         "a score needs points of at least 0, and 0 < alpha < beta");
    return EM_OK;
}

em_code em_draw(const em_board *board, const em_picture *picture, em_write_fn write, void *user,
                em_error *error) {
    if (!board || !picture || !write)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if ((unsigned)picture->style > EM_STYLE_SVG)
        return error_set(error, EM_ERROR_ARGUMENT, "there is no such style");
    if (check_subject(board, picture->answer, picture->other, picture->scoring, error) != EM_OK)
        return EM_ERROR_ARGUMENT;
    Scene scene;
    Text text = {0};
    if (!scene_init(&scene, board, picture->answer, scoring_given(picture->scoring)) ||
        ((picture->other || picture->other_name) &&
         !scene_compare(&scene, picture->answer, picture->other, picture->other_name)))
        text.failed = true;
    else if (picture->style == EM_STYLE_SVG)
        scene_write_svg(&scene, &text);
    else
        scene_write_text(&scene, picture->style == EM_STYLE_ASCII, picture->color, &text);
    scene_free(&scene);
    return picture_deliver(&text, write, user, error);
}

static bool is_solution(const em_board *board, const em_answer *best, int bound) {
    em_verdict verdict = {0};
    return (!best || em_check(board, best, &verdict)) && verdict.strength <= bound;
}

em_code em_draw_page(const em_board *board, const em_page *page, em_write_fn write, void *user,
                     em_error *error) {
    if (!board || !page || !write)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (check_subject(board, page->start, page->best, page->scoring, error) != EM_OK)
        return EM_ERROR_ARGUMENT;
    if (page->solved && !is_solution(board, page->best, page->bound))
        return error_set(error, EM_ERROR_ARGUMENT,
                         "the best answer is invalid, or is stronger than the bound");
    em_page checked = *page;
    checked.scoring = scoring_given(page->scoring);
    Text text = {0};
    html_write(board, &checked, &text);
    return picture_deliver(&text, write, user, error);
}
