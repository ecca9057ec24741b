#include "text/error.h"

#include <stdio.h>
#include <string.h>

/* Drops the last character of a cut message unless it is ASCII: it may have lost bytes. */
static void drop_cut_character(char *message) {
    size_t length = strlen(message);
    while (length > 0 && ((unsigned char)message[length - 1] & 0xC0U) == 0x80U)
        length--;
    if (length > 0 && (unsigned char)message[length - 1] >= 0xC0U)
        length--;
    message[length] = '\0';
}

static void append(em_error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
static void append(em_error *error, const char *format, va_list arguments) {
    const size_t used = strlen(error->message);
    const size_t room = sizeof error->message - used;
    if (vsnprintf(error->message + used, room, format, arguments) >= (int)room)
        drop_cut_character(error->message);
}

em_code error_vset(em_error *error, em_code code, const char *format, va_list arguments) {
    if (error) {
        *error = (em_error){.code = code};
        append(error, format, arguments);
    }
    return code;
}

em_code error_set(em_error *error, em_code code, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    error_vset(error, code, format, arguments);
    va_end(arguments);
    return code;
}

void error_hint(em_error *error, const char *format, ...) {
    static const char separator[] = "; ";
    if (!error || strlen(error->message) + sizeof separator > sizeof error->message)
        return;
    memcpy(error->message + strlen(error->message), separator, sizeof separator);
    va_list arguments;
    va_start(arguments, format);
    append(error, format, arguments);
    va_end(arguments);
}
