/* Stands in for libFuzzer in other builds: runs the target once on each file named. */
#include "fuzz/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv) {
    static uint8_t data[1 << 20];
    for (int i = 1; i < argc; i++) {
        FILE *file = fopen(argv[i], "rb");
        if (!file) {
            perror(argv[i]);
            return 2;
        }
        LLVMFuzzerTestOneInput(data, fread(data, 1, sizeof data, file));
        (void)fclose(file);
    }
    return argc > 1 ? 0 : 2;
}
