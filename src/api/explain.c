/* The public functions for a result's explanation. */
#include "base/numbers.h"
#include "explain/explanation.h"
#include "render/scene.h"
#include "search/result.h"
#include "text/error.h"

em_code em_explain(const em_board *board, const em_options *options, em_result **result,
                   em_error *error) {
    em_options own = options ? *options : options_default();
    (void)em_options_set_explain(&own, true);
    return em_solve(board, &own, result, error);
}

int em_result_total(const em_result *result) {
    return result->account ? result->account->total : -1;
}

static Explanation explanation_of(const em_result *result) {
    return (Explanation){result->account, result->answer, result->strength,
                         smaller(result->bound, result->account->bound),
                         result->verified && result->bound <= result->account->bound};
}

static bool read_step(const em_result *result, int index, AccountStep *step) {
    if (!result->account)
        return false;
    const Explanation explanation = explanation_of(result);
    return explanation_step(&explanation, index, step);
}

bool em_result_reason(const em_result *result, int index, em_reason *reason) {
    AccountStep step;
    if (!read_step(result, index, &step))
        return false;
    *reason = step.reason;
    return true;
}

bool em_result_evidence(const em_result *result, int index, em_evidence *evidence) {
    AccountStep step;
    if (!read_step(result, index, &step))
        return false;
    *evidence = step.evidence;
    return true;
}

em_code em_draw_explanation(const em_board *board, const em_result *result, em_style style,
                            em_write_fn write, void *user, em_error *error) {
    if (!board || !result || !write)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (!result->account || result->account->fingerprint != em_board_fingerprint(board))
        return error_set(error, EM_ERROR_ARGUMENT, "the result has no explanation of this board");
    const Explanation explanation = explanation_of(result);
    Text text = {0};
    if (style == EM_STYLE_SVG)
        explanation_write_svg(&explanation, board, &text);
    else
        explanation_write_text(&explanation, &text);
    return picture_deliver(&text, write, user, error);
}
