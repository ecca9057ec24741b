/* No row that the checker accepts cuts off a beam. The rows here are random, and so include many
 * that the solver would never write. The beams are the oracle's. */
#include "base/random.h"
#include "board/trace.h"
#include "certificate/checker/checker.h"
#include "support/solving.h"
#include "support/unit.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { BOARDS = 400, ROWS = 60, MOST_WIRES = PORTS * 36 };

typedef struct {
    Checker checker;
    em_error error;
    Random random;
    char line[2048];
    int junctions[36], junction_count;
    size_t first_order; /* the order rows come last */
    long checked, tight;
} Trial;

static void say(Trial *trial, const char *format, ...) {
    const size_t length = strlen(trial->line);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(trial->line + length, sizeof trial->line - length, format, arguments);
    va_end(arguments);
}

static int draw(Trial *trial, int below) {
    return random_below(&trial->random, below);
}

static int draw_junction(Trial *trial) {
    return trial->junctions[draw(trial, trial->junction_count)];
}

static void say_set(Trial *trial) {
    const int share = 1 + draw(trial, 4);
    say(trial, " {");
    for (int i = 0; i < trial->junction_count; i++)
        if (draw(trial, 5) < share)
            say(trial, " %d", trial->junctions[i]);
    say(trial, " }");
}

static void say_row(Trial *trial) {
    const int kind = draw(trial, 4);
    trial->line[0] = '\0';
    if (kind < 2) {
        say(trial, "%s %d", kind ? "connected" : "junction", draw_junction(trial));
        for (int i = 0; i < 5; i++)
            say(trial, " %d", draw(trial, 4) - 1);
    } else {
        say(trial, "parity %d %d", draw(trial, 2), draw(trial, 2));
    }
    if (kind > 0)
        say_set(trial);
    if (kind == 3)
        say(trial, " %d %d", draw_junction(trial), draw(trial, 4));
}

/* A row that is refused is simply not there. */
static void offer_row(Checker *checker, const char *line) {
    checker->at = line;
    checker->end = line + strlen(line);
    if (!setjmp(checker->escape))
        take_row(checker);
}

static void offer_order_rows(Trial *trial) {
    trial->first_order = trial->checker.rows.count;
    for (int i = 0; i < PORTS * trial->junction_count; i++) {
        trial->line[0] = '\0';
        say(trial, "order %d %d", trial->junctions[i / PORTS], i % PORTS);
        offer_row(&trial->checker, trial->line);
    }
}

/* Whether it leaves by an earlier hole than it enters by, so that its reverse stands for it. */
static bool runs_backwards(const Checker *checker, const bool *used) {
    for (int cell = 0; cell < checker->board->height * checker->board->width; cell++)
        for (int side = 0; side < 4; side++) {
            const int in = checker->port[cell][side], out = checker->port[cell][PORT_EXIT + side];
            if (out != NO_WIRE && (used[in] || used[out]))
                return used[out];
        }
    return false;
}

/* Marks the wire by which the beam comes to each `?`, and the one by which it finishes. */
static void find_wires(const Checker *checker, const OracleAnswer *answer, bool *used) {
    const Board *board = checker->board;
    char cells[36];
    for (int cell = 0; cell < board->height * board->width; cell++)
        cells[cell] = answer->cells[cell / board->width][cell % board->width];
    Beam beam = beam_start(board, cells, (Point){answer->entry.x, answer->entry.y});
    int last = NO_WIRE;
    for (Direction came = beam.heading; beam_step(&beam); came = beam.heading) {
        const int cell = beam.at.y / 2 * board->width + beam.at.x / 2;
        if (beam.length % 2 == 0 || board->cells[cell] != '?')
            continue;
        const int *port = checker->port[cell];
        used[port[opposite(came)]] = true;
        last = port[beam.state == BEAM_RETURNED                 ? PORT_STOP
                    : port[PORT_EXIT + beam.heading] != NO_WIRE ? PORT_EXIT + beam.heading
                                                                : beam.heading];
    }
    if (last != NO_WIRE)
        used[last] = true;
}

static void check_beam(const OracleAnswer *answer, int strength, void *context) {
    Trial *trial = context;
    const Checker *checker = &trial->checker;
    bool used[MOST_WIRES] = {false};
    find_wires(checker, answer, used);
    int length = 0, roles[3] = {0};
    for (int wire = 0; wire < checker->wire_count; wire++) {
        length += used[wire] * checker->wires[wire].length;
        roles[checker->wires[wire].role] += used[wire];
    }
    if (length == 0)
        return; /* it meets no `?` */
    assert_true(length == strength && roles[FIRST] == 1 && roles[LAST] == 1);
    const size_t rows = runs_backwards(checker, used) ? trial->first_order : checker->rows.count;
    for (size_t i = 0; i < rows; i++) {
        const ProofRow row = ((const ProofRow *)checker->rows.items)[i];
        const ProofTerm *terms = checker->terms.items;
        int value = 0;
        for (size_t k = row.first; k < row.after; k++)
            value += terms[k].coefficient * used[terms[k].wire];
        assert_true(value <= row.limit);
        trial->checked++;
        trial->tight += value == row.limit;
    }
}

TEST(every_accepted_row_holds_for_every_beam) {
    static Trial trial;
    for (int seed = 0; seed < BOARDS; seed++) {
        const OracleBoard board = oracle_small_board(seed);
        em_board *parsed = to_board(&board);
        trial.checker = (Checker){.board = parsed, .error = &trial.error};
        trial.junction_count = 0;
        for (int cell = 0; cell < board.height * board.width; cell++)
            if (parsed->cells[cell] == '?')
                trial.junctions[trial.junction_count++] = cell;
        wires_trace(&trial.checker);
        for (int i = 0; i < ROWS && trial.junction_count > 0; i++) {
            say_row(&trial);
            offer_row(&trial.checker, trial.line);
        }
        offer_order_rows(&trial);
        oracle_each_beam(&board, check_beam, &trial);
        checker_free(&trial.checker);
        em_board_free(parsed);
    }
    assert_true(trial.tight > 10000 && trial.checked > trial.tight);
}
