#include "cli/arguments.h"
#include "cli/help.h"
#include "cli/report.h"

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

int main(int argc, char **argv) {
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
