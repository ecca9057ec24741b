/* This file is in C++ only to catch exceptions, which would abort a C caller. Every exception
 * counts as a lack of memory, because that is why SAT libraries throw, and some have a class of
 * their own for it. */
#include "solvers/sat/engine.h"

#include "solvers/sat/ipasir.h"

#include <climits>
#include <cstdlib>
#include <memory>
#include <mutex>
#include <utility>
#include <vector>

namespace {

/* What is known of a variable, as bits. All but USED describe the last solve. */
enum : unsigned char { USED = 1, IS_TRUE = 2, FAILED_TRUE = 4, FAILED_FALSE = 8 };

/* CaDiCaL's construction and option setting touch state that its instances share. */
std::mutex creation_mutex;

struct Release {
    void operator()(void *solver) const {
        try {
            ipasir_release(solver);
        } catch (...) {
            return; /* only its memory is lost */
        }
    }
};

unsigned char failed_bit(int literal) {
    return literal > 0 ? FAILED_TRUE : FAILED_FALSE;
}

} // namespace

struct SatEngine {
    std::unique_ptr<void, Release> solver;
    bool (*stopped)(void *) = nullptr;
    void *context = nullptr;
    std::vector<unsigned char> variables;
    int learnt = 0;
    bool out_of_memory = false; /* the solver is then in no state to be used */
};

namespace {

int poll_stop(void *state) {
    const auto *engine = static_cast<const SatEngine *>(state);
    return engine->stopped && engine->stopped(engine->context);
}

#ifdef EXACTMIRRORS_CADICAL_EXTRAS
// NOLINTNEXTLINE(readability-non-const-parameter): IPASIR gives the type
void count_learnt(void *state, int * /*clause*/) {
    static_cast<SatEngine *>(state)->learnt++;
}
#endif

void *new_solver([[maybe_unused]] unsigned seed) {
    const std::lock_guard<std::mutex> lock(creation_mutex);
    void *solver = ipasir_init();
#ifdef EXACTMIRRORS_CADICAL_EXTRAS
    if (solver) {
        /* Version 1.5.3 otherwise reports a falsified clause on standard output. */
        ccadical_set_option(solver, "quiet", 1);
        /* Profiling costs a system call for each of the many short solves. */
        ccadical_set_option(solver, "profile", 0);
        /* These three suit one long solve, and only cost time in many short ones. */
        for (const char *option : {"chrono", "inprocessing", "lucky"})
            ccadical_set_option(solver, option, 0);
        constexpr unsigned seed_range = 2000000000;
        ccadical_set_option(solver, "seed", static_cast<int>(seed % seed_range));
    }
#endif
    return solver;
}

void mark_used(SatEngine *engine, int literal) {
    const size_t variable = std::abs(literal);
    if (variable >= engine->variables.size())
        engine->variables.resize(variable + 1);
    engine->variables[variable] |= USED;
}

bool has_bit(const SatEngine *engine, size_t variable, unsigned char bit) {
    return variable < engine->variables.size() && (engine->variables[variable] & bit);
}

/* The library aborts if it is asked for a solution or a core after another clause has been added,
 * so both are copied at once. Versions of CaDiCaL differ in what ipasir_val returns, and agree only
 * on its sign for a positive variable that has been used. */
void copy_solution(SatEngine *engine) {
    for (size_t variable = 1; variable < engine->variables.size(); variable++)
        if (has_bit(engine, variable, USED) &&
            ipasir_val(engine->solver.get(), static_cast<int>(variable)) > 0)
            engine->variables[variable] |= IS_TRUE;
}

void copy_core(SatEngine *engine, const int *assumptions, int count) {
    for (int i = 0; i < count; i++)
        if (ipasir_failed(engine->solver.get(), assumptions[i]))
            engine->variables[std::abs(assumptions[i])] |= failed_bit(assumptions[i]);
}

SatOutcome solve(SatEngine *engine, const int *assumptions, int count,
                 [[maybe_unused]] int conflict_limit) {
    void *solver = engine->solver.get();
    for (int i = 0; i < count; i++) {
        mark_used(engine, assumptions[i]);
        ipasir_assume(solver, assumptions[i]);
    }
#ifdef EXACTMIRRORS_CADICAL_EXTRAS
    ccadical_limit(solver, "conflicts", conflict_limit < 0 ? -1 : conflict_limit);
#endif
    switch (ipasir_solve(solver)) {
    case IPASIR_SATISFIED:
        copy_solution(engine);
        return SAT_SATISFIED;
    case IPASIR_REFUTED:
        copy_core(engine, assumptions, count);
        return SAT_REFUTED;
    default:
        return SAT_UNDECIDED;
    }
}

} // namespace

SatEngine *sat_engine_new(unsigned seed, bool (*stopped)(void *), void *context) {
    try {
        auto engine = std::make_unique<SatEngine>();
        engine->solver.reset(new_solver(seed));
        if (!engine->solver)
            return nullptr;
        engine->stopped = stopped;
        engine->context = context;
        ipasir_set_terminate(engine->solver.get(), engine.get(), poll_stop);
#ifdef EXACTMIRRORS_CADICAL_EXTRAS
        ipasir_set_learn(engine->solver.get(), engine.get(), INT_MAX, count_learnt);
#endif
        return engine.release();
    } catch (...) {
        return nullptr;
    }
}

int sat_engine_take_learnt(SatEngine *engine) {
#ifndef EXACTMIRRORS_CADICAL_EXTRAS
    engine->learnt++;
#endif
    return std::exchange(engine->learnt, 0);
}

void sat_engine_free(SatEngine *engine) {
    /* CaDiCaL is not exception safe: after a failed allocation its destructor may free a wrong
     * pointer. Losing its memory is better than an abort. */
    if (engine && engine->out_of_memory) {
        [[maybe_unused]] const void *abandoned = engine->solver.release();
    }
    delete engine;
}

void sat_engine_add(SatEngine *engine, const int *literals, int count) {
    if (engine->out_of_memory)
        return;
    try {
        for (int i = 0; i < count; i++) {
            mark_used(engine, literals[i]);
            ipasir_add(engine->solver.get(), literals[i]);
        }
        ipasir_add(engine->solver.get(), 0);
    } catch (...) {
        engine->out_of_memory = true;
    }
}

SatOutcome sat_engine_solve(SatEngine *engine, const int *assumptions, int count,
                            int conflict_limit) {
    for (unsigned char &bits : engine->variables)
        bits &= USED;
    if (engine->out_of_memory)
        return SAT_OUT_OF_MEMORY;
    /* An easy solve ends before the library polls at all. */
    if (poll_stop(engine))
        return SAT_UNDECIDED;
    try {
        return solve(engine, assumptions, count, conflict_limit);
    } catch (...) {
        engine->out_of_memory = true;
        return SAT_OUT_OF_MEMORY;
    }
}

bool sat_engine_value(SatEngine *engine, int variable) {
    return has_bit(engine, variable, IS_TRUE);
}

bool sat_engine_failed(SatEngine *engine, int literal) {
    return has_bit(engine, std::abs(literal), failed_bit(literal));
}
