#include "program/count/call_graph.h"

#include "base/memory.h"

#include <stdlib.h>

struct call_graph call_graph_of(struct profile profile, size_t symbol_count) {
    return (struct call_graph){.profile = profile,
                               .symbol_count = symbol_count,
                               .is_left_out = zeroed_array(symbol_count, sizeof(bool)),
                               .cycles = zeroed_array(symbol_count, sizeof(size_t))};
}

void call_graph_free(struct call_graph *graph) {
    free(graph->is_left_out);
    free(graph->cycles);
    *graph = (struct call_graph){0};
}

enum direction { TO_CALLEES, TO_CALLERS };

/* Returns a flag for each id, which is set for `start` and for all that calls lead to from there.
 * The caller frees the array. */
static bool *reached_from(const struct call_graph *graph, size_t start, enum direction direction) {
    bool *is_reached = zeroed_array(graph->symbol_count, sizeof *is_reached);
    is_reached[start] = true;
    bool reached_more = true;
    while (reached_more) {
        reached_more = false;
        for (size_t i = 0; i < graph->profile.count; i++) {
            const struct call *call = &graph->profile.items[i];
            size_t from = direction == TO_CALLEES ? call->caller->id : call->callee->id;
            size_t to = direction == TO_CALLEES ? call->callee->id : call->caller->id;
            if (is_reached[from] && !is_reached[to] && !graph->is_left_out[to]) {
                is_reached[to] = true;
                reached_more = true;
            }
        }
    }
    return is_reached;
}

static bool leaves_a_frame(const struct call_graph *graph, const bool *is_member) {
    for (size_t i = 0; i < graph->profile.count; i++) {
        const struct call *call = &graph->profile.items[i];
        if (is_member[call->caller->id] && is_member[call->callee->id] && !call->is_jump)
            return true;
    }
    return false;
}

size_t find_cycle(struct call_graph *graph, const struct symbol *symbol) {
    if (graph->is_left_out[symbol->id] || graph->cycles[symbol->id] != NO_CYCLE)
        return graph->cycles[symbol->id];

    bool *is_member = reached_from(graph, symbol->id, TO_CALLEES);
    bool *leads_back = reached_from(graph, symbol->id, TO_CALLERS);
    for (size_t id = 0; id < graph->symbol_count; id++)
        is_member[id] = is_member[id] && leads_back[id];
    if (leaves_a_frame(graph, is_member)) {
        graph->cycle_count++;
        for (size_t id = 0; id < graph->symbol_count; id++)
            if (is_member[id])
                graph->cycles[id] = graph->cycle_count;
    }
    free(is_member);
    free(leads_back);
    return graph->cycles[symbol->id];
}

size_t cycle_of_call(const struct call_graph *graph, const struct call *call) {
    size_t cycle = graph->cycles[call->caller->id];
    return cycle == graph->cycles[call->callee->id] ? cycle : NO_CYCLE;
}
