#include "reading.h"

#include "files.h"
#include "solvers/sat/engine.h"
#include "unit.h"

#include <glpk.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Says that the weights of the true literals add up to at least `least`. The weights are positive,
 * and a term's `variable` is its literal. */
typedef struct {
    VECTOR(Term) terms;
    int least;
} Inequality;

struct ReadExport {
    Arena *arena;
    glp_prob *program; /* for LP and MPS; the rest is for the other formats */
    SatEngine *engine;
    VECTOR(Inequality) inequalities; /* those that are not clauses */
    VECTOR(Term) costs;              /* the objective adds each weight whose literal is true */
    int top;                         /* the weight of a hard clause in WCNF */
};

static void release(void *memory) {
    const ReadExport *const read = memory;
    sat_engine_free(read->engine);
    if (read->program)
        glp_delete_prob(read->program);
}

/* ---- CNF, WCNF and OPB ---- */

static int take_number(char **at) {
    *at += strspn(*at, " x");
    return (int)strtol(*at, at, 10);
}

static void read_dimacs_line(ReadExport *read, char *line, bool weighted) {
    if (*line == 'p') {
        line = strrchr(line, ' ');
        read->top = take_number(&line);
        return;
    }
    const int weight = weighted ? take_number(&line) : read->top;
    Ints clause = {0};
    for (int literal; (literal = take_number(&line)) != 0;)
        PUSH(read->arena, clause, literal);
    if (weight == read->top)
        sat_engine_add(read->engine, clause.at, clause.count);
    else if (clause.count == 1)
        PUSH(read->arena, read->costs, (Term){-clause.at[0], weight});
    else
        fail_msg("a soft clause has %d literals", clause.count);
    arena_free(clause.at);
}

static bool is_true(const ReadExport *read, int literal) {
    return sat_engine_value(read->engine, abs(literal)) == (literal > 0);
}

/* Adds the clause that one of the literals is true. With `only_false`, it leaves out those that are
 * true in the last solution. */
static void add_any(ReadExport *read, const Inequality *inequality, bool only_false) {
    Ints clause = {0};
    for (int i = 0; i < inequality->terms.count; i++)
        if (!only_false || !is_true(read, inequality->terms.at[i].variable))
            PUSH(read->arena, clause, inequality->terms.at[i].variable);
    sat_engine_add(read->engine, clause.at, clause.count);
    arena_free(clause.at);
}

/* Reads an OPB constraint as ">=", after multiplying both its sides by the sign. */
static void read_inequality(ReadExport *read, char *line, int sign) {
    Inequality inequality = {0};
    while (*line == '+' || *line == '-') {
        const int weight = sign * take_number(&line), variable = take_number(&line);
        PUSH(read->arena, inequality.terms, (Term){weight > 0 ? variable : -variable, abs(weight)});
        inequality.least += weight < 0 ? -weight : 0;
        line++;
    }
    line = strchr(line, '=') + 1;
    inequality.least += sign * take_number(&line);
    if (inequality.least == 1)
        add_any(read, &inequality, false);
    else
        PUSH(read->arena, read->inequalities, inequality);
}

static void read_opb_line(ReadExport *read, char *line) {
    if (*line != 'm') {
        read_inequality(read, line, 1);
        if (!strchr(line, '>'))
            read_inequality(read, line, -1);
        return;
    }
    for (line += strlen("min: "); *line != ';'; line++) {
        const int weight = take_number(&line);
        PUSH(read->arena, read->costs, (Term){take_number(&line), weight});
    }
}

static int weight_of_true(const ReadExport *read, const Term *terms, int count) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += is_true(read, terms[i].variable) * terms[i].coefficient;
    return sum;
}

/* An inequality that the solver's solution breaks needs one of its false literals to be true. */
static bool clauses_allow(ReadExport *read, const Ints *literals) {
    while (sat_engine_solve(read->engine, literals->at, literals->count, -1) == SAT_SATISFIED) {
        bool holds = true;
        for (int i = 0; i < read->inequalities.count; i++) {
            const Inequality *const row = &read->inequalities.at[i];
            if (weight_of_true(read, row->terms.at, row->terms.count) < row->least) {
                add_any(read, row, true);
                holds = false;
            }
        }
        if (holds)
            return true;
    }
    return false;
}

/* ---- LP and MPS ---- */

/* Adds the row that the number of true literals is from `least` to `most`. Returns its number. */
static int add_count(const ReadExport *read, const Ints *literals, int least, int most) {
    int *const columns = NEW(read->arena, int, literals->count + 1), negative = 0;
    double *const signs = NEW(read->arena, double, literals->count + 1);
    for (int i = 0; i < literals->count; i++) {
        columns[i + 1] = abs(literals->at[i]);
        signs[i + 1] = literals->at[i] > 0 ? 1 : -1;
        negative += literals->at[i] < 0;
    }
    const int row = glp_add_rows(read->program, 1);
    glp_set_mat_row(read->program, row, literals->count, columns, signs);
    glp_set_row_bnds(read->program, row, least == most ? GLP_FX : GLP_DB, least - negative,
                     most - negative);
    return row;
}

static bool program_allows(const ReadExport *read, const Ints *literals) {
    const int row = add_count(read, literals, literals->count, literals->count);
    glp_iocp options;
    glp_init_iocp(&options);
    options.presolve = GLP_ON;
    const int code = glp_intopt(read->program, &options);
    assert_true(code == 0 || code == GLP_ENOPFS);
    const bool allowed = code == 0 && glp_mip_status(read->program) == GLP_OPT;
    glp_set_row_bnds(read->program, row, GLP_FR, 0, 0);
    return allowed;
}

/* ---- Every format ---- */

ReadExport *read_export(Arena *arena, const char *text, ExportFormat format) {
    ReadExport *const read = arena_own(arena, sizeof *read, release);
    read->arena = arena;
    if (format == FORMAT_LP || format == FORMAT_MPS) {
        (void)remove("problem"); /* replacing a file would wait for the disk */
        file_write("problem", text);
        glp_term_out(GLP_OFF);
        read->program = glp_create_prob();
        assert_int_equal(format == FORMAT_LP
                             ? glp_read_lp(read->program, NULL, "problem")
                             : glp_read_mps(read->program, GLP_MPS_FILE, NULL, "problem"),
                         0);
        return read;
    }
    read->engine = sat_engine_new(0, NULL, NULL);
    char *const copy = memcpy(NEW(arena, char, strlen(text) + 1), text, strlen(text) + 1), *rest;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        if (format == FORMAT_OPB && *line != '*')
            read_opb_line(read, line);
        else if (format != FORMAT_OPB && *line != 'c')
            read_dimacs_line(read, line, format == FORMAT_WCNF);
    return read;
}

bool export_allows(ReadExport *read, const Ints *literals) {
    return read->program ? program_allows(read, literals) : clauses_allow(read, literals);
}

int export_objective(const ReadExport *read) {
    return read->program ? (int)lround(glp_mip_obj_val(read->program))
                         : weight_of_true(read, read->costs.at, read->costs.count);
}

void export_forbid(ReadExport *read, const Ints *literals) {
    if (read->program) {
        add_count(read, literals, 0, literals->count - 1);
        return;
    }
    int *const clause = NEW(read->arena, int, literals->count);
    for (int i = 0; i < literals->count; i++)
        clause[i] = -literals->at[i];
    sat_engine_add(read->engine, clause, literals->count);
}
