#include "os/signals.h"

#include "os/files.h"

#include <stdatomic.h>

enum { STACK_BYTES = 128 * 1024 }; /* small, as it counts against a memory limit */

static struct {
    uv_loop_t loop;
    uv_signal_t signals[STOP_SIGNAL_COUNT];
    uv_timer_t timer;
    uv_pipe_t pipe;
    int followed;
    atomic_bool started;
    atomic_int caught, grace;
    void (*_Atomic notify)(void);
} listener = {.followed = -1};

void signals_follow(int pipe) {
    listener.followed = pipe;
}

int signals_caught(void) {
    return listener.caught;
}

bool signals_is_stop(int number) {
    return number == SIGINT || number == SIGTERM || number == SIGHUP;
}

void signals_die_if_caught(void) {
    if (listener.caught)
        system_die_of(listener.caught);
}

static void end_grace_period(uv_timer_t *timer) {
    (void)timer;
    signals_die_if_caught();
}

/* Only the first counts: timeout(1) sends two, and the second must not cut the answer short. */
static void note(uv_signal_t *handle, int number) {
    (void)handle;
    if (listener.caught)
        return;
    listener.caught = number;
    uv_timer_start(&listener.timer, end_grace_period, 1000 * (uint64_t)listener.grace, 0);
    void (*const notify)(void) = listener.notify;
    if (notify)
        notify();
}

static void one_byte_buffer(uv_handle_t *pipe, size_t suggested, uv_buf_t *buffer) {
    static char byte;
    (void)pipe, (void)suggested;
    *buffer = uv_buf_init(&byte, 1);
}

static void note_end(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer) {
    (void)buffer;
    if (count < 0 && uv_read_stop(pipe) == 0)
        note(NULL, SIGTERM);
}

static void listen_forever(void *unused) {
    (void)unused;
    system_unblock_signals();
    uv_run(&listener.loop, UV_RUN_DEFAULT);
}

bool signals_catch(int grace, void (*notify)(void)) {
    uv_loop_t *const loop = &listener.loop;
    listener.grace = grace;
    listener.notify = notify;
    if (atomic_exchange(&listener.started, true))
        return true;
    if (!succeeded(uv_loop_init(loop)))
        return false;
    uv_timer_init(loop, &listener.timer);
    if (listener.followed >= 0 && uv_pipe_init(loop, &listener.pipe, 0) == 0 &&
        uv_pipe_open(&listener.pipe, listener.followed) == 0)
        uv_read_start((uv_stream_t *)&listener.pipe, one_byte_buffer, note_end);
    for (int i = 0; i < STOP_SIGNAL_COUNT; i++)
        if (uv_signal_init(loop, &listener.signals[i]) == 0 &&
            !system_ignores(SYSTEM_STOP_SIGNALS[i]))
            uv_signal_start(&listener.signals[i], note, SYSTEM_STOP_SIGNALS[i]);
    uv_thread_t thread;
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    const int code = uv_thread_create_ex(&thread, &options, listen_forever, NULL);
    for (int i = 0; code < 0 && i < STOP_SIGNAL_COUNT; i++)
        uv_signal_stop(&listener.signals[i]);
    return succeeded(code);
}
