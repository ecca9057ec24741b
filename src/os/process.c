#include "os/process.h"

#include "base/clock.h"
#include "os/signals.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { ERR_BYTES = 1 << 20, PIECE_BYTES = 1 << 16 };
enum { CHECK_MILLISECONDS = 10 }; /* a program gains some tens of MiB in that time */

typedef struct {
    uv_loop_t loop;
    uv_process_t shell;
    uv_pipe_t out, err;
    uv_timer_t timer;
    ProcessLimits limits;
    Execution *execution;
    double began;
    bool ended;
} Run;

void stream_reserve(uv_handle_t *stream, size_t suggested, uv_buf_t *buffer) {
    (void)suggested;
    *buffer = uv_buf_init(text_reserve(stream->data, PIECE_BYTES), PIECE_BYTES);
}

void stream_commit(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    if (count < 0)
        uv_read_stop(stream);
    else
        text_commit(stream->data, (size_t)count);
}

static void keep_last(Text *text, size_t size) {
    if (text->size <= size)
        return;
    memmove(text->bytes, text->bytes + text->size - size, size + 1);
    text->size = size;
}

static void note_exit(uv_process_t *shell, int64_t status, int signal) {
    Run *const run = shell->data;
    run->ended = true;
    run->execution->status = (int)status;
    run->execution->signal = system_signal_of(status, signal);
}

static void measure(uv_timer_t *timer) {
    const Run *const run = timer->data;
    Usage *const usage = &run->execution->usage;
    usage->megabytes =
        fmax(usage->megabytes, system_poll_command(run->shell.pid, run->limits.megabytes));
}

/* ENDED_BY_ITSELF if it is within them all. */
static Ending limit_passed(const Run *run) {
    const Execution *const execution = run->execution;
    if (execution->out.size > run->limits.max_output)
        return ENDED_BY_FLOOD;
    if (run->limits.megabytes > 0 && execution->usage.megabytes > run->limits.megabytes)
        return ENDED_BY_MEMORY;
    return execution->usage.seconds > run->limits.time_limit ? ENDED_BY_TIME : ENDED_BY_ITSELF;
}

static bool start_shell(Run *run, const char *command, int input) {
    const char *words[SHELL_WORD_COUNT];
    system_shell(command, words);
    uv_pipe_t *const pipes[] = {&run->out, &run->err};
    Text *const texts[] = {&run->execution->out, &run->execution->err};
    uv_stdio_container_t streams[3] = {{UV_INHERIT_FD, .data.fd = input}};
    uv_file ends[2][2];
    /* libuv's own streams for a child are sockets, which a command cannot open as /dev/stdout. */
    for (int i = 0; i < 2; i++) {
        if (!succeeded(uv_pipe(ends[i], UV_NONBLOCK_PIPE, 0)))
            return false;
        uv_pipe_init(&run->loop, pipes[i], 0);
        uv_pipe_open(pipes[i], ends[i][0]);
        pipes[i]->data = texts[i];
        text_put(texts[i], "");
        uv_read_start((uv_stream_t *)pipes[i], stream_reserve, stream_commit);
        streams[i + 1] = (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = ends[i][1]};
    }
    const unsigned flags =
        UV_PROCESS_WINDOWS_VERBATIM_ARGUMENTS | (SYSTEM_DETACHES ? UV_PROCESS_DETACHED : 0);
    const uv_process_options_t options = {.exit_cb = note_exit,
                                          .file = words[0],
                                          .args = (char **)words,
                                          .flags = flags,
                                          .stdio_count = 3,
                                          .stdio = streams};
    run->began = clock_seconds();
    const bool started = succeeded(uv_spawn(&run->loop, &run->shell, &options));
    return file_close(ends[1][1], file_close(ends[0][1], started));
}

bool process_run(const char *command, int input, ProcessLimits limits, Execution *execution) {
    static Run run; /* the loop is left open, since the process ends soon after */
    run = (Run){.limits = limits, .execution = execution};
    *execution = (Execution){0};
    if (!system_contain() || !succeeded(uv_loop_init(&run.loop)) ||
        !start_shell(&run, command, input))
        return false;
    uv_timer_init(&run.loop, &run.timer);
    run.shell.data = run.timer.data = &run;
    uv_timer_start(&run.timer, measure, CHECK_MILLISECONDS, CHECK_MILLISECONDS);
    while (!run.ended) {
        uv_run(&run.loop, UV_RUN_ONCE);
        execution->usage.seconds = clock_seconds() - run.began;
        if (execution->err.size > (size_t)2 * ERR_BYTES)
            keep_last(&execution->err, ERR_BYTES);
        if (!run.ended && (limit_passed(&run) || signals_caught()))
            uv_process_kill(&run.shell, SIGKILL);
    }
    uv_timer_stop(&run.timer);
    system_end_all(run.shell.pid, &execution->usage);
    /* This takes what the pipes still hold. It does not wait for their end, since another user's
     * process cannot be killed, and may keep them open. */
    for (int i = 0; i < ERR_BYTES / PIECE_BYTES && uv_run(&run.loop, UV_RUN_NOWAIT); i++)
        continue;
    keep_last(&execution->err, ERR_BYTES);
    execution->status = system_shell_status(command, execution->status, &execution->err);
    execution->ending = limit_passed(&run);
    if (execution->ending == ENDED_BY_FLOOD)
        execution->out.size = limits.max_output;
    errno = ENOMEM;
    return !execution->out.failed && !execution->err.failed;
}
