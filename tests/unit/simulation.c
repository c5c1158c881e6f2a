/* Works out each run of a simulated subject from its description, and runs measures on it. */
#include "simulation.h"

#include <math.h>
#include <string.h>

enum { LARGEST_SIZE = 10000, TIMEOUT_SECONDS = 10 };

static const size_t MEMORY_BYTES = 1UL << 31;
static const double NANOSECOND = 1e-9;

static bool refuses(const struct recursion *recursion, unsigned long n) {
    return recursion->limit && n > recursion->limit;
}

static bool recurses_at(const struct recursion *recursion, unsigned long n) {
    if (refuses(recursion, n) && !recursion->checks_late)
        return false;
    if (n < recursion->onset || (recursion->cut && n > recursion->cut))
        return false;
    return !recursion->period || n % recursion->period == recursion->phase;
}

static double depth_of_shape(enum depth_shape shape, unsigned long n) {
    /* A depth of 2 to this power overflows any stack, and is still finite. */
    enum { LARGEST_EXPONENT = 100, BITS_IN_N = 64 };
    double size = (double)n;
    double bits = n > 0 ? BITS_IN_N - __builtin_clzl(n) : 0;
    const double depths[] = {
        [FLAT] = 0,
        [HALVING] = bits,
        [SQUARE_ROOT] = floor(sqrt(size)),
        [LINE] = size,
        [N_LOG_N] = size * bits,
        [SQUARE] = size * size,
        [DOUBLING] = exp2(fmin(size, LARGEST_EXPONENT)),
    };
    return depths[shape];
}

static double depth_at(const struct recursion *recursion, unsigned long n) {
    if (!recurses_at(recursion, n))
        return 0;
    if (recursion->restart_period)
        n %= recursion->restart_period;
    double depth = depth_of_shape((enum depth_shape)recursion->shape, n);
    return recursion->deepest ? fmin(depth, (double)recursion->deepest) : depth;
}

/* Successive runs take from 0 to 10 tenths of the jitter, in an order that is mixed but fixed. */
static double jitter_of_next_run(const struct simulation *simulation) {
    enum { STRIDE = 7, TENTHS = 10 };
    unsigned long tenths = simulation->runs * STRIDE % (TENTHS + 1);
    return (double)(tenths * simulation->recursion.jitter) / TENTHS;
}

/* The peak on a stack that is large enough. */
static double peak_of_next_run(const struct simulation *simulation, unsigned long n) {
    const struct recursion *recursion = &simulation->recursion;
    unsigned long fixed_bytes = recursion->base;
    if (n == recursion->odd_n)
        fixed_bytes += recursion->odd_bytes;
    double frames = floor(depth_at(recursion, n) / fmax(1, (double)recursion->levels_per_frame));
    double recursion_bytes =
        recursion->runs_elsewhere ? 0 : frames * (double)recursion->frame_bytes;
    return (double)fixed_bytes + jitter_of_next_run(simulation) +
           fmax((double)recursion->scratch, recursion_bytes);
}

static double seconds_to_finish(const struct recursion *recursion, unsigned long n) {
    double seconds = recursion->seconds_per_n_squared * (double)n * (double)n;
    if (recursion->time_base && !refuses(recursion, n))
        seconds += NANOSECOND * pow(recursion->time_base, (double)n);
    return seconds;
}

/* For a subject whose time explodes. A stack that doubles with n takes as long to overflow as the
 * run that just fills it. Any other overflows at once, on its first way down. */
static double seconds_to_overflow(const struct recursion *recursion, double room) {
    if (recursion->shape != DOUBLING)
        return 0;
    double n_that_fills = log2(room / (double)recursion->frame_bytes);
    return NANOSECOND * pow(recursion->time_base, n_that_fills);
}

static void count_run(struct simulation *simulation, const struct observation *run,
                      double time_limit) {
    simulation->runs++;
    simulation->seconds += fmin(run->seconds, time_limit);
    if (run->status == STATUS_TIMEOUT)
        simulation->timeouts++;
    if (run->n > simulation->largest_n)
        simulation->largest_n = run->n;
}

static struct observation run_simulation(struct subject *subject,
                                         const struct run_request *request) {
    struct simulation *simulation = (struct simulation *)subject;
    const struct recursion *recursion = &simulation->recursion;
    unsigned long n = request->n;
    struct observation run = {
        .n = n,
        .stack_bytes = request->limits.stack_bytes,
        .seconds = seconds_to_finish(recursion, n),
        .reserve = SIMULATED_RESERVE,
        .has_jit = recursion->has_jit,
        .knows_stack_size = recursion->knows_stack_size,
    };
    if (recursion->runs_elsewhere && depth_at(recursion, n) > 0)
        run.doubt = "it runs elsewhere";

    double peak = peak_of_next_run(simulation, n);
    double room = (double)(request->limits.stack_bytes - SIMULATED_RESERVE);
    bool overflows = peak > room;
    if (overflows && recursion->time_base) {
        run.seconds = seconds_to_overflow(recursion, room);
        overflows = run.seconds <= request->limits.seconds;
    }
    bool hangs = recursion->hangs_from && n >= recursion->hangs_from;

    if (overflows) {
        run.status = STATUS_OVERFLOW;
    } else if (hangs || run.seconds > request->limits.seconds) {
        run.status = STATUS_TIMEOUT;
    } else {
        run.status = refuses(recursion, n) ? STATUS_REFUSED : STATUS_OK;
        run.peak_stack = (size_t)peak;
        run.headroom = (size_t)(room - peak);
        run.least_room = run.headroom;
    }
    count_run(simulation, &run, request->limits.seconds);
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
                         .largest_size = LARGEST_SIZE,
                         .exponential = simulation->recursion.exponential,
                         .may_vary = simulation->recursion.jitter || simulation->recursion.has_jit,
                         .run = run_simulation,
                         .close = close_simulation};
    struct limits limits = {
        .stack_bytes = stack_bytes, .memory_bytes = MEMORY_BYTES, .seconds = TIMEOUT_SECONDS};
    return run_history_start(&simulation->subject, limits);
}

struct record simulate_growth(const struct recursion *recursion, unsigned long up_to,
                              struct simulation *simulation) {
    struct simulation own;
    if (!simulation)
        simulation = &own;
    *simulation = (struct simulation){.recursion = *recursion};
    struct run_history history = simulation_open(simulation, USUAL_STACK_BYTES);
    struct query query = BLANK_QUERY;
    query.up_to = up_to;
    struct record record = measure_growth(&history, &query);
    run_history_free(&history);
    return record;
}

struct record simulate_threshold(const struct recursion *recursion, size_t stack_bytes,
                                 unsigned long up_to, unsigned long at_least, bool *met) {
    struct simulation simulation = {.recursion = *recursion};
    struct run_history history = simulation_open(&simulation, stack_bytes);
    struct query query = BLANK_QUERY;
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
