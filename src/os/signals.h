/* The program's one way to handle signals. A stop signal (SIGINT, SIGTERM or SIGHUP) is noted first
 * and died of later, so that results can be saved in between. */
#ifndef OS_SIGNALS_H
#define OS_SIGNALS_H

#include <sys/types.h>

/* Makes a closed pipe or a file-size limit fail the write, rather than end the process. */
void signals_init(void);
/* From now on the first stop signal is noted, and is fatal only after `patience` seconds. `notify`,
 * unless NULL, is called from its handler. A signal inherited as ignored stays ignored. */
void signals_catch(unsigned patience, void (*notify)(void));
/* Makes the stop signals fatal at once again. */
void signals_release(void);
/* The signal that was noted, or 0. */
int signals_caught(void);
/* Dies of that signal, if there is one. A handler may call this. */
void signals_obey(void);
/* As fork. The child catches nothing, and gets SIGTERM if its parent dies. */
pid_t signals_fork(void);

#endif
