#include "simulation.h"

#include <math.h>
#include <string.h>

static double depth_at(const struct recursion *recursion, unsigned long n) {
    if (n < recursion->onset || (recursion->cut && n > recursion->cut) ||
        (recursion->period && n % recursion->period != recursion->phase))
        return 0;
    n = recursion->tooth ? n % recursion->tooth : n;
    double size = (double)n, bits = n ? 64 - __builtin_clzl(n) : 0;
    const double depths[] = {[HALVING] = bits,       [SQUARE_ROOT] = floor(sqrt(size)),
                             [LINE] = size,          [N_LOG_N] = size * bits,
                             [SQUARE] = size * size, [DOUBLING] = exp2(fmin(size, 100))};
    return fmin(depths[recursion->shape],
                recursion->deepest ? (double)recursion->deepest : INFINITY);
}

static struct observation run_simulation(struct subject *subject,
                                         const struct run_request *request) {
    struct simulation *simulation = (struct simulation *)subject;
    const struct recursion *recursion = &simulation->recursion;
    bool refuses = recursion->limit && request->n > recursion->limit;
    double depth = refuses && !recursion->checks_late ? 0 : depth_at(recursion, request->n);
    double stairs = floor(depth / fmax(1, (double)recursion->stair_levels));
    double peak =
        (double)(recursion->base + (request->n == recursion->odd_n ? recursion->odd_bytes : 0)) +
        (double)(simulation->runs++ * 7 % 11 * recursion->jitter) / 10 +
        fmax((double)recursion->scratch,
             recursion->runs_elsewhere ? 0 : stairs * (double)recursion->stair_bytes);
    double room = (double)(request->limits.stack_bytes - SIMULATED_RESERVE);
    struct observation run = {
        .n = request->n,
        .stack_bytes = request->limits.stack_bytes,
        .status = refuses ? STATUS_REFUSED : STATUS_OK,
        .seconds =
            recursion->seconds_per_n_squared * (double)request->n * (double)request->n +
            (recursion->time_base && !refuses ? 1e-9 * pow(recursion->time_base, (double)request->n)
                                              : 0),
        .reserve = SIMULATED_RESERVE,
        .has_jit = recursion->has_jit,
        .knows_stack_size = recursion->knows_stack_size,
        .doubt = recursion->runs_elsewhere && depth > 0 ? "it runs elsewhere" : NULL,
    };
    /* A stack that doubles takes as long to fill as a run that fills it. Others fill at once. */
    if (peak > room && recursion->time_base)
        run.seconds =
            recursion->shape == DOUBLING
                ? 1e-9 * pow(recursion->time_base, log2(room / (double)recursion->stair_bytes))
                : 0;
    simulation->largest_n = request->n > simulation->largest_n ? request->n : simulation->largest_n;
    bool is_late = run.seconds > request->limits.seconds;
    simulation->seconds += fmin(run.seconds, request->limits.seconds);
    if (peak > room && !(is_late && recursion->time_base)) {
        run.status = STATUS_OVERFLOW;
    } else if (is_late || (recursion->hangs_from && request->n >= recursion->hangs_from)) {
        run.status = STATUS_TIMEOUT;
        simulation->timeouts++;
    } else {
        run.peak_stack = (size_t)peak;
        run.headroom = run.least_room = (size_t)(room - peak);
    }
    if (request->calls_twice && recursion->fails_when_called_twice)
        run.status = STATUS_WRONG_VALUE;
    return run;
}

static void close_simulation(struct subject *subject) {
    (void)subject;
}

struct run_history simulation_open(struct simulation *simulation, size_t stack_bytes) {
    simulation->subject =
        (struct subject){.name = {"f", "s", "b", .kind = SUBJECT_CASE},
                         .range = simulation->recursion.range,
                         .largest_size = 10000,
                         .exponential = simulation->recursion.exponential,
                         .may_vary = simulation->recursion.jitter || simulation->recursion.has_jit,
                         .run = run_simulation,
                         .close = close_simulation};
    return run_history_start(&simulation->subject, (struct limits){stack_bytes, 1UL << 31, 10});
}

struct record simulate_growth(const struct recursion *recursion, unsigned long up_to,
                              struct simulation *simulation) {
    struct simulation own;
    simulation = simulation ?: &own;
    *simulation = (struct simulation){.recursion = *recursion};
    struct run_history history = simulation_open(simulation, 8 << 20);
    struct query query = USUAL_QUERY;
    query.up_to = up_to;
    struct record record = measure_growth(&history, &query);
    run_history_free(&history);
    return record;
}

struct record simulate_threshold(const struct recursion *recursion, size_t stack_bytes,
                                 unsigned long up_to, unsigned long at_least, bool *met) {
    struct simulation simulation = {.recursion = *recursion};
    struct run_history history = simulation_open(&simulation, stack_bytes);
    struct query query = USUAL_QUERY;
    query.up_to = up_to;
    query.at_least = at_least;
    const char *shortfall = NULL;
    struct record record = measure_threshold(&history, &query, stack_bytes, &shortfall);
    if (met)
        *met = !shortfall;
    run_history_free(&history);
    return record;
}

void simulate_for_python(const struct recursion *recursion, size_t stack_bytes,
                         unsigned long answer[9]) {
    struct record record = simulate_threshold(recursion, stack_bytes, NONE, NONE, NULL);
    struct threshold found = record.threshold;
    const unsigned long figures[] = {found.verdict,    found.boundary,     found.completes_at,
                                     found.refuses_at, found.overflows_at, found.tried_to,
                                     found.run_count,  found.safe_limit,   found.peak_stack_bytes};
    memcpy(answer, figures, sizeof figures);
}
