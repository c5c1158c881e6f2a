#include "benchmark/worker/core.h"

#include "base/clock.h"

#include <math.h>
#include <sched.h>

enum {
    WARM_UP_ITERATIONS = 100,
    TIMED_ITERATIONS = 800,
    PROBES_PER_CPU = 4,
    MOST_CPUS_TRIED = 4,
};

/* There is one aligned copy of this loop, because its speed depends on where it lies. */
__attribute__((noinline, aligned(64))) static void run_no_ops(int iterations) {
    for (int i = 0; i < iterations; i++)
        __asm__ volatile(".rept 64\nnop\n.endr");
}

double core_probe_ns(void) {
    run_no_ops(WARM_UP_ITERATIONS);
    int64_t start = clock_ns();
    run_no_ops(TIMED_ITERATIONS);
    return (double)(clock_ns() - start);
}

/* Returns the slowest of a few probes, since even a shared core is fast now and then. */
static double probe_this_cpu(void) {
    /* The first probe on a CPU finds its caches empty, so it does not count. */
    core_probe_ns();
    double slowest_ns = 0;
    for (int i = 0; i < PROBES_PER_CPU; i++)
        slowest_ns = fmax(slowest_ns, core_probe_ns());
    return slowest_ns;
}

static void pin_to_cpu(int cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
}

/* Probes the next few allowed CPUs after `first_cpu`, whose probe took `first_ns`. Returns the
 * quietest, which may be `first_cpu` itself. */
static int find_quietest_cpu(const cpu_set_t *allowed, int first_cpu, double first_ns) {
    int best_cpu = first_cpu;
    double best_ns = first_ns;
    int cpus_tried = 1;
    for (int step = 1; step < CPU_SETSIZE && cpus_tried < MOST_CPUS_TRIED; step++) {
        int cpu = (first_cpu + step) % CPU_SETSIZE;
        if (!CPU_ISSET(cpu, allowed))
            continue;
        pin_to_cpu(cpu);
        cpus_tried++;
        double probe_ns = probe_this_cpu();
        if (probe_ns < best_ns) {
            best_cpu = cpu;
            best_ns = probe_ns;
        }
    }
    return best_cpu;
}

void core_move_to_quietest(double quiet_ns) {
    int present_cpu = sched_getcpu();
    double present_ns = probe_this_cpu();
    if (present_ns <= quiet_ns)
        return;
    cpu_set_t allowed;
    if (present_cpu < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    int quietest_cpu = find_quietest_cpu(&allowed, present_cpu, present_ns);
    /* Pinning moves the thread at once, and it stays there when the pin is taken away. */
    pin_to_cpu(quietest_cpu);
    sched_setaffinity(0, sizeof allowed, &allowed);
}
