/* A small heuristic for "Survival Signal". Like a contest entry, it needs only the C library. */
#ifndef HEURISTIC_H
#define HEURISTIC_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* Reads a board and writes the best answer that it finds, or nothing if it finds no beam. False
 * if the board cannot be read or has a side above 100. */
bool heuristic(FILE *in, FILE *out, uint64_t seed);

#endif
