#include "cli/commands.h"
#include "cli/exchange.h"
#include "cli/input.h"
#include "cli/report.h"

#include <errno.h>
#include <inttypes.h>

typedef struct {
    em_board *board;
    ExportRequest request;
    ExportSize size;
    int file;
    int cause; /* the errno of a failed write */
} Exporting;

static bool take_piece(void *context, const char *bytes, size_t size) {
    Exporting *exporting = context;
    const bool written = output_put(exporting->file, bytes, size);
    exporting->cause = errno;
    return written;
}

static bool produce(int file, void *context) {
    Exporting *exporting = context;
    exporting->file = file;
    const char *failed = export_write(exporting->board, &exporting->request, take_piece, exporting,
                                      &exporting->size);
    errno = failed == OUT_OF_MEMORY ? ENOMEM : exporting->cause;
    return !failed;
}

static bool check_usage(const Settings *settings, const ExportRequest *request, Failure *failure) {
    if (settings->json)
        return fail(failure, CODE_USAGE, NULL, "an export has no JSON form");
    return request->format != FORMAT_CNF || request->target ||
           fail(failure, CODE_USAGE, NULL,
                "CNF has no objective, so it needs --target N; --format wcnf asks for the optimum");
}

static ExitCode run_export(const Settings *settings) {
    const char *board_path = input_path(settings);
    Exporting exporting = {0};
    Output output;
    Failure failure;
    const bool written = exchange_request(settings, board_path, &exporting.request, &failure) &&
                         check_usage(settings, &exporting.request, &failure) &&
                         output_prepare(&output, settings->output, &failure) &&
                         output_spares(&output, board_path, "the board", &failure) &&
                         input_board(settings, board_path, &exporting.board, &failure) &&
                         output_stream(&output, produce, &exporting, &failure);
    em_board_free(exporting.board);
    if (!written)
        return report_failure(settings, &failure);
    if (!settings->quiet)
        say("exported: %d variables, %" PRId64 " %s", exporting.size.variables,
            exporting.size.constraints,
            exporting.request.format <= FORMAT_WCNF ? "clauses" : "constraints");
    return CODE_YES;
}

const Command EXPORT_COMMAND = {
    .name = "export",
    .usage = "--format F [OPTIONS] [BOARD]",
    .summary = "write the board as a problem for a SAT, MaxSAT, PB or MIP solver",
    .details = "Writes a complete model whose solutions are the valid beams, or with a target\n"
               "those at least that strong. cnf needs a target; the other formats also ask for\n"
               "the strongest. 'decode' reads the solver's output. --json does not apply.",
    .groups = GROUP_EXCHANGE | GROUP_TARGET,
    .max_operands = 1,
    .run = run_export};
