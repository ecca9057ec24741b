/* OPB, in the strict form that every reader takes: only >= and =, and no negated variable. */
#include "encoders/export/formula.h"
#include "encoders/export/names.h"
#include "encoders/export/program.h"
#include "encoders/export/writers.h"

#include <inttypes.h>
#include <stdlib.h>

static void print_term(Printer *printer, int coefficient, int variable) {
    print_text(printer, coefficient < 0 ? "" : "+");
    print_number(printer, coefficient);
    print_text(printer, " x");
    print_number(printer, variable + 1);
    print_text(printer, " ");
}

static void print_limit(Printer *printer, const char *relation, int limit) {
    print_text(printer, relation);
    print_number(printer, limit);
    print_text(printer, " ;\n");
}

static void print_clause(void *printer, const int *literals, int count) {
    int limit = 1;
    for (int i = 0; i < count; i++) {
        print_term(printer, literals[i] < 0 ? -1 : 1, abs(literals[i]) - 1);
        limit -= literals[i] < 0;
    }
    print_limit(printer, ">= ", limit);
}

static void print_row(Printer *printer, const Rows *rows, const Row *row) {
    const int sign = row->sense == EXACTLY ? 1 : -1;
    const Term *const terms = row_terms(rows, row);
    for (int i = 0; i < row->count; i++)
        print_term(printer, sign * terms[i].coefficient, terms[i].variable);
    print_limit(printer, row->sense == EXACTLY ? "= " : ">= ", sign * row->limit);
}

static void print_objective(Printer *printer, const Export *export) {
    print_text(printer, "min: ");
    for (int v = 0; v < export->zero; v++)
        if (export_gain(export, v))
            print_term(printer, -export_gain(export, v), v);
    print_term(printer, 1, export->zero); /* so that it is never empty */
    print_text(printer, ";\n");
}

static void raise_to(int64_t *largest, int64_t sum) {
    *largest = sum > *largest ? sum : *largest;
}

static void measure_clause(void *largest, const int *literals, int count) {
    int limit = 1;
    for (int i = 0; i < count; i++)
        limit -= literals[i] < 0;
    raise_to(largest, count + abs(limit));
}

/* Prints the two fields that the 2024 format adds. One is the number of equations. The other is the
 * number of bits needed for the largest sum of absolute values in any one constraint or in the
 * objective. */
static void print_2024_fields(Printer *printer, const Export *export, const Rows *rows) {
    int64_t largest = 1;
    int equations = 0, bits = 0;
    for (int v = 0; v < export->zero; v++)
        largest += export_gain(export, v);
    for (int r = 0; r < rows->rows.count; r++) {
        const Row *const row = &rows->rows.at[r];
        int64_t sum = abs(row->limit);
        for (int i = 0; i < row->count; i++)
            sum += abs(row_terms(rows, row)[i].coefficient);
        raise_to(&largest, sum);
        equations += row->sense == EXACTLY;
    }
    formula_emit(export, measure_clause, &largest);
    while (largest >> bits)
        bits++;
    print(printer, " #equal= %d intsize= %d", equations, bits);
}

/* The 2024 format wants every variable to occur, so each of those that the numbering skips gets a
 * constraint that always holds. */
static void print_unnamed(Printer *printer, const bool *named, int count) {
    for (int v = 0; v < count; v++)
        if (!named[v]) {
            print_term(printer, 1, v);
            print_limit(printer, ">= ", 0);
        }
}

ExportSize write_opb(Printer *printer, const Export *export) {
    const Rows *const rows = program_unconnected(export).rows;
    ExportSize size = formula_emit(export, NULL, NULL).size;
    size.constraints += rows->rows.count;
    const bool *const named = export->request.opb_2024 ? names_find(export, size.variables) : NULL;
    for (int v = 0; named && v < size.variables; v++)
        size.constraints += !named[v];
    print(printer, "* #variable= %d #constraint= %" PRId64, size.variables, size.constraints);
    if (export->request.opb_2024)
        print_2024_fields(printer, export, rows);
    print_text(printer, "\n");
    write_header(printer, export, '*', "minimise minus the strength");
    print_objective(printer, export);
    for (int r = 0; r < rows->rows.count; r++)
        print_row(printer, rows, &rows->rows.at[r]);
    formula_emit(export, print_clause, printer);
    if (named)
        print_unnamed(printer, named, size.variables);
    return size;
}
