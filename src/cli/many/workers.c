#ifndef _GNU_SOURCE
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): affinity
#endif
#include "cli/many/workers.h"

#include "cli/many/bar.h"
#include "cli/many/spool.h"
#include "os/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MILLISECONDS = 100, READ_BYTES = 4096 };

typedef struct {
    pid_t pid;
    Finished so_far;
    size_t capacity;
} Worker;

/* A result that waits for its turn. Its output is in the spool, or failing that in memory, so one
 * slow item holds up no worker and costs no memory. */
typedef struct {
    char *output;
    off_t offset;
    size_t size;
    int status;
    bool ready;
} Early;

typedef struct {
    const Workers *plan;
    Worker *workers;      /* the first `running` are at work */
    struct pollfd *pipes; /* one for each of those */
    size_t running, started, collected;
    Early *early; /* by item */
    Spool spool;
    Bar bar;
} Crew;

int workers_cores(void) {
    cpu_set_t allowed;
    const long cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0
                           ? CPU_COUNT(&allowed)
                           : sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (int)cores : 1;
}

static bool start(Crew *crew) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    crew->pipes[crew->running] = (struct pollfd){.fd = ends[0], .events = POLLIN};
    const pid_t pid = signals_fork();
    if (pid == 0) {
        for (size_t i = 0; i <= crew->running; i++)
            (void)close(crew->pipes[i].fd);
        _exit((int)crew->plan->work(crew->started, ends[1], crew->plan->user));
    }
    const int cause = errno;
    (void)close(ends[1]);
    if (pid < 0)
        (void)close(ends[0]);
    else
        crew->workers[crew->running++] = (Worker){.pid = pid, .so_far.index = crew->started++};
    errno = cause;
    return pid > 0;
}

/* Where the system allows fewer processes than were asked for, those will do. */
static bool start_more(Crew *crew, Failure *failure) {
    while (crew->running < (size_t)crew->plan->jobs && crew->started < crew->plan->count &&
           !signals_caught())
        if (!start(crew))
            return crew->running > 0 || fail_errno(failure, CODE_FAULT, NULL, "start a worker");
    return true;
}

static void retire(Crew *crew, size_t place) {
    Worker *worker = &crew->workers[place];
    Early *early = &crew->early[worker->so_far.index];
    *early = (Early){worker->so_far.output, crew->spool.size, worker->so_far.size, 0, true};
    (void)close(crew->pipes[place].fd);
    while (waitpid(worker->pid, &early->status, 0) < 0 && errno == EINTR)
        continue;
    if (worker->so_far.index > crew->collected &&
        spool_add(&crew->spool, early->output, early->size)) {
        free(early->output);
        early->output = NULL;
    }
    crew->running--;
    crew->workers[place] = crew->workers[crew->running];
    crew->pipes[place] = crew->pipes[crew->running];
}

static bool listen_to(Crew *crew, size_t place) {
    Worker *worker = &crew->workers[place];
    Finished *so_far = &worker->so_far;
    if (worker->capacity - so_far->size < READ_BYTES / 2) {
        char *grown = realloc(so_far->output, 2 * worker->capacity + READ_BYTES);
        if (!grown)
            return false;
        so_far->output = grown;
        worker->capacity = 2 * worker->capacity + READ_BYTES;
    }
    const ssize_t count = read(crew->pipes[place].fd, so_far->output + so_far->size,
                               worker->capacity - so_far->size - 1);
    so_far->size += count > 0 ? (size_t)count : 0;
    so_far->output[so_far->size] = '\0';
    if (count == 0 || (count < 0 && errno != EINTR))
        retire(crew, place);
    return true;
}

static bool listen_to_all(Crew *crew, Failure *failure) {
    if (crew->running == 0 || poll(crew->pipes, crew->running, TICK_MILLISECONDS) <= 0)
        return true;
    for (size_t place = crew->running; place-- > 0;)
        if (crew->pipes[place].revents && !listen_to(crew, place))
            return fail_memory(failure);
    return true;
}

static bool collect_ready(Crew *crew, Failure *failure) {
    while (crew->collected < crew->started && crew->early[crew->collected].ready) {
        const Early *early = &crew->early[crew->collected];
        Finished finished = {crew->collected++, early->status, early->output, early->size};
        if (!finished.output)
            finished.output = spool_read(&crew->spool, early->offset, early->size);
        if (!finished.output)
            return fail_errno(failure, CODE_FAULT, NULL, "read a temporary file");
        bar_clear(&crew->bar);
        const bool going = crew->plan->collect(&finished, crew->plan->user, failure);
        free(finished.output);
        if (!going)
            return false;
    }
    if (crew->collected + crew->running == crew->started)
        crew->spool.size = 0;
    return true;
}

static void tell_to_stop(const Crew *crew) {
    for (size_t place = 0; place < crew->running; place++)
        (void)kill(crew->workers[place].pid, SIGTERM);
}

static bool supervise(Crew *crew, Failure *failure) {
    bool stopping = false;
    while (crew->collected < (stopping ? crew->started : crew->plan->count)) {
        if (!listen_to_all(crew, failure) || !start_more(crew, failure))
            return false;
        if (!stopping && signals_caught()) {
            stopping = true;
            tell_to_stop(crew);
        }
        if (!collect_ready(crew, failure))
            return false;
        bar_show(&crew->bar, crew->started - crew->running);
    }
    return true;
}

bool workers_run(const Workers *workers, Failure *failure) {
    Crew crew = {.plan = workers,
                 .workers = calloc((size_t)workers->jobs, sizeof(Worker)),
                 .pipes = calloc((size_t)workers->jobs, sizeof(struct pollfd)),
                 .early = calloc(workers->count + 1, sizeof(Early)),
                 .bar = bar_begin(workers->settings, workers->count)};
    signals_catch(5, NULL);
    const bool ready = crew.workers && crew.pipes && crew.early;
    const bool done = ready ? supervise(&crew, failure) : fail_memory(failure);
    bar_clear(&crew.bar);
    tell_to_stop(&crew);
    while (crew.running > 0)
        retire(&crew, crew.running - 1);
    for (size_t i = crew.collected; i < crew.started; i++)
        free(crew.early[i].output);
    spool_free(&crew.spool);
    free(crew.early);
    free(crew.pipes);
    free(crew.workers);
    return done;
}
