/* The contest's missions and its score, and how a strength compares with the optimum. */
#include "text/error.h"

static const em_mission MISSIONS[] = {
    {3, 3, 5, 10, 18},     {4, 4, 7, 24, 29},     {5, 5, 7, 22, 31},     {5, 5, 7, 40, 46},
    {6, 6, 7, 42, 47},     {6, 6, 8, 27, 35},     {6, 10, 8, 98, 112},   {7, 15, 10, 135, 161},
    {7, 15, 10, 141, 173}, {8, 16, 10, 168, 213}, {8, 16, 10, 144, 184}, {9, 20, 11, 320, 396},
};

bool em_mission_get(int number, em_mission *mission) {
    if (number < 1 || number > (int)(sizeof MISSIONS / sizeof *MISSIONS))
        return false;
    if (mission)
        *mission = MISSIONS[number - 1];
    return true;
}

em_code em_mission_fit(int number, const em_board *board, em_error *error) {
    const int height = em_board_height(board), width = em_board_width(board);
    em_mission mission;
    if (!em_mission_get(number, &mission) || (height == mission.height && width == mission.width))
        return EM_OK;
    return error_set(error, EM_ERROR_ARGUMENT, "the board is %dx%d, but mission %d is %dx%d",
                     height, width, number, mission.height, mission.width);
}

/* tenths * part / whole, rounded down, for part < whole. Dividing first keeps it in 64 bits. */
static int64_t share(int64_t tenths, int64_t part, int64_t whole) {
    return (tenths / whole * part) + (tenths % whole * part / whole);
}

/* Fifths of a tenth are whole at alpha, so rounding them down first changes nothing. */
int64_t em_scoring_tenths(const em_scoring *scoring, int strength) {
    const int64_t tenths = scoring->tenths;
    const int alpha = scoring->alpha, beta = scoring->beta;
    if (tenths < 0 || tenths > INT64_MAX / 5 || strength < 0 || alpha <= 0 || beta <= alpha)
        return -1;
    if (strength < alpha)
        return share(3 * tenths, strength, alpha) / 5;
    if (strength < beta)
        return (3 * tenths + share(2 * tenths, strength - alpha, beta - alpha)) / 5;
    return tenths;
}

int64_t em_score_tenths(int points, int alpha, int beta, int strength) {
    return em_scoring_tenths(&(em_scoring){0, 10 * (int64_t)points, alpha, beta}, strength);
}

em_standing em_standing_of(int strength, int best, int bound) {
    if (strength > bound)
        return EM_STANDING_ABOVE_BOUND;
    if (strength == bound)
        return EM_STANDING_OPTIMAL;
    return strength < best ? EM_STANDING_SUBOPTIMAL : EM_STANDING_UNPROVED;
}

double em_gap(int strength, int bound) {
    return bound > strength && bound > 0 ? ((double)bound - strength) / bound : 0;
}
