#include "web/binding/binding.h"

#include "web/binding/commands.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_INPUTS = 2 + EM_MAX_MISSIONS };

static struct {
    Text texts[MOST_INPUTS];
    char *names[MOST_INPUTS]; /* from index 1 */
    size_t count;
    bool failed;
} inputs;

char *web_input(size_t size) {
    Text *const text = inputs.count < MOST_INPUTS ? &inputs.texts[inputs.count++] : NULL;
    char *const room = text ? text_reserve(text, size) : NULL;
    if (room)
        text_commit(text, size);
    inputs.failed |= !room;
    return room;
}

/* Operands may share a name, so they are told apart by their names' addresses. The library itself
 * refuses a text that is too large. */
static bool read_input(const char *name, size_t max_size, Text *text, Failure *failure) {
    (void)max_size;
    size_t found = 0;
    for (size_t i = 1; i < inputs.count && inputs.names[found] != name; i++)
        found = strcmp(inputs.names[i], name) == 0 ? i : found;
    *text = (Text){0};
    if (!found)
        return fail(failure, CODE_USAGE, name, "it was not given");
    text_add(text, inputs.texts[found].bytes, inputs.texts[found].size);
    return !text->failed || fail_memory(failure);
}

static bool is_coordinate(double number) {
    return number >= 0 && number <= INT_MAX && number == floor(number);
}

/* The greatest number stands for Infinity, which JSON lacks. No option takes NaN. */
static em_value value_of(json_t *json) {
    double x = -1, y = -1;
    const double number = json_is_number(json) ? json_number_value(json) : NAN;
    if (json_is_boolean(json))
        return (em_value){EM_VALUE_SWITCH, .number = json_is_true(json)};
    if (json_is_string(json))
        return (em_value){EM_VALUE_WORD, .word = json_string_value(json)};
    if (json_unpack(json, "[FF!]", &x, &y) == 0 && is_coordinate(x) && is_coordinate(y))
        return (em_value){EM_VALUE_HOLE, .x = (int)x, .y = (int)y};
    return (em_value){EM_VALUE_NUMBER, .number = number == DBL_MAX ? INFINITY : number};
}

/* An option of another search asks for nothing at its default. Any other is refused. */
static bool take_unknown(const WebCommand *command, const Option *table, const char *name,
                         const em_value *value, Failure *failure) {
    const Option *const other = option_find(SEARCH_OPTIONS, name);
    em_error error;
    if (other && (command->options.question & FOR_ALL) && option_is_initial(other, value))
        return true;
    if (other && command->options.question) {
        options_refuse(name, command->options.question, &error);
        return fail_library(failure, NULL, &error);
    }
    Text names = {0};
    for (const Option *option = table; option->name[0]; option++)
        text_print(&names, " %s", option->name);
    fail(failure, CODE_USAGE, NULL, "no option %.60s here; there are:%s", name,
         names.size ? names.bytes : " none");
    text_free(&names);
    return false;
}

static bool read_options(const WebCommand *command, json_t *options, CommonSettings *settings,
                         Failure *failure) {
    Option table[MAX_OPTIONS];
    settings_options(&command->options, table);
    for (void *pair = json_object_iter(options); pair;
         pair = json_object_iter_next(options, pair)) {
        const char *const name = json_object_iter_key(pair);
        const Option *const option = option_find(table, name);
        const em_value value = value_of(json_object_iter_value(pair));
        if (option ? !settings_set(settings, option, &value, failure)
                   : !take_unknown(command, table, name, &value, failure))
            return false;
    }
    return true;
}

/* A reply's text, if it has one, goes into its JSON. NULL after a failure. */
static json_t *respond(const json_t *request, Failure *failure) {
    const WebCommand *const command = web_command(report_text(request, "command"));
    CommonSettings *const settings = settings_new(&command->options);
    Reply reply = {0};
    if (!settings)
        return NULL;
    for (size_t i = 1; i < inputs.count; i++)
        inputs.names[i] =
            (char *)json_string_value(json_array_get(json_object_get(request, "files"), i - 1));
    settings->operands = inputs.names + 1;
    settings->operand_count = (int)json_number_value(json_object_get(request, "operands"));
    settings->json = true;
    settings->read = read_input;
    const bool replied =
        read_options(command, json_object_get(request, "options"), settings, failure) &&
        command->respond(settings, &reply, failure);
    if (replied && (reply.text.size || reply.text.failed))
        report_add(&reply.json, command->text_key,
                   reply.text.failed ? NULL : json_stringn(reply.text.bytes, reply.text.size));
    json_t *const json = replied ? json_incref(reply.json) : NULL;
    if (replied && !json)
        fail_memory(failure);
    reply_free(&reply);
    free(settings);
    return json;
}

const char *web_call(void) {
    static char *text;
    free(text);
    Failure failure;
    fail_memory(&failure);
    json_t *const request = inputs.failed ? NULL
                                          : json_loadb(inputs.texts->bytes, inputs.texts->size,
                                                       JSON_DECODE_INT_AS_REAL, NULL);
    json_t *reply = request ? respond(request, &failure) : NULL;
    while (inputs.count > 0)
        text_free(&inputs.texts[--inputs.count]);
    inputs.failed = false;
    reply = reply ? reply : failure_json(&failure);
    text = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(reply);
    json_decref(request);
    return text ? text : "{\"status\":\"error\",\"message\":\"out of memory\",\"exit_code\":4}";
}
