/* A program for `judge` to run under Wine, where there are no Unix commands. The name that it is
 * copied to says what it does. */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static int copy(FILE *file) {
    for (int byte; file && (byte = fgetc(file)) != EOF;)
        (void)putchar(byte);
    return !file;
}

static int cat(char **names) {
    int status = *names ? 0 : copy(stdin);
    for (; *names; names++) {
        FILE *const file = fopen(*names, "rb");
        status |= copy(file);
        if (file)
            (void)fclose(file);
    }
    return status;
}

/* Holds so many megabytes for so many seconds. */
static int hold(const char *megabytes, const char *seconds) {
    const size_t size = strtoull(megabytes, NULL, 10) << 20U;
    volatile char *const bytes = malloc(size + 1);
    for (size_t i = 0; bytes && i < size; i += 4096)
        bytes[i] = 1;
    Sleep((DWORD)(1000 * strtod(seconds, NULL)));
    free((void *)bytes);
    return 0;
}

int main(int argc, char **argv) {
    char name[_MAX_FNAME];
    _splitpath(argv[0], NULL, NULL, name, NULL);
    (void)_setmode(_fileno(stdout), _O_BINARY);
    if (strcmp(name, "cat") == 0)
        return cat(argv + 1);
    if (strcmp(name, "hold") == 0 && argc > 2)
        return hold(argv[1], argv[2]);
    if (strcmp(name, "detach") == 0 && argc > 1)
        return _spawnvp(_P_DETACH, argv[1], (const char *const *)argv + 1) == -1;
    if (strcmp(name, "crash") == 0)
        return TerminateProcess(GetCurrentProcess(), EXCEPTION_ACCESS_VIOLATION);
    if (strcmp(name, "refuse") == 0) /* as Windows' own cmd does when it cannot start a program */
        (void)fputs(GetCommandLineA(), stderr);
    while (strcmp(name, "yes") == 0 && puts("y") >= 0)
        continue;
    return strcmp(name, "true") != 0;
}
