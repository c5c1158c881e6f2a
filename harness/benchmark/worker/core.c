#include "benchmark/worker/core.h"

#include "base/clock.h"

#include <math.h>
#include <sched.h>

enum { WARMING_TURNS = 100, TIMED_TURNS = 800, PROBES_A_CPU = 4, MOST_CPUS_TRIED = 4 };

__attribute__((noinline, aligned(64))) static void do_nothing(int turns) {
    for (int i = 0; i < turns; i++)
        __asm__ volatile(".rept 64\nnop\n.endr");
}

double core_probe_ns(void) {
    do_nothing(WARMING_TURNS);
    int64_t start = clock_ns();
    do_nothing(TIMED_TURNS);
    return (double)(clock_ns() - start);
}

static double slowest_of_a_few(void) {
    double slowest = 0;
    core_probe_ns();
    for (int i = 0; i < PROBES_A_CPU; i++)
        slowest = fmax(slowest, core_probe_ns());
    return slowest;
}

static void move_to(int cpu) {
    cpu_set_t only;
    CPU_ZERO(&only);
    CPU_SET(cpu, &only);
    sched_setaffinity(0, sizeof only, &only);
}

void core_move_to_quietest(double quiet_ns) {
    cpu_set_t allowed;
    int first = sched_getcpu(), best = first;
    double best_ns = slowest_of_a_few();
    if (best_ns <= quiet_ns || first < 0 || sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    for (int step = 1, tried = 1; step < CPU_SETSIZE && tried < MOST_CPUS_TRIED; step++) {
        int cpu = (first + step) % CPU_SETSIZE;
        if (!CPU_ISSET(cpu, &allowed))
            continue;
        move_to(cpu);
        tried++;
        double ns = slowest_of_a_few();
        best = ns < best_ns ? cpu : best;
        best_ns = fmin(best_ns, ns);
    }
    move_to(best);
    sched_setaffinity(0, sizeof allowed, &allowed);
}
