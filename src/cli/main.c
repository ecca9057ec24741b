#include "cli/arguments.h"
#include "cli/output.h"
#include "cli/protocol.h"
#include "cli/reserve.h"
#include "harness/worker.h"

#include <stdlib.h>
#include <string.h>

static ExitCode describe_program(const Invocation *invocation) {
    if (invocation->settings->help)
        command_help(stdout, invocation->named ? invocation->command : NULL);
    else
        (void)printf("exactmirrors %s\nSAT solver: %s\nLP solver: %s\n", em_version(),
                     em_sat_solver(), em_lp_solver());
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CODE_YES;
    Failure failure;
    fail_errno(&failure, CODE_FAULT, STDOUT_NAME, "write");
    return report_failure(invocation->settings, &failure);
}

int main(int argc, char **argv) {
    system_init();
    json_set_alloc_funcs(reserve_allocate, reserve_free);
    if (argc <= 1 && uv_guess_handle(STANDARD_INPUT) == UV_TTY) {
        command_help(stderr, NULL);
        return CODE_USAGE;
    }
    const bool is_worker = argc > 1 && strcmp(argv[1], WORKER_WORD) == 0;
    Invocation invocation;
    Failure failure;
    ExitCode code = CODE_YES;
    if (!arguments_parse(argc - is_worker, argv + is_worker, &invocation, &failure)) {
        if (invocation.protocol)
            failure.code = (ExitCode)PROTOCOL_FAILED;
        code = report_failure(&(CommonSettings){.json = invocation.json}, &failure);
    } else if (invocation.settings->help || invocation.settings->version) {
        code = describe_program(&invocation);
    } else if (is_worker && invocation.command->serve) {
        code = worker_serve(invocation.command, invocation.settings);
    } else {
        code = invocation.command->run(invocation.settings);
    }
    if (invocation.settings)
        text_free(&invocation.settings->words);
    free(invocation.settings);
    return (int)code;
}
