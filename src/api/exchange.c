/* The public functions for outside solvers: a model out, and a solution back. */
#include "encoders/decode/decode.h"
#include "encoders/export/export.h"
#include "text/error.h"

static em_code check_request(const em_export_request *request, em_error *error) {
    if ((unsigned)request->format > EM_FORMAT_OPB_2024)
        return error_set(error, EM_ERROR_ARGUMENT, "there is no such format");
    if (!em_encoding_name(request->encoding))
        return error_set(error, EM_ERROR_ARGUMENT, "there is no such encoding");
    if (request->target < 0)
        return error_set(error, EM_ERROR_ARGUMENT, "the target is negative");
    return EM_OK;
}

static ExportRequest internal_request(const em_export_request *request) {
    const bool wcnf_2022 = request->format == EM_FORMAT_WCNF_2022;
    const bool opb_2024 = request->format == EM_FORMAT_OPB_2024;
    const ExportFormat format = opb_2024 ? FORMAT_OPB : (ExportFormat)request->format;
    return (ExportRequest){.format = wcnf_2022 ? FORMAT_WCNF : format,
                           .encoding = request->encoding,
                           .target = request->target,
                           .wcnf_2022 = wcnf_2022,
                           .opb_2024 = opb_2024,
                           .board_name = request->board_name ? request->board_name : "unnamed"};
}

typedef struct {
    em_write_fn write;
    void *user;
} WriteCallback;

static bool pass_on(void *context, const char *bytes, size_t size) {
    const WriteCallback *const callback = context;
    return callback->write(bytes, size, callback->user);
}

em_code em_export(const em_board *board, const em_export_request *request, em_write_fn write,
                  void *user, em_export_size *size, em_error *error) {
    if (!board || !request || !write)
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (check_request(request, error) != EM_OK)
        return EM_ERROR_ARGUMENT;
    if (request->format == EM_FORMAT_CNF && request->target == 0)
        return error_set(error, EM_ERROR_ARGUMENT, "CNF has no objective, so it needs a target");
    const ExportRequest internal = internal_request(request);
    ExportSize written = {0};
    const char *const cause =
        export_write(board, &internal, pass_on, &(WriteCallback){write, user}, &written);
    if (cause == SINK_REFUSED)
        return error_set(error, EM_ERROR_OUTPUT, "the export could not be written");
    if (cause)
        return error_set(error, cause == OUT_OF_MEMORY ? EM_ERROR_MEMORY : EM_ERROR_INTERNAL, "%s",
                         cause);
    if (size)
        *size = (em_export_size){written.variables, written.constraints};
    return EM_OK;
}

em_code em_decode(const em_board *board, const em_export_request *request, const char *text,
                  size_t size, em_decoded *decoded, em_answer **answer, em_error *error) {
    if (answer)
        *answer = NULL;
    if (!board || !request || !decoded || !answer || (!text && size > 0))
        return error_set(error, EM_ERROR_ARGUMENT, "a required argument is NULL");
    if (check_request(request, error) != EM_OK)
        return EM_ERROR_ARGUMENT;
    const ExportRequest internal = internal_request(request);
    Decoded found;
    const em_code code = decode_solution(board, &internal, text, size, &found, error);
    *decoded = code == EM_OK ? (em_decoded)found.kind : EM_DECODED_UNKNOWN;
    *answer = found.answer;
    return code;
}
