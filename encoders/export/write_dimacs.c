/* DIMACS CNF, and WCNF in both its forms. */
#include "encoders/export/formula.h"
#include "encoders/export/writers.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct {
    Printer *printer;
    char weight[16]; /* what goes before a hard clause */
} Dimacs;

static void print_clause(void *context, const int *literals, int count) {
    const Dimacs *const dimacs = context;
    print_text(dimacs->printer, dimacs->weight);
    for (int i = 0; i < count; i++) {
        print_number(dimacs->printer, literals[i]);
        print_text(dimacs->printer, " ");
    }
    print_text(dimacs->printer, "0\n");
}

ExportSize write_cnf(Printer *printer, const Export *export) {
    const ExportSize size = formula_emit(export, NULL, NULL).size;
    write_header(printer, export, 'c', "none");
    print(printer, "p cnf %d %" PRId64 "\n", size.variables, size.constraints);
    return formula_emit(export, print_clause, &(Dimacs){printer, ""}).size;
}

ExportSize write_wcnf(Printer *printer, const Export *export) {
    const Formula formula = formula_emit(export, NULL, NULL);
    const ExportSize size = {formula.size.variables,
                             formula.size.constraints + formula.softs.count};
    int total = 0;
    for (int i = 0; i < formula.softs.count; i++)
        total += formula.softs.at[i].coefficient;
    char objective[64];
    (void)snprintf(objective, sizeof objective, "minimise the cost, which is %d - strength", total);
    write_header(printer, export, 'c', objective);
    Dimacs dimacs = {printer, "h "};
    if (!export->request.wcnf_2022) {
        print(printer, "p wcnf %d %" PRId64 " %d\n", size.variables, size.constraints, total + 1);
        (void)snprintf(dimacs.weight, sizeof dimacs.weight, "%d ", total + 1);
    }
    formula_emit(export, print_clause, &dimacs);
    for (int i = 0; i < formula.softs.count; i++)
        print(printer, "%d %d 0\n", formula.softs.at[i].coefficient, formula.softs.at[i].variable);
    return size;
}
