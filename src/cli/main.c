#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/report.h"
#include "cli/reserve.h"

#include <fcntl.h>
#include <signal.h>
#include <unistd.h>

static ExitCode describe_program(const Invocation *invocation) {
    if (invocation->settings.help)
        help_print(stdout, invocation->named ? invocation->command : NULL);
    else
        (void)printf("exactmirrors %s\n", em_version());
    if (fflush(stdout) == 0 && !ferror(stdout))
        return CODE_YES;
    Failure failure;
    fail_errno(&failure, CODE_FAULT, STDOUT_NAME, "write");
    return report_failure(&invocation->settings, &failure);
}

/* Or the next file opened would take a closed stream's number, and get what was meant for it. Each
 * is opened the wrong way round, so that using it still fails. */
static void occupy_closed_streams(void) {
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++)
        if (fcntl(stream, F_GETFD) < 0)
            (void)open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
}

int main(int argc, char **argv) {
    occupy_closed_streams();
    json_set_alloc_funcs(reserve_allocate, reserve_free);
    /* A closed pipe or a file-size limit then fails the write, which is reported. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
    if (argc <= 1 && isatty(STDIN_FILENO)) {
        help_print(stderr, NULL);
        return CODE_USAGE;
    }
    Invocation invocation;
    Failure failure;
    if (!arguments_parse(argc, argv, &invocation, &failure))
        return (int)report_failure(&invocation.settings, &failure);
    if (invocation.settings.help || invocation.settings.version)
        return (int)describe_program(&invocation);
    return (int)invocation.command->run(&invocation.settings);
}
