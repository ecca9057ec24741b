/* Arithmetic on numbers below a modulus of up to 64 bits. */
#ifndef COMPANIONS_MODULAR_H
#define COMPANIONS_MODULAR_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint64_t modular_product(uint64_t a, uint64_t b, uint64_t modulus) {
    if (modulus <= UINT32_MAX)
        return a * b % modulus;
#ifdef __SIZEOF_INT128__
    return (uint64_t)(__extension__((unsigned __int128)a * b % modulus));
#else
    uint64_t product = 0;
    for (; b > 0; b /= 2, a = a >= modulus - a ? a - (modulus - a) : 2 * a)
        if (b % 2)
            product = product >= modulus - a ? product - (modulus - a) : product + a;
    return product;
#endif
}

static inline uint64_t modular_power(uint64_t base, uint64_t exponent, uint64_t modulus) {
    uint64_t power = 1;
    for (; exponent > 0; exponent /= 2, base = modular_product(base, base, modulus))
        if (exponent % 2)
            power = modular_product(power, base, modulus);
    return power;
}

/* Miller and Rabin's test, which these twelve bases make exact for 64 bits. */
static inline bool is_prime(uint64_t number) {
    static const uint64_t BASES[] = {2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37};
    for (size_t i = 0; number > 1 && i < sizeof BASES / sizeof *BASES && BASES[i] < number; i++) {
        uint64_t exponent = number - 1, power;
        /* Halving the exponent takes a square root, and a prime has none of 1 but 1 and -1. */
        while ((power = modular_power(BASES[i], exponent, number)) == 1 && exponent % 2 == 0)
            exponent /= 2;
        if (power != 1 && (power != number - 1 || exponent == number - 1))
            return false;
    }
    return number > 1;
}

#endif
