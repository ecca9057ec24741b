/* Maximum-weight perfect matching: the one place that sees LEMON. */
#ifndef BOUNDS_MATCHING_H
#define BOUNDS_MATCHING_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* LEMON multiplies dual values by this, to keep them whole. */
enum { MATCHING_DUAL_SCALE = 4 };

typedef struct {
    int first, second;
    int64_t weight;
} MatchingEdge;

typedef struct {
    int node_count, edge_count;
    const MatchingEdge *edges;
    bool (*stopped)(void *context);
    void *context;
    bool *chosen;       /* out, by edge */
    int64_t *potential; /* out, by node: its dual value, scaled */
} Matching;

typedef enum {
    MATCHED,
    MATCHING_IMPOSSIBLE,
    MATCHING_STOPPED,
    MATCHING_OUT_OF_MEMORY
} MatchingOutcome;

MatchingOutcome matching_solve(const Matching *matching);

#ifdef __cplusplus
}
#endif

#endif
