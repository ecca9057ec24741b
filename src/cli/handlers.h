/* Setting signal handlers, and dying of a signal. A handler may call all of these. */
#ifndef CLI_HANDLERS_H
#define CLI_HANDLERS_H

#include <stdbool.h>

/* Calls that the signal interrupts are restarted. */
void handler_set(int number, void (*handler)(int));
/* As handler_set, and unblocks the signal in this thread. */
void handler_set_here(int number, void (*handler)(int));
/* A signal that the parent ignores, as a shell does for a background job, should stay ignored. */
bool signal_is_ignored(int number);
/* A shell ends its loop only if the child died of the signal, not if it merely exited. */
_Noreturn void die_of_signal(int number);

#endif
