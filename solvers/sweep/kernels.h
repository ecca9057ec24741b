/* The two loops in which the sweep's table spends its time. */
#ifndef SOLVERS_SWEEP_KERNELS_H
#define SOLVERS_SWEEP_KERNELS_H

#include <stddef.h>
#include <stdint.h>

/* A length that is not gained. Sums stop at MOST_LOSS, which also stands for "impossible". */
typedef uint16_t Loss;
enum { MOST_LOSS = UINT16_MAX };

typedef struct {
    const Loss *losses;
    const Loss *barred; /* NULL, or for each of them 0 or MOST_LOSS, to be added too */
    Loss added;
} Source;

/* Each `size` is a power of two. */
typedef struct {
    /* Copies to the first half of `to` the entries whose index has that bit clear, and the others
     * to the second half. */
    void (*split)(Loss *to, const Loss *from, size_t size, int bit);
    /* Gives each entry the least of the sources' sums. */
    void (*least)(Loss *to, size_t size, const Source *sources, int count);
} Kernels;

extern const Kernels PORTABLE_KERNELS;
/* The fastest that this processor can run. */
const Kernels *kernels_best(void);

#endif
