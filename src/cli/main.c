#include "cli/arguments.h"
#include "cli/protocol.h"
#include "cli/report.h"
#include "cli/reserve.h"
#include "os/signals.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

static ExitCode describe_program(const Invocation *invocation) {
    if (invocation->settings->help)
        command_help(stdout, invocation->named ? invocation->command : NULL);
    else
        (void)printf("exactmirrors %s\n", em_version());
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CODE_YES;
    Failure failure;
    fail_errno(&failure, CODE_FAULT, STDOUT_NAME, "write");
    return report_failure(invocation->settings, &failure);
}

/* Or the next file opened would take a closed stream's number, and get what was meant for it. Each
 * is opened the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

/* By default glibc gives freed memory back above 128 kB, so each stage of a small solve, and each
 * board of a batch, would pay for the same pages again. */
static void keep_freed_pages(void) {
#ifdef __GLIBC__
    enum { KEPT_BYTES = 4 << 20 };
    (void)mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 2);
    (void)mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    keep_freed_pages();
    json_set_alloc_funcs(reserve_allocate, reserve_free);
    signals_init();
    if (argc <= 1 && isatty(STDIN_FILENO)) {
        command_help(stderr, NULL);
        return CODE_USAGE;
    }
    Invocation invocation;
    Failure failure;
    ExitCode code = CODE_YES;
    if (!arguments_parse(argc, argv, &invocation, &failure)) {
        if (invocation.protocol)
            failure.code = (ExitCode)PROTOCOL_FAILED;
        code = report_failure(&(CommonSettings){.json = invocation.json}, &failure);
    } else if (invocation.settings->help || invocation.settings->version) {
        code = describe_program(&invocation);
    } else {
        code = invocation.command->run(invocation.settings);
    }
    free(invocation.settings);
    return (int)code;
}
