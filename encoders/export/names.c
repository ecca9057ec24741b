#include "encoders/export/names.h"

#include "encoders/export/formula.h"
#include "encoders/export/program.h"

#include <stdlib.h>

static void name_clause(void *context, const int *literals, int count) {
    bool *const named = context;
    for (int i = 0; i < count; i++)
        named[abs(literals[i]) - 1] = true;
}

const bool *names_find(const Export *export, int count) {
    const ExportFormat format = export->request.format;
    const bool declares_all = !format_has_clauses(format);
    bool *const named = NEW(export->arena, bool, count);
    for (int v = 0; v < count; v++)
        named[v] = declares_all || (format != FORMAT_CNF && export_gain(export, v) != 0);
    if (!declares_all)
        formula_emit(export, name_clause, named);
    if (format == FORMAT_OPB) {
        const Rows *const rows = program_unconnected(export).rows;
        for (int i = 0; i < rows->terms.count; i++)
            named[rows->terms.at[i].variable] = true;
    }
    return named;
}
