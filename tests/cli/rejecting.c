/* The linker sends the program's calls of em_verify here. */
#include "exactmirrors.h"

em_code __wrap_em_verify(const em_board *board, const char *text, size_t size, em_claim *claim,
                         em_error *error);

em_code __wrap_em_verify(const em_board *board, const char *text, size_t size, em_claim *claim,
                         em_error *error) {
    (void)board, (void)text, (void)size, (void)claim, (void)error;
    return EM_ERROR_INPUT;
}
