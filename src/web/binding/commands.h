/* The module's commands. */
#ifndef WEB_BINDING_COMMANDS_H
#define WEB_BINDING_COMMANDS_H

#include "commands/settings.h"

typedef struct {
    const char *name;
    Responder respond;
    OptionSet options;
    const char *text_key; /* under which the reply's text, if it has one, goes into its JSON */
} WebCommand;

/* There must be one of that name. */
const WebCommand *web_command(const char *name);

#endif
