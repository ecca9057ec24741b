/* What the JavaScript module calls. Each call is a request in JSON and some files, and its reply is
 * the JSON that the program would write. Nothing here runs on two threads. */
#ifndef WEB_BINDING_BINDING_H
#define WEB_BINDING_BINDING_H

#include <stddef.h>

/* Makes room for the next call's next input, or returns NULL. The first input is the request:
 * {command, options, files, operands}. `files` has the names of the other inputs, of which the
 * first `operands` are the command's operands, and the rest are named by its options. */
char *web_input(size_t size);
/* Does what the request asks, and frees the inputs. The reply lasts until the next call. */
const char *web_call(void);

#endif
