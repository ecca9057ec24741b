#ifndef BASE_NUMBERS_H
#define BASE_NUMBERS_H

static inline int larger(int a, int b) {
    return a > b ? a : b;
}

static inline int smaller(int a, int b) {
    return a < b ? a : b;
}

/* For up to four bits, such as the sides of a junction. */
static inline int bit_count(unsigned bits) {
    return (int)(0x4332322132212110U >> 4 * bits & 0xFU);
}

#endif
