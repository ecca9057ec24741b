/* Ctrl-C does not reach another process group, and no handler sees SIGKILL. So a guard process
 * waits on a pipe that only this process holds open, and kills the group however this one dies. */
#include "cli/judge/group.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CANNOT_EXECUTE = 127 };

bool private_pipe(int ends[2]) {
    int made[2];
    if (pipe(made) != 0)
        return false;
    for (int i = 0; i < 2; i++) {
        ends[i] = fcntl(made[i], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        (void)close(made[i]);
    }
    return ends[0] >= 0 && ends[1] >= 0;
}

/* Runs with every signal blocked. */
static _Noreturn void become_guard(const int lifeline[2]) {
    (void)close(lifeline[1]);
    pid_t shell = 0;
    char unused;
    if (read(lifeline[0], &shell, sizeof shell) == sizeof shell &&
        read(lifeline[0], &unused, 1) == 0)
        (void)kill(-shell, SIGKILL);
    _exit(0);
}

/* An ignored or blocked signal would stay so across the exec. */
static void restore_signals(void) {
    for (int number = 1; number <= SIGRTMAX; number++)
        (void)signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
}

static _Noreturn void become_shell(const char *command, const int streams[3], int lifeline) {
    /* A session, not only a group: in the background of a terminal it could be stopped. */
    const pid_t self = setsid();
    if (self < 0 || write(lifeline, &self, sizeof self) != sizeof self)
        _exit(CANNOT_EXECUTE);
    for (int i = 0; i < 3; i++)
        if (dup2(streams[i], i) < 0 || fcntl(i, F_SETFD, 0) != 0)
            _exit(CANNOT_EXECUTE);
    restore_signals();
    execl("/bin/sh", "sh", "-c", command, (char *)NULL);
    _exit(CANNOT_EXECUTE);
}

static int reap(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR)
        continue;
    return status;
}

static void dismiss_guard(const Group *group) {
    if (group->guard > 0 && kill(group->guard, SIGKILL) == 0)
        (void)reap(group->guard);
    (void)close(group->lifeline);
}

bool group_start(Group *group, const char *command, const int streams[3]) {
    int lifeline[2];
    if (!private_pipe(lifeline))
        return false;
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    *group = (Group){.shell = -1, .guard = fork(), .lifeline = lifeline[1]};
    if (group->guard == 0)
        become_guard(lifeline);
    /* The guard leaves our group, so that it survives a SIGKILL to all of that. */
    if (group->guard > 0 && setpgid(group->guard, 0) == 0)
        group->shell = fork();
    if (group->shell == 0)
        become_shell(command, streams, lifeline[1]);
    const int cause = errno;
    sigprocmask(SIG_SETMASK, &before, NULL);
    (void)close(lifeline[0]);
    if (group->shell < 0)
        dismiss_guard(group);
    errno = cause;
    return group->shell > 0;
}

/* The shell is not reaped here, so the group's number cannot pass to another process. */
bool group_shell_has_ended(const Group *group) {
    siginfo_t info = {0};
    return waitid(P_PID, (id_t)group->shell, &info, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           info.si_pid != 0;
}

int group_end(const Group *group) {
    (void)kill(group->shell, SIGKILL); /* it may not have made its group yet */
    (void)kill(-group->shell, SIGKILL);
    dismiss_guard(group);
    return reap(group->shell);
}
