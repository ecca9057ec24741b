/* The public view of the tracer. An em_beam holds no pointer, so each step is given the board. */
#include "board/trace.h"

static bool fits(const Board *board, const Answer *answer) {
    return !answer || (answer->height == board->height && answer->width == board->width);
}

static const char *cells_of(const Board *board, const Answer *answer) {
    return answer ? answer->cells : board->cells;
}

static em_beam published(Beam beam) {
    return (em_beam){beam.at.x, beam.at.y, (em_direction)beam.heading, beam.length,
                     (em_beam_state)beam.state};
}

/* The caller owns the fields, and may have brought them from another board. */
static bool can_step(const Board *board, const em_beam *beam) {
    const int right = 2 * board->width, bottom = 2 * board->height;
    if ((unsigned)beam->heading > EM_UP || beam->x < 0 || beam->x > right || beam->y < 0 ||
        beam->y > bottom || beam->length < 0 || beam->length > 2 * right * bottom)
        return false;
    const int x = beam->x + STEP_X[beam->heading], y = beam->y + STEP_Y[beam->heading];
    if (beam->length % 2 == 1)
        return beam->x % 2 == 1 && beam->y % 2 == 1;
    return x % 2 == 1 && y % 2 == 1 && x < right && y < bottom;
}

bool em_beam_start(const em_board *board, const em_answer *answer, int x, int y, em_beam *beam) {
    if (!fits(board, answer) || !board_has_hole(board, (Point){x, y}))
        return false;
    *beam = published(beam_start(board, cells_of(board, answer), (Point){x, y}));
    return true;
}

bool em_beam_step(const em_board *board, const em_answer *answer, em_beam *beam) {
    if (beam->state != EM_BEAM_MOVING || !fits(board, answer) || !can_step(board, beam))
        return false;
    Beam moving = {.board = board,
                   .cells = cells_of(board, answer),
                   .at = {beam->x, beam->y},
                   .heading = (Direction)beam->heading,
                   .length = beam->length,
                   .state = BEAM_MOVING};
    beam_step(&moving);
    *beam = published(moving);
    return true;
}

bool em_beam_trace(const em_board *board, const em_answer *answer, int x, int y, em_beam *beam) {
    if (!em_beam_start(board, answer, x, y, beam))
        return false;
    *beam = published(beam_trace(board, cells_of(board, answer), (Point){x, y}));
    return true;
}

int em_beam_strength(const em_beam *beam) {
    return beam_strength(&(Beam){.length = beam->length, .state = (BeamState)beam->state});
}
