#include "oracle.h"

#include <string.h>

/* A beam's tip, in the statement's coordinates. Each step is half a cell and adds 1 to `length`. */
typedef struct {
    int x, y, dx, dy, length;
} Tip;

typedef enum { GOES_ON, COMES_OUT, ABSORBED } Fate;

static bool is_hole(const OracleBoard *board, int x, int y) {
    for (int i = 0; i < board->hole_count; i++)
        if (board->holes[i].x == x && board->holes[i].y == y)
            return true;
    return false;
}

static void step(Tip *tip) {
    tip->x += tip->dx;
    tip->y += tip->dy;
    tip->length++;
}

/* The tip at the centre of the first cell behind a hole. */
static Tip shoot(const OracleBoard *board, OraclePoint hole) {
    Tip tip = {hole.x, hole.y, (hole.x == 0) - (hole.x == 2 * board->width),
               (hole.y == 0) - (hole.y == 2 * board->height), 0};
    step(&tip);
    return tip;
}

static char facing_mirror(const Tip *tip) {
    return tip->dx ? '|' : '-';
}

/* Moves the tip from the centre of `cell` to the next centre. After a flat mirror the beam goes
 * back the way it came, so half of its whole distance is the length so far. */
static Fate pass(const OracleBoard *board, Tip *tip, char cell) {
    if (cell == facing_mirror(tip))
        return COMES_OUT;
    if (cell == '/' || cell == '\\') {
        const int sign = cell == '/' ? -1 : 1;
        const int dx = tip->dx;
        tip->dx = sign * tip->dy;
        tip->dy = sign * dx;
    } else if (cell != '.') {
        return ABSORBED;
    }
    step(tip);
    if (tip->x == 0 || tip->y == 0 || tip->x == 2 * board->width || tip->y == 2 * board->height)
        return is_hole(board, tip->x, tip->y) ? COMES_OUT : ABSORBED;
    step(tip);
    return GOES_ON;
}

static bool completes(const OracleBoard *board, const OracleAnswer *answer) {
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++) {
            const char given = board->cells[row][column];
            const char placed = answer->cells[row][column];
            if (given == '?' ? !placed || !strchr("./\\|-", placed) : placed != given)
                return false;
        }
    return true;
}

int oracle_trace(const OracleBoard *board, const OracleAnswer *answer) {
    if (!completes(board, answer) || !is_hole(board, answer->entry.x, answer->entry.y))
        return 0;
    Tip tip = shoot(board, answer->entry);
    Fate fate = GOES_ON;
    while (fate == GOES_ON)
        fate = pass(board, &tip, answer->cells[tip.y / 2][tip.x / 2]);
    return fate == COMES_OUT ? tip.length : 0;
}

OraclePoint oracle_exit(const OracleBoard *board, const OracleAnswer *answer) {
    Tip tip = shoot(board, answer->entry);
    while (pass(board, &tip, answer->cells[tip.y / 2][tip.x / 2]) == GOES_ON)
        continue;
    return is_hole(board, tip.x, tip.y) ? (OraclePoint){tip.x, tip.y} : answer->entry;
}

typedef struct {
    const OracleBoard *board;
    OracleAnswer answer;
    bool undecided[ORACLE_MAX_SIDE][ORACLE_MAX_SIDE]; /* free, and not yet on the beam */
    OracleVisit visit;
    void *context;
} Search;

static void follow(Search *search, Tip tip);

/* The other flat mirror would absorb the beam, so it is no choice. */
static void try_each_choice(Search *search, Tip tip) {
    const int row = tip.y / 2, column = tip.x / 2;
    const char choices[] = {facing_mirror(&tip), '/', '\\', '.'}; /* the last one stays behind */
    search->undecided[row][column] = false;
    for (size_t i = 0; i < sizeof choices; i++) {
        search->answer.cells[row][column] = choices[i];
        follow(search, tip);
    }
    search->undecided[row][column] = true;
}

static void follow(Search *search, Tip tip) {
    Fate fate = GOES_ON;
    while (fate == GOES_ON && !search->undecided[tip.y / 2][tip.x / 2])
        fate = pass(search->board, &tip, search->answer.cells[tip.y / 2][tip.x / 2]);
    if (fate == GOES_ON)
        try_each_choice(search, tip);
    else if (fate == COMES_OUT)
        search->visit(&search->answer, tip.length, search->context);
}

void oracle_each_beam(const OracleBoard *board, OracleVisit visit, void *context) {
    Search search = {.board = board, .visit = visit, .context = context};
    memcpy(search.answer.cells, board->cells, sizeof board->cells);
    for (int row = 0; row < board->height; row++)
        for (int column = 0; column < board->width; column++)
            if (board->cells[row][column] == '?') {
                search.undecided[row][column] = true;
                search.answer.cells[row][column] = '.';
            }
    for (int i = 0; i < board->hole_count; i++) {
        search.answer.entry = board->holes[i];
        follow(&search, shoot(board, board->holes[i]));
    }
}

typedef struct {
    int strength;
    OracleAnswer *answer;
} Record;

static void keep_strongest(const OracleAnswer *answer, int strength, void *context) {
    Record *record = context;
    if (strength <= record->strength)
        return;
    record->strength = strength;
    if (record->answer)
        *record->answer = *answer;
}

int oracle_optimum(const OracleBoard *board, OracleAnswer *best) {
    Record record = {0, best};
    oracle_each_beam(board, keep_strongest, &record);
    return record.strength;
}
