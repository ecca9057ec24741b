#include "search/polish_best.h"

#include "heuristics/crossover.h"

bool polish_best(SearchThread *thread, Polish *polish, bool other_threads) {
    bool *const beam = NEW(thread->arena, bool, thread->graph->wire_count);
    bool *const best = NEW(thread->arena, bool, thread->graph->wire_count);
    const em_phase outer = meter_enter(&thread->meter, EM_PHASE_POLISH);
    search_thread_best_beam(thread, beam);
    const int gain = polish_pass(thread->arena, polish, thread->graph, beam, &thread->search);
    if (gain > 0 && other_threads && !search_stopped(&thread->search)) {
        search_thread_best_beam(thread, best);
        beam_crossover(thread->arena, thread->graph, beam, best, &thread->meter.effort);
    }
    search_thread_offer(thread, beam);
    meter_enter(&thread->meter, outer);
    arena_free(best);
    arena_free(beam);
    return gain > 0;
}
