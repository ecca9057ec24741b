#include "bounds/matching.h"

// LEMON allocates while it holds a bare lock, so after std::bad_alloc its destructors would wait
// for ever. No graph here is shared between threads, so it gets a lock that does nothing.
#define LEMON_BITS_LOCK_H
namespace lemon::bits {
struct Lock {
    void lock() {
    }
    void unlock() {
    }
};
} // namespace lemon::bits

// LEMON's ArrayMap copies default-constructed items. GCC sees that only after inlining, when being
// a system header no longer hides it.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <lemon/matching.h>
#include <lemon/smart_graph.h>
#pragma GCC diagnostic pop

#include <new>
#include <pthread.h>

namespace {

using Graph = lemon::SmartGraph;

constexpr unsigned reads_per_poll = 16384;
constexpr int nodes_for_own_stack = 4000;
constexpr size_t least_stack_bytes = 1U << 20, stack_bytes_per_node = 256;

struct Stopped {};

// LEMON has no way to be stopped, but it reads weights all the time, and unwinds cleanly.
struct Weights {
    using Key = Graph::Edge;
    using Value = int64_t;
    const Matching &matching;
    mutable unsigned reads = 0;

    Value operator[](Key edge) const {
        if (++reads % reads_per_poll == 0 && matching.stopped(matching.context))
            throw Stopped();
        return matching.edges[Graph::id(edge)].weight;
    }
};

MatchingOutcome solve(const Matching &matching) {
    Graph graph;
    graph.reserveNode(matching.node_count);
    graph.reserveEdge(matching.edge_count);
    for (int i = 0; i < matching.node_count; i++)
        graph.addNode();
    for (int i = 0; i < matching.edge_count; i++)
        graph.addEdge(Graph::nodeFromId(matching.edges[i].first),
                      Graph::nodeFromId(matching.edges[i].second));
    const Weights weights{matching};
    lemon::MaxWeightedPerfectMatching<Graph, Weights> solver(graph, weights);
    solver.fractionalInit();
    if (!solver.start())
        return MATCHING_IMPOSSIBLE;
    for (int i = 0; i < matching.edge_count; i++)
        matching.chosen[i] = solver.matching(Graph::edgeFromId(i));
    for (int i = 0; i < matching.node_count; i++)
        matching.potential[i] = solver.nodeValue(Graph::nodeFromId(i));
    return MATCHED;
}

struct Job {
    const Matching &matching;
    MatchingOutcome outcome;
};

void *run(void *context) {
    Job &job = *static_cast<Job *>(context);
    try {
        job.outcome = solve(job.matching);
    } catch (const Stopped &) {
        job.outcome = MATCHING_STOPPED;
    } catch (const std::bad_alloc &) {
        job.outcome = MATCHING_OUT_OF_MEMORY;
    }
    return nullptr;
}

} // namespace

// LEMON recurses once for each level of nested blossoms, so a large graph gets a stack to match.
MatchingOutcome matching_solve(const Matching *matching) {
    Job job{*matching, MATCHING_OUT_OF_MEMORY};
    if (matching->node_count < nodes_for_own_stack) {
        run(&job);
        return job.outcome;
    }
    pthread_attr_t attributes;
    pthread_t thread;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes,
                              least_stack_bytes +
                                  stack_bytes_per_node * static_cast<size_t>(matching->node_count));
    if (pthread_create(&thread, &attributes, run, &job) == 0)
        pthread_join(thread, nullptr);
    pthread_attr_destroy(&attributes);
    return job.outcome;
}
