#include "encoders/decode/decode.h"

#include "board/check.h"
#include "encoders/decode/dialects.h"
#include "encoders/export/names.h"

typedef struct {
    const Board *board;
    const ExportRequest *request;
    Solution solution;
    Decoded *decoded;
    bool accepted;
} DecodeJob;

/* Tells the reader which variables the export has. A target adds variables to the formats that have
 * clauses, and the target 1 adds the most. Those are all accepted. They are required only of CNF,
 * so that the other formats' outputs can be held to a target that their export did not have. */
static void expect_variables(Solution *solution, const Export *export) {
    Export least = *export, most = *export;
    least.request.target = export->request.format == FORMAT_CNF ? export->request.target : 0;
    most.request.target = 1;
    solution->model_count = export->model->variable_count;
    solution->least_count = export_variable_count(&least);
    solution->most_count = export_variable_count(&most);
    solution->expects_zero = export->request.format == FORMAT_CNF;
    solution->named = names_find(&least, solution->least_count);
    for (int v = 0; v < solution->least_count; v++)
        solution->named_count += solution->named[v];
    solution->values = NEW(export->arena, bool, solution->model_count);
    solution->assignment_of = NEW(export->arena, int, solution->most_count);
}

static bool read_dialect(Solution *solution) {
    static const struct {
        const char *opening;
        bool (*read)(Solution *);
    } DIALECTS[] = {{"s mip", read_glpsol_raw},  {"s bas", read_glpsol_raw},
                    {"s ipt", read_glpsol_raw},  {"Problem:", read_glpsol_report},
                    {"s", read_competition},     {"v", read_competition},
                    {"o", read_competition},     {"SAT", read_competition},
                    {"UNSAT", read_competition}, {"INDET", read_competition}};
    while (next_word(solution) && take_comment(solution))
        cursor_skip_line(&solution->reader.at);
    const Cursor first = solution->reader.at;
    for (size_t i = 0; i < sizeof DIALECTS / sizeof *DIALECTS; i++)
        if (take_words(solution, DIALECTS[i].opening)) {
            solution->reader.at = first;
            return DIALECTS[i].read(solution);
        }
    return read_list(solution);
}

/* Reads the whole output. On success it has values, or claims CLAIM_NONE or CLAIM_UNKNOWN. */
static bool read_output(Solution *solution) {
    const Reader *const reader = &solution->reader;
    if (!read_dialect(solution))
        return false;
    if (solution->assignments > 0)
        return solution->claim != CLAIM_NONE ||
               reader_fail(reader, &solution->start, "values, though the solver reports none");
    if (solution->claim == CLAIM_MISSING)
        return reader_fail(reader, &reader->at, "the output ends with no values and no verdict");
    return solution->claim != CLAIM_SOME ||
           reader_fail(reader, &reader->at,
                       "the solver reports a solution, but the output ends without its values");
}

/* An output does not say which version of the export it is for, so version 1 is tried if this one
 * fails. The two differ only in their auxiliary variables. If both fail, the error is that of the
 * one which read further. */
static bool read_either_version(Solution *solution, const Export *export) {
    Solution older = *solution;
    expect_variables(solution, export);
    if (read_output(solution))
        return true;
    if (export->is_wide || !format_has_clauses(export->request.format))
        return false; /* version 1 had the same variables */
    ExportRequest request = export->request;
    request.as_wide = true;
    const Export version_1 = export_encode(export->arena, export->board, &request);
    expect_variables(&older, &version_1);
    const em_error first = *solution->reader.error;
    const bool accepted = read_output(&older);
    if (accepted || older.reader.at.offset > solution->reader.at.offset)
        *solution = older;
    else
        *solution->reader.error = first;
    return accepted;
}

/* Checks the model's rows and its connectivity, because an encoding's `decode` must be given a
 * beam. */
static bool is_beam(const Export *export, const Solution *solution) {
    const Model *const model = export->model;
    for (int r = 0; r < model->own_rows; r++)
        if (!row_holds(model->rows, r, solution->values))
            return reader_fail(&solution->reader, &solution->start,
                               "the values are not a beam; " SAME_OPTIONS);
    int strays = 0;
    model_strays(export->arena, model, solution->values, &strays);
    return strays == 0 ||
           reader_fail(&solution->reader, &solution->start,
                       "the values are not a beam: they include a loop that it never reaches");
}

static bool make_answer(const Export *export, const Solution *solution, Decoded *decoded) {
    decoded->answer = answer_blank(export->board);
    if (!decoded->answer)
        arena_fail(export->arena, OUT_OF_MEMORY);
    export->model->decode(export->model, export->board, solution->values, decoded->answer);
    em_verdict verdict;
    if (!answer_check(export->board, decoded->answer, &verdict) ||
        verdict.strength != model_gain(export->model, solution->values))
        arena_fail(export->arena, "the decoded answer does not have the model's strength");
    decoded->strength = verdict.strength;
    return verdict.strength >= export->request.target ||
           reader_fail(&solution->reader, &solution->start,
                       "the beam has strength %d, below the target of %d", verdict.strength,
                       export->request.target);
}

static void run_job(Arena *arena, void *context) {
    DecodeJob *const job = context;
    Solution *const solution = &job->solution;
    const Export export = export_encode(arena, job->board, job->request);
    if (!read_either_version(solution, &export))
        return;
    if (solution->assignments > 0) {
        job->accepted = is_beam(&export, solution) && make_answer(&export, solution, job->decoded);
        return;
    }
    job->decoded->kind = solution->claim == CLAIM_NONE ? DECODED_UNSATISFIABLE : DECODED_UNKNOWN;
    job->accepted = true;
}

em_code decode_solution(const Board *board, const ExportRequest *request, const char *text,
                        size_t size, Decoded *decoded, em_error *error) {
    *decoded = (Decoded){.kind = DECODED_BEAM};
    DecodeJob job = {.board = board, .request = request, .decoded = decoded};
    em_error flaw = {0};
    const char *const cause =
        reader_open(&job.solution.reader, text, size, EM_MAX_SOLUTION_BYTES, &flaw)
            ? arena_run(run_job, &job)
            : NULL;
    if (job.accepted)
        return EM_OK;
    answer_free(decoded->answer);
    *decoded = (Decoded){0};
    if (!cause && error)
        *error = flaw;
    if (!cause)
        return EM_ERROR_INPUT;
    return error_set(error, cause == OUT_OF_MEMORY ? EM_ERROR_MEMORY : EM_ERROR_INTERNAL, "%s",
                     cause);
}
