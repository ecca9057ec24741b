#include "encoders/export/export.h"

#include "encoders/export/formula.h"
#include "encoders/export/program.h"
#include "encoders/export/writers.h"
#include "encoders/flow/flow.h"
#include "encoders/trail/trail.h"

/* A board with more rows and more columns than this is wide. Up to this width, vertex
 * elimination takes at most about four times the room of ranks. */
enum { MOST_ACROSS = 20 };

Export export_encode(Arena *arena, const Board *board, const ExportRequest *request) {
    const bool trail = request->encoding == EM_ENCODING_TRAIL;
    const Graph *const graph = trail ? graph_contract(arena, board, true) : NULL;
    Model *const model = trail ? trail_encode(arena, graph) : flow_encode(arena, board);
    const bool is_wide = request->as_wide || smaller(board->height, board->width) > MOST_ACROSS;
    if (!trail && !is_wide && format_has_clauses(request->format))
        flow_add_shape(model, graph_of_sides(arena, board));
    return (Export){arena, board, *request, graph, model, model->variable_count, is_wide};
}

int export_variable_count(const Export *export) {
    if (!format_has_clauses(export->request.format))
        return program_variable_count(export);
    return formula_emit(export, NULL, NULL).size.variables;
}

typedef struct {
    const Board *board;
    const ExportRequest *request;
    ExportSink sink;
    void *context;
    ExportSize *size;
} ExportJob;

static void run_job(Arena *arena, void *context) {
    static ExportSize (*const WRITERS[])(Printer *, const Export *) = {[FORMAT_CNF] = write_cnf,
                                                                       [FORMAT_WCNF] = write_wcnf,
                                                                       [FORMAT_OPB] = write_opb,
                                                                       [FORMAT_LP] = write_lp,
                                                                       [FORMAT_MPS] = write_mps};
    const ExportJob *const job = context;
    const Export export = export_encode(arena, job->board, job->request);
    Printer *const printer = printer_new(arena, job->sink, job->context);
    *job->size = WRITERS[job->request->format](printer, &export);
    printer_flush(printer);
}

const char *export_write(const Board *board, const ExportRequest *request, ExportSink sink,
                         void *context, ExportSize *size) {
    return arena_run(run_job, &(ExportJob){board, request, sink, context, size});
}
