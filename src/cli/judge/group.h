/* A shell in a process group of its own, which cannot outlive this process. */
#ifndef CLI_JUDGE_GROUP_H
#define CLI_JUDGE_GROUP_H

#include <stdbool.h>
#include <sys/types.h>

typedef struct {
    pid_t shell, guard;
    int lifeline; /* the guard ends the group when this closes */
} Group;

/* Makes a pipe that an exec closes, clear of the standard streams. False with errno set. */
bool private_pipe(int ends[2]);

/* `streams` become standard input, output and error. False with errno set. */
bool group_start(Group *group, const char *command, const int streams[3]);
bool group_shell_has_ended(const Group *group);
/* Kills what is left of the group, and returns the shell's wait status. */
int group_end(const Group *group);

#endif
