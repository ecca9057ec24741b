/* The modulus is small so that a large N, which is only slow, is refused. */
#include "companions/lattice.h"
#include "fuzz/fuzz.h"

enum { MODULUS = 1009 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint64_t count = 0;
    Notes notes;
    em_error error;
    const em_code code = lattice_count((const char *)data, size, MODULUS, &count, &notes, &error);
    if (code != EM_OK && code != EM_ERROR_ARGUMENT)
        insist_on_refusal(code, &error);
    insist(count < MODULUS);
    return 0;
}
