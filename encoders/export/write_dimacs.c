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
    const ExportSize size = formula_emit(export, NULL, NULL);
    write_header(printer, export, 'c', "none");
    print(printer, "p cnf %d %" PRId64 "\n", size.variables, size.constraints);
    return formula_emit(export, print_clause, &(Dimacs){printer, ""});
}

ExportSize write_wcnf(Printer *printer, const Export *export) {
    const Model *const model = export->model;
    ExportSize size = formula_emit(export, NULL, NULL);
    int total = 0;
    for (int v = 0; v < model->variable_count; v++) {
        total += model->gain[v];
        size.constraints += model->gain[v] > 0;
    }
    char objective[64];
    (void)snprintf(objective, sizeof objective, "minimise the cost, which is %d - strength", total);
    write_header(printer, export, 'c', objective);
    Dimacs dimacs = {printer, "h "};
    if (!export->request.wcnf_2022) {
        print(printer, "p wcnf %d %" PRId64 " %d\n", size.variables, size.constraints, total + 1);
        (void)snprintf(dimacs.weight, sizeof dimacs.weight, "%d ", total + 1);
    }
    formula_emit(export, print_clause, &dimacs);
    for (int v = 0; v < model->variable_count; v++)
        if (model->gain[v] > 0)
            print(printer, "%d %d 0\n", model->gain[v], v + 1);
    return size;
}
