/* What Linux does in its own way. */
#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): CPU_COUNT
#endif
#include "os/systems/posix.h"

#include <glob.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

const bool SYSTEM_IGNORES_CASE = false;
const char *const SYSTEM_SELF = "/proc/self/exe";

void system_init(void) {
    posix_init();
#ifdef __GLIBC__
    /* By default glibc gives freed memory back above 128 kB, so each stage of a small solve, and
     * each board of a batch, would pay for the same pages again. */
    enum { KEPT_BYTES = 4 << 20 };
    (void)mallopt(M_MMAP_THRESHOLD, KEPT_BYTES / 2);
    (void)mallopt(M_TRIM_THRESHOLD, KEPT_BYTES);
#endif
}

int system_cores(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed)
                                                               : (int)sysconf(_SC_NPROCESSORS_ONLN);
}

/* RLIMIT_AS would also count the address space that malloc reserves and never touches. */
bool system_limit_memory(int megabytes) {
    static struct rlimit first;
    if (!first.rlim_max && getrlimit(RLIMIT_DATA, &first) != 0)
        return false;
    const struct rlimit limit = {(rlim_t)megabytes * MEGABYTE, first.rlim_max};
    return setrlimit(RLIMIT_DATA, megabytes && limit.rlim_cur < first.rlim_cur ? &limit : &first) ==
           0;
}

bool system_is_over_limit(void) {
    return false;
}

/* This process adopts every orphan below it, so all that the command starts stays among its
 * descendants, whatever group or session it moves to. */
bool system_contain(void) {
    posix_enlarge_stack();
    return prctl(PR_SET_CHILD_SUBREAPER, 1) == 0;
}

/* The most that `visit` returns for a child of the process, or 0. */
static double visit_children(pid_t parent, double (*visit)(pid_t)) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%d/task/*/children", parent);
    glob_t lists = {0};
    double most = 0;
    (void)glob(text, GLOB_NOSORT, NULL, &lists);
    for (size_t i = 0; i < lists.gl_pathc; i++) {
        FILE *list = fopen(lists.gl_pathv[i], "re");
        while (list && fscanf(list, "%63s", text) == 1)
            most = fmax(most, visit((pid_t)strtol(text, NULL, 10)));
        if (list)
            (void)fclose(list);
    }
    globfree(&lists);
    return most;
}

/* What is resident in the process or in a descendant, whichever is largest. */
static double largest_megabytes(pid_t process) {
    char text[64];
    (void)snprintf(text, sizeof text, "/proc/%d/statm", process);
    FILE *sizes = fopen(text, "re");
    const double pages = sizes && fscanf(sizes, "%*s %63s", text) == 1 ? strtod(text, NULL) : 0;
    if (sizes)
        (void)fclose(sizes);
    return fmax(pages * getpagesize() / MEGABYTE, visit_children(process, largest_megabytes));
}

/* Reaps the orphans that have ended, but leaves the shell to libuv. */
double system_poll_command(int shell, bool measures) {
    for (siginfo_t ended = {0}; waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
                                ended.si_pid != 0 && ended.si_pid != shell;
         ended.si_pid = 0)
        (void)waitpid(ended.si_pid, NULL, 0);
    return measures ? visit_children(getpid(), largest_megabytes) : 0;
}

/* Returns 1 if it could. A child keeps its number until it is reaped, so no stranger is hit. */
static double kill_child(pid_t child) {
    return child > 0 && kill(child, SIGKILL) == 0 && waitpid(child, NULL, 0) == child;
}

/* Each child that is killed leaves its own children to this process, for the next round. */
void system_end_all(int shell, Usage *usage) {
    /* While the shell's group has a member, the number is still its own. */
    if (waitpid(-shell, NULL, WNOHANG) >= 0)
        (void)kill(-shell, SIGKILL);
    while (waitpid(-1, NULL, WNOHANG) >= 0 && visit_children(getpid(), kill_child) > 0)
        continue;
    posix_add_usage(usage, 1024);
}
