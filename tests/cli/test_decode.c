/* The dialects of solver output, and what is refused. */
#include "base/random.h"
#include "encoders/decode/decode.h"
#include "support/solving.h"
#include "support/unit.h"

#include <stdlib.h>
#include <string.h>

/* Its wires are 1 inner, 2 entry, 3 exit, 4 and 5 the stops; 6 is always 0. LP adds three flows.
 * In version 1, WCNF and OPB add two ranks and two parents. The best beam
 * is 1, 2 and 5. */
static const OracleBoard PAIR = {1, 2, {"??"}, 1, {{0, 1}}};

#define REPORT(status, rest)                                                                       \
    "Problem:    \nRows:       20\nColumns:    9 (6 integer, 6 binary)\nStatus:     " status       \
    "\n\n   No. Column name       Activity     Lower bound   Upper bound\n------ ----\n"           \
    "     1 x1           *              1             0             1 \n     2 x2 * 1 0 1\n"       \
    "3 x3 * 0\n4 x4 * 0\n5 x5 * 1\n6 x6 * 0\n7 x7 1 0\n8 x8 0 0\n9 x9 2 0\n\n" rest
#define RAW(status, rest)                                                                          \
    "c Problem:\nc\ns mip 20 9 " status " 3\ni 1 0\nj 1 1\nj 2 1\nj 3 0\nj 4 0\nj 5 1\nj 6 0\n"    \
    "j 7 1\nj 8 0\n" rest

enum { UNSATISFIABLE = -DECODED_UNSATISFIABLE, UNKNOWN = -DECODED_UNKNOWN };

static const struct {
    ExportFormat format;
    int result; /* a strength, or one of the two above */
    const char *text;
} READ[] = {
    {FORMAT_CNF, 3, "c banner\ns SATISFIABLE\nv 1 2 -3\nc between\nv -4 5 -6 0\nc end\n"},
    {FORMAT_CNF, 3, "\xEF\xBB\xBFs SATISFIABLE\r\n\r\nv\t5 2 1\r\nv 0"},
    {FORMAT_CNF, 1, "SAT\n-1 2 -3 4 -5 0\n"},
    {FORMAT_WCNF, 3, "o 1\ns OPTIMUM FOUND\nv 1100100101\n"},
    {FORMAT_WCNF, 3, "v 110010\n"},
    {FORMAT_WCNF, 3, "v 010100\no 1\nv 110010\n"},
    {FORMAT_WCNF, 3, "v 11001\nv 00101\n"},
    {FORMAT_WCNF, 3, "v 0101000000\no 3\nv 1100100101\no 1\ns UNKNOWN\n"},
    {FORMAT_WCNF, 3, "v 1 2 -3 -4 5 -6 -7 8 9 -10\n"},
    {FORMAT_WCNF, 3, "v 2 4 0\nv 1 2 5 0\n"},
    {FORMAT_OPB, 3, "s OPTIMUM FOUND\nv x1 x2 -x3 ~x4 x5\nv -x6 -x7 x8 x9 -x10\n"},
    {FORMAT_LP, 3, RAW("o", "j 9 2\ne o f\n")},
    {FORMAT_MPS, 3, REPORT("INTEGER NON-OPTIMAL", "End of output\n")},
    {FORMAT_LP, 3, "x5 1\nx2 0.9999999\nx3 -1e-9\nx1 1.0\nx9 2.5"},
    {FORMAT_OPB, 1, "# Objective value = 1\nx2 1\n# a remark\nx4 1\n"},
    {FORMAT_LP, 1, "=obj= 1\nx2 1\nx4 1\n"},
    {FORMAT_LP, 1,
     "solution status: time limit reached\nobjective value:   1\nx2   1 \t(obj:1)\nx4 1 (obj:0)\n"},
    {FORMAT_MPS, 1, "Optimal - objective value -1.0\n      1 x2   1   -1\n      3 x4   1   0\n"},
    {FORMAT_LP, 1,
     "Model status\nOptimal\n\n# Primal solution values\nFeasible\nObjective 1\n# Columns 9\n"
     "x1 0\nx2 1\nx3 0\nx4 1\nx5 0\nx6 0\nx7 0\nx8 0\nx9 1\n# Rows 20\nr1 0\n"},
    {FORMAT_CNF, 3, "s SATISFIABLE\nv 1 2 -3 -4 5 -6 -7 8 9 -10 \n"},
    {FORMAT_LP, 1, "Model status\nUnknown\nFeasible\n# Columns -2\nx2 1 1\nx4 1 3\n"},
    {FORMAT_LP, UNKNOWN,
     "Model status\nTime limit reached\n# Primal solution values\nInfeasible\nx1 0.5\n"},
    {FORMAT_CNF, UNSATISFIABLE, "c banner\ns UNSATISFIABLE\n"},
    {FORMAT_CNF, UNSATISFIABLE, "UNSAT\n"},
    {FORMAT_LP, UNSATISFIABLE, RAW("n", "j 9 2\ne o f\n")},
    {FORMAT_LP, UNSATISFIABLE, REPORT("INTEGER EMPTY", "End of output\n")},
    {FORMAT_LP, UNSATISFIABLE, "solution status: infeasible\nno solution available\n"},
    {FORMAT_LP, UNSATISFIABLE, "Infeasible - objective value 2.5\n 0 x1 0.5 2\n"},
    {FORMAT_LP, UNSATISFIABLE, "Model status\nInfeasible\n\n# Primal solution values\nNone\n"},
    {FORMAT_OPB, UNKNOWN, "s UNKNOWN\n"},
    {FORMAT_CNF, UNKNOWN, "c banner\nc UNKNOWN\n"},
    {FORMAT_LP, UNKNOWN, RAW("u", "j 9 2\ne o f\n")},
    {FORMAT_LP, UNKNOWN, "Stopped on time (no integer solution - continuous used)\n 0 x1 0.5 2\n"},
    {FORMAT_LP, UNKNOWN,
     "Model status\nTime limit reached\n\n# Primal solution values\nNone\n\n"
     "# Dual solution values\nNone\n\n# Basis\nHiGHS_basis_file v2\nNone\n"},
};

static const struct {
    ExportFormat format;
    int line;
    const char *text, *cause;
} REFUSED[] = {
    {FORMAT_CNF, 1, "", "no values and no verdict"},
    {FORMAT_CNF, 2, "c banner\n", "no values and no verdict"},
    {FORMAT_CNF, 2, "s SATISFIABLE\n", "without its values"},
    {FORMAT_CNF, 1, "s SATISF", "expected SATISFIABLE"},
    {FORMAT_CNF, 2, "s SATISFIABLE\nv 1 2 -3 -4 5", "truncated"},
    {FORMAT_CNF, 4, "s SATISFIABLE\nv 1 2 -3\nv -4 5\n", "truncated"},
    {FORMAT_CNF, 1, "v 1 2 5 0 3\n", "the end of the line"},
    {FORMAT_CNF, 1, "v 1 2 - 5 0\n", "a variable's number"},
    {FORMAT_CNF, 1, "v 1 2 5 -5 0\n", "given twice"},
    {FORMAT_CNF, 1, "v 1 2 5 999 0\n", "no variable 999"},
    {FORMAT_CNF, 1, "v 1 2 5 99999999999999999999999 0\n", "must be from 1 to"},
    {FORMAT_CNF, 2, "v 1 2 5 0\nSegmentation fault\n", "begins with c, o, s or v"},
    {FORMAT_CNF, 2, "s UNSATISFIABLE\nv 1 2 5 0\n", "reports none"},
    {FORMAT_CNF, 2, "s SATISFIABLE\nv 1 2 0\n", "not a beam"},
    {FORMAT_CNF, 1, "v 2 3 0\n", "not a beam"},
    {FORMAT_WCNF, 2, "v 11001\n", "only 5 of the 6"},
    {FORMAT_WCNF, 2, "v 11001\nv 00201\n", "expected 0 or 1"},
    {FORMAT_OPB, 1, "v x1 x2 -x3 -x4 x5", "truncated"},
    {FORMAT_LP, 13, RAW("o", ""), "truncated"},
    {FORMAT_LP, 13, RAW("o", "e o f\n"), "only 8 of the 9"},
    {FORMAT_LP, 1, "s mip 20 8 n 0\ne o f\n", "the solver had 8 variables"},
    {FORMAT_LP, 18, REPORT("INTEGER OPTIMAL", ""), "truncated"},
    {FORMAT_LP, 4, REPORT("OPTIMAL", "End of output\n"), "--nomip"},
    {FORMAT_LP, 2, "x2 1\nx4 0.5\n", "must be 0 or 1"},
    {FORMAT_LP, 2, "x2 1\nx4 nan\n", "expected a number"},
    {FORMAT_LP, 2, "x2 1\nx4\n", "expected a number"},
    {FORMAT_LP, 2, "x2 1\ny4 1\n", "such as x1"},
    {FORMAT_LP, 1, "x1 1\nx2 1\n", "not a beam"},
    {FORMAT_LP, 4, "# Columns 9\nx2 1\nx4 1\n", "truncated"},
    {FORMAT_LP, 4, "# Columns -3\nx2 1 1\nx4 1 3\n", "truncated"},
    {FORMAT_LP, 2, "solution status: optimal\nno solution available\n", "without its values"},
};

/* Returns the strength by the oracle's tracer, UNSATISFIABLE, UNKNOWN, or 0 for a refusal. The
 * copy has no terminator, so that a sanitizer sees any read past the end. */
static int decoded(const OracleBoard *oracle, ExportRequest request, const char *text, size_t size,
                   em_error *error) {
    em_board *board = to_board(oracle);
    char *copy = malloc(size + !size);
    assert_non_null(copy);
    memcpy(copy, text, size);
    Decoded found;
    const em_code code = decode_solution(board, &request, copy, size, &found, error);
    assert_true(code == EM_OK || (code == EM_ERROR_INPUT && error->line > 0));
    if (found.answer) {
        OracleAnswer answer = {.entry = {found.answer->entry.x, found.answer->entry.y}};
        for (int row = 0; row < oracle->height; row++)
            memcpy(answer.cells[row], found.answer->cells + row * oracle->width, oracle->width);
        assert_true(found.strength > 0);
        assert_int_equal(oracle_trace(oracle, &answer), found.strength);
    }
    answer_free(found.answer);
    em_board_free(board);
    free(copy);
    return found.strength - (int)found.kind;
}

static void expect_refusal(const OracleBoard *board, ExportRequest request, const char *text,
                           int line, const char *cause) {
    em_error error = {0};
    const int result = decoded(board, request, text, strlen(text), &error);
    if (result != 0 || error.line != line || !strstr(error.message, cause))
        fail_msg("%s\ngave %d, line %d: %s", text, result, error.line, error.message);
}

TEST(each_dialect_is_read) {
    for (size_t i = 0; i < sizeof READ / sizeof *READ; i++) {
        em_error error = {0};
        const int result = decoded(&PAIR, (ExportRequest){.format = READ[i].format}, READ[i].text,
                                   strlen(READ[i].text), &error);
        if (result != READ[i].result)
            fail_msg("%s\ngave %d, line %d: %s", READ[i].text, result, error.line, error.message);
    }
}

TEST(each_fault_is_refused_with_its_line) {
    for (size_t i = 0; i < sizeof REFUSED / sizeof *REFUSED; i++)
        expect_refusal(&PAIR, (ExportRequest){.format = REFUSED[i].format}, REFUSED[i].text,
                       REFUSED[i].line, REFUSED[i].cause);
    expect_refusal(&PAIR, (ExportRequest){.target = 2}, "v 2 4 0\n", 1, "below the target of 2");
}

TEST(a_stray_loop_is_refused) {
    /* The entry 2 and the stop 8 are the first cell's; 4 to 7 ring the four others. */
    const OracleBoard ring = {2, 3, {"???", "@??"}, 1, {{0, 1}}};
    expect_refusal(&ring, (ExportRequest){0}, "v 2 8 4 5 6 7 0\n", 1, "a loop");
}

/* `decoded` holds whatever is accepted to the oracle's tracer. */
TEST(damaged_outputs_never_give_a_false_beam) {
    static const char BYTES[] = "0123456789 \n\r\t-~xvsoce.#*\xFF";
    Random random = {7};
    for (size_t i = 0; i < sizeof READ / sizeof *READ; i++) {
        const ExportRequest request = {.format = READ[i].format};
        const size_t size = strlen(READ[i].text);
        em_error error;
        for (size_t cut = 0; cut < size; cut++)
            decoded(&PAIR, request, READ[i].text, cut, &error);
        for (int trial = 0; trial < 300; trial++) {
            char text[512];
            memcpy(text, READ[i].text, size);
            for (int changes = 1 + trial % 3; changes > 0; changes--) {
                const int place = random_below(&random, (int)size);
                text[place] = BYTES[random_below(&random, sizeof BYTES)];
            }
            decoded(&PAIR, request, text, size, &error);
        }
    }
}
