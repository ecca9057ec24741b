#include "encoders/export/printer.h"

#include <stdio.h>

const char SINK_REFUSED[] = "the export could not be written";

enum { BUFFER_SIZE = 1 << 16, PIECE_SIZE = 1024 };

struct Printer {
    Arena *arena;
    ExportSink sink;
    void *context;
    size_t used;
    char buffer[BUFFER_SIZE];
};

Printer *printer_new(Arena *arena, ExportSink sink, void *context) {
    Printer *const printer = NEW(arena, Printer, 1);
    printer->arena = arena;
    printer->sink = sink;
    printer->context = context;
    return printer;
}

void printer_flush(Printer *printer) {
    if (!printer->sink(printer->context, printer->buffer, printer->used))
        arena_fail(printer->arena, SINK_REFUSED);
    printer->used = 0;
}

void print_text(Printer *printer, const char *text) {
    for (; *text; text++) {
        if (printer->used == BUFFER_SIZE)
            printer_flush(printer);
        printer->buffer[printer->used++] = *text;
    }
}

void print(Printer *printer, const char *format, ...) {
    char piece[PIECE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(piece, sizeof piece, format, arguments);
    va_end(arguments);
    print_text(printer, piece);
}

void print_number(Printer *printer, int number) {
    char digits[16] = "";
    char *first = digits + sizeof digits - 1;
    unsigned rest = number < 0 ? 0U - (unsigned)number : (unsigned)number;
    do {
        *--first = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0)
        *--first = '-';
    print_text(printer, first);
}
