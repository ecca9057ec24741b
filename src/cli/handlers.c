#include "cli/handlers.h"

#include <signal.h>
#include <stddef.h>
#include <unistd.h>

void handler_set(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    (void)sigaction(number, &action, NULL);
}

void handler_set_here(int number, void (*handler)(int)) {
    handler_set(number, handler);
    sigset_t one;
    sigemptyset(&one);
    sigaddset(&one, number);
    pthread_sigmask(SIG_UNBLOCK, &one, NULL);
}

bool signal_is_ignored(int number) {
    struct sigaction action;
    return sigaction(number, NULL, &action) != 0 || action.sa_handler == SIG_IGN;
}

void die_of_signal(int number) {
    handler_set_here(number, SIG_DFL);
    (void)raise(number);
    _exit(128 + number); /* a container's first process survives the signal */
}
