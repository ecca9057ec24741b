/* What macOS does in its own way. */
#define _DARWIN_C_SOURCE
#include "os/systems/posix.h"

#include <libproc.h>
#include <math.h>
#include <signal.h>
#include <unistd.h>

/* kern.maxproc is below this on every Mac. */
enum { MOST_PROCESSES = 1 << 16 };
enum { MOST_ROUNDS_OF_KILLING = 100, ROUND_MICROSECONDS = 1000 };

const bool SYSTEM_IGNORES_CASE = true;
const char *const SYSTEM_SELF = NULL;

static _Atomic int limit_megabytes;

void system_init(void) {
    posix_init();
}

int system_cores(void) {
    return (int)sysconf(_SC_NPROCESSORS_ONLN);
}

/* The footprint is what Activity Monitor calls a process's memory. It counts compressed pages. */
static double megabytes_of(pid_t process) {
    struct rusage_info_v0 info;
    const bool known = proc_pid_rusage(process, RUSAGE_INFO_V0, (rusage_info_t *)&info) == 0;
    return known ? (double)info.ri_phys_footprint / MEGABYTE : 0;
}

/* The manual ties RLIMIT_DATA to sbrk, which malloc does not use here. So the limit is only noted,
 * and the caller must ask now and then whether it has been passed. */
bool system_limit_memory(int megabytes) {
    limit_megabytes = megabytes;
    return true;
}

bool system_is_over_limit(void) {
    const int limit = limit_megabytes;
    return limit > 0 && megabytes_of(getpid()) > limit;
}

/* An orphan goes to launchd, so the command's processes are known by their session, which the shell
 * leads. Only one that calls setsid is lost. */
bool system_contain(void) {
    posix_enlarge_stack();
    return true;
}

/* The most that `visit` returns for a process of the session, or 0. */
static double visit_session(pid_t session, double (*visit)(pid_t)) {
    static pid_t all[MOST_PROCESSES];
    const int count = proc_listallpids(all, (int)sizeof all);
    double most = 0;
    for (int i = 0; i < count; i++)
        if (all[i] > 0 && getsid(all[i]) == session)
            most = fmax(most, visit(all[i]));
    return most;
}

double system_poll_command(int shell, bool measures) {
    return measures ? visit_session(shell, megabytes_of) : 0;
}

/* Returns 1 if it could. */
static double kill_process(pid_t process) {
    return kill(process, SIGKILL) == 0;
}

/* A process may have started another since the list was made, so this goes on until none is left.
 * No new process gets the shell's number while its session has a member. */
void system_end_all(int shell, Usage *usage) {
    for (int i = 0; i < MOST_ROUNDS_OF_KILLING && visit_session(shell, kill_process) > 0; i++)
        (void)usleep(ROUND_MICROSECONDS);
    posix_add_usage(usage, 1);
}
