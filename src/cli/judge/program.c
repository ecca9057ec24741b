#include "cli/judge/program.h"

#include "base/clock.h"
#include "board/read.h"
#include "cli/judge/group.h"
#include "cli/output.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { OUT_BYTES = BOARD_MAX_BYTES, ERR_BYTES = 1 << 20, CHUNK_BYTES = 1 << 16 };
/* The two streams, and a pipe that SIGCHLD writes to: a child of the shell may hold the streams
 * open, so their end does not tell when the shell has ended. */
enum { OUT, ERR, WAKE, PIPE_COUNT };

typedef struct {
    FILE *input;
    int pipes[PIPE_COUNT][2]; /* -1 once closed */
} Plumbing;

static volatile sig_atomic_t wake_end = -1;

static void on_child(int number) {
    (void)number;
    const int saved = errno;
    const ssize_t ignored = write(wake_end, "", 1);
    (void)ignored;
    errno = saved;
}

static void wake_on_child(int end) {
    wake_end = end;
    struct sigaction action = {.sa_handler = on_child, .sa_flags = SA_NOCLDSTOP | SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGCHLD, &action, NULL);
    sigaddset(&action.sa_mask, SIGCHLD);
    sigprocmask(SIG_UNBLOCK, &action.sa_mask, NULL);
}

static void close_end(int *end) {
    if (*end >= 0)
        (void)close(*end);
    *end = -1;
}

/* The input is a file, so a program may read it late, in part, or by mapping it. */
static bool plumbing_open(Plumbing *plumbing, const Input *input) {
    for (int i = 0; i < PIPE_COUNT; i++)
        if (!private_pipe(plumbing->pipes[i]) ||
            fcntl(plumbing->pipes[i][0], F_SETFL, O_NONBLOCK) != 0)
            return false;
    wake_on_child(plumbing->pipes[WAKE][1]);
    plumbing->input = tmpfile();
    const int file = plumbing->input ? fileno(plumbing->input) : -1;
    return file >= 0 && fcntl(file, F_SETFD, FD_CLOEXEC) == 0 &&
           file_put(file, input->bytes, input->size) && lseek(file, 0, SEEK_SET) == 0;
}

static void plumbing_close(Plumbing *plumbing) {
    wake_end = -1;
    for (int i = 0; i < PIPE_COUNT; i++) {
        close_end(&plumbing->pipes[i][0]);
        close_end(&plumbing->pipes[i][1]);
    }
    if (plumbing->input)
        (void)fclose(plumbing->input);
}

/* Appends what is there, up to a chunk, and returns whether there was anything. */
static bool take_chunk(int *end, Input *text) {
    const ssize_t count = *end < 0 ? 0 : read(*end, text->bytes + text->size, CHUNK_BYTES);
    if (count > 0)
        text->size += (size_t)count;
    else if (count == 0 || (errno != EAGAIN && errno != EINTR))
        close_end(end);
    return count > 0;
}

static void keep_last(Input *text, size_t size) {
    if (text->size <= size)
        return;
    memmove(text->bytes, text->bytes + text->size - size, size);
    text->size = size;
}

static bool take_output(Plumbing *plumbing, Execution *execution) {
    if (execution->err.size > (size_t)2 * ERR_BYTES)
        keep_last(&execution->err, ERR_BYTES);
    const bool err = take_chunk(&plumbing->pipes[ERR][0], &execution->err);
    const bool out =
        execution->out.size <= OUT_BYTES && take_chunk(&plumbing->pipes[OUT][0], &execution->out);
    return out || err;
}

static void await_news(const Plumbing *plumbing, double seconds) {
    struct pollfd ends[PIPE_COUNT];
    for (int i = 0; i < PIPE_COUNT; i++)
        ends[i] = (struct pollfd){.fd = plumbing->pipes[i][0], .events = POLLIN};
    char signals[16];
    if (poll(ends, PIPE_COUNT, (int)ceil(1000 * fmin(seconds, 60))) > 0 && ends[WAKE].revents)
        while (read(ends[WAKE].fd, signals, sizeof signals) > 0)
            continue;
}

static void supervise(const Group *group, Plumbing *plumbing, double time_limit,
                      Execution *execution) {
    const double began = clock_seconds();
    for (bool ended = false; !ended && execution->seconds <= time_limit;) {
        await_news(plumbing, time_limit - execution->seconds);
        (void)take_output(plumbing, execution);
        ended = group_shell_has_ended(group) || execution->out.size > OUT_BYTES;
        execution->seconds = clock_seconds() - began;
    }
    const int status = group_end(group);
    /* No more than a pipe can hold: a process that left the group may write for ever. */
    for (int i = 0; i < ERR_BYTES / CHUNK_BYTES && take_output(plumbing, execution); i++)
        continue;
    keep_last(&execution->err, ERR_BYTES);
    execution->ending = WIFEXITED(status) ? ENDED_BY_EXIT : ENDED_BY_SIGNAL;
    execution->number = WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status);
    if (execution->out.size > OUT_BYTES) {
        execution->out.size = OUT_BYTES;
        execution->ending = ENDED_BY_FLOOD;
    } else if (execution->seconds > time_limit) {
        execution->ending = ENDED_BY_TIME;
    }
}

static bool start(Group *group, const char *command, Plumbing *plumbing) {
    const int streams[] = {fileno(plumbing->input), plumbing->pipes[OUT][1],
                           plumbing->pipes[ERR][1]};
    if (!group_start(group, command, streams))
        return false;
    close_end(&plumbing->pipes[OUT][1]);
    close_end(&plumbing->pipes[ERR][1]);
    return true;
}

bool program_run(const char *command, const Input *input, double time_limit, Execution *execution,
                 Failure *failure) {
    /* Pages that are never written cost nothing. */
    *execution = (Execution){.out.bytes = malloc(OUT_BYTES + CHUNK_BYTES),
                             .err.bytes = malloc(2 * ERR_BYTES + CHUNK_BYTES)};
    if (!execution->out.bytes || !execution->err.bytes)
        return fail_memory(failure);
    Plumbing plumbing = {.pipes = {{-1, -1}, {-1, -1}, {-1, -1}}};
    Group group;
    const bool started = plumbing_open(&plumbing, input) && start(&group, command, &plumbing);
    if (started)
        supervise(&group, &plumbing, time_limit, execution);
    else
        fail_errno(failure, CODE_FAULT, NULL, "start the program");
    plumbing_close(&plumbing);
    return started;
}

void execution_free(Execution *execution) {
    free(execution->out.bytes);
    free(execution->err.bytes);
}
