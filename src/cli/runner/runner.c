#include "cli/runner/runner.h"

#include "base/clock.h"
#include "cli/progress.h"
#include "cli/runner/spool.h"
#include "os/process.h"
#include "os/signals.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* The parent sends a task's index on a socket. The worker answers with its text and a trailer: a
 * zero byte, the code, and whether this was its last task. */
enum { TRAILER_BYTES = 3, READ_BYTES = 4096, TICK_MILLISECONDS = 100 };
enum { PATIENCE_SECONDS = 5 }; /* after a signal: longer than a search takes to die */

typedef struct {
    pid_t pid;
    size_t task, size, capacity;
    char *text;
} WorkerProcess;

/* A reply that waits for its turn. Its text is in the spool, or failing that in memory, so one
 * slow task holds up no worker and costs no memory. */
typedef struct {
    Reply reply;
    off_t offset;
    size_t size;
    bool ready;
} Pending;

typedef struct {
    const Tasks *tasks;
    WorkerProcess *workers; /* the first `running` each have a task */
    struct pollfd *sockets; /* one for each of those */
    size_t running, started, collected;
    Pending *pending; /* by task */
    Spool spool;
    Progress bar;
    double began, next_draw;
} Runner;

static void draw_bar(Runner *runner) {
    static const char FULL[] = "########################";
    enum { WIDTH = sizeof FULL - 1 };
    const double seconds = clock_seconds() - runner->began;
    const size_t done = runner->started - runner->running;
    const size_t total = runner->tasks->count;
    if (seconds < TICK_MILLISECONDS / 1e3 || (runner->bar.width && seconds < runner->next_draw))
        return;
    runner->next_draw = seconds + TICK_MILLISECONDS / 1e3;
    char left[48] = "";
    char text[160];
    if (done > 0)
        (void)snprintf(left, sizeof left, ", about %.0f s left",
                       seconds * (double)(total - done) / (double)done);
    (void)snprintf(text, sizeof text, "[%-*.*s] %zu/%zu, %.0f s%s", WIDTH,
                   (int)(done * WIDTH / total), FULL, done, total, seconds, left);
    progress_draw(&runner->bar, text);
}

static void send_trailer(int out, ExitCode code, bool last) {
    (void)send(out, (char[]){0, (char)code, (char)last}, TRAILER_BYTES, MSG_NOSIGNAL);
}

void runner_last_reply(int out, ExitCode code) {
    send_trailer(out, code, true);
}

static _Noreturn void serve(const Tasks *tasks, size_t index, int out) {
    do
        send_trailer(out, tasks->work(index, out, tasks->user), false);
    while (recv(out, &index, sizeof index, MSG_WAITALL) == sizeof index);
    _exit(0);
}

static bool has_more(const Runner *runner) {
    return runner->started < runner->tasks->count && !signals_caught();
}

static bool start_worker(Runner *runner) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    runner->sockets[runner->running] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    const pid_t pid = signals_fork();
    if (pid == 0) {
        for (size_t i = 0; i <= runner->running; i++)
            (void)close(runner->sockets[i].fd);
        serve(runner->tasks, runner->started, ends[1]);
    }
    (void)close(ends[1]);
    if (pid < 0)
        (void)close(ends[0]);
    else
        runner->workers[runner->running++] = (WorkerProcess){.pid = pid, .task = runner->started++};
    return pid > 0;
}

/* Returns the worker's wait status. */
static int end_worker(Runner *runner, size_t place) {
    (void)close(runner->sockets[place].fd);
    const int status = process_wait(runner->workers[place].pid);
    free(runner->workers[place].text);
    runner->running--;
    runner->workers[place] = runner->workers[runner->running];
    runner->sockets[place] = runner->sockets[runner->running];
    return status;
}

/* Takes the worker's reply, and gives it the next task if it can take one. The trailer is NULL
 * for a worker that died. */
static void finish_task(Runner *runner, size_t place, const char *trailer) {
    WorkerProcess *worker = &runner->workers[place];
    Pending *pending = &runner->pending[worker->task];
    assert(!pending->ready);
    *pending = (Pending){{worker->task, worker->text, !trailer, trailer ? trailer[1] : 0},
                         runner->spool.size,
                         strlen(worker->text),
                         true};
    *worker = (WorkerProcess){.pid = worker->pid, .task = runner->started};
    if (!trailer)
        pending->reply.status = end_worker(runner, place);
    else if (!trailer[2] && has_more(runner) &&
             send(runner->sockets[place].fd, &worker->task, sizeof(size_t), MSG_NOSIGNAL) > 0)
        runner->started++;
    else
        (void)end_worker(runner, place);
    if (pending->reply.index > runner->collected &&
        spool_add(&runner->spool, pending->reply.text, pending->size)) {
        free(pending->reply.text);
        pending->reply.text = NULL;
    }
}

static bool read_from(Runner *runner, size_t place) {
    WorkerProcess *worker = &runner->workers[place];
    if (worker->capacity - worker->size < READ_BYTES / 2) {
        char *grown = realloc(worker->text, 2 * worker->capacity + READ_BYTES);
        if (!grown)
            return false;
        worker->text = grown;
        worker->capacity = 2 * worker->capacity + READ_BYTES;
    }
    const ssize_t count = read(runner->sockets[place].fd, worker->text + worker->size,
                               worker->capacity - worker->size - 1);
    worker->size += count > 0 ? (size_t)count : 0;
    worker->text[worker->size] = '\0';
    if (worker->size >= TRAILER_BYTES && !worker->text[worker->size - TRAILER_BYTES])
        finish_task(runner, place, worker->text + worker->size - TRAILER_BYTES);
    else if (count == 0 || (count < 0 && errno != EINTR))
        finish_task(runner, place, NULL);
    return true;
}

static bool collect_ready(Runner *runner, Failure *failure) {
    while (runner->collected < runner->started && runner->pending[runner->collected].ready) {
        Pending *pending = &runner->pending[runner->collected++];
        if (!pending->reply.text &&
            !(pending->reply.text = spool_read(&runner->spool, pending->offset, pending->size)))
            return fail_errno(failure, CODE_FAULT, NULL, "read a temporary file");
        progress_clear(&runner->bar);
        const bool going = runner->tasks->collect(&pending->reply, runner->tasks->user, failure);
        free(pending->reply.text);
        if (!going)
            return false;
    }
    if (runner->collected + runner->running == runner->started)
        runner->spool.size = 0;
    return true;
}

static void stop_workers(const Runner *runner) {
    for (size_t place = 0; place < runner->running; place++)
        (void)kill(runner->workers[place].pid, SIGTERM);
}

static bool supervise(Runner *runner, Failure *failure) {
    const bool draws = runner->tasks->shows_progress && isatty(STDERR_FILENO);
    for (bool stopping = false; runner->running > 0 || has_more(runner);) {
        /* Where the system allows fewer processes than were asked for, those will do. */
        while (runner->running < (size_t)runner->tasks->jobs && has_more(runner) &&
               start_worker(runner))
            continue;
        if (runner->running == 0 && has_more(runner))
            return fail_errno(failure, CODE_FAULT, NULL, "start a worker");
        if (!stopping && signals_caught()) {
            stopping = true;
            stop_workers(runner);
        }
        const bool news = poll(runner->sockets, runner->running, TICK_MILLISECONDS) > 0;
        for (size_t place = runner->running; news && place-- > 0;)
            if (runner->sockets[place].revents && !read_from(runner, place))
                return fail_memory(failure);
        if (!collect_ready(runner, failure))
            return false;
        if (draws)
            draw_bar(runner);
    }
    return true;
}

bool runner_run(const Tasks *tasks, Failure *failure) {
    Runner runner = {.tasks = tasks,
                     .workers = calloc((size_t)tasks->jobs, sizeof(WorkerProcess)),
                     .sockets = calloc((size_t)tasks->jobs, sizeof(struct pollfd)),
                     .pending = calloc(tasks->count + 1, sizeof(Pending)),
                     .began = clock_seconds()};
    signals_catch(PATIENCE_SECONDS, NULL);
    const bool ready = runner.workers && runner.sockets && runner.pending;
    const bool done = ready ? supervise(&runner, failure) : fail_memory(failure);
    progress_clear(&runner.bar);
    stop_workers(&runner);
    while (runner.running > 0)
        (void)end_worker(&runner, runner.running - 1);
    for (size_t i = runner.collected; i < runner.started; i++)
        free(runner.pending[i].reply.text);
    spool_free(&runner.spool);
    free(runner.pending);
    free(runner.sockets);
    free(runner.workers);
    return done;
}
