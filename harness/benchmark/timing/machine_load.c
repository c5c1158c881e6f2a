#include "benchmark/timing/machine_load.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/sysinfo.h>

bool every_cpu_has_other_work(void) {
    FILE *file = fopen("/proc/loadavg", "re");
    if (!file)
        return false;
    /* The file reads "0.20 0.18 0.12 3/80 11206" if three threads are ready, including this one. */
    char digits[16] = "";
    bool is_read = fscanf(file, "%*s %*s %*s %15[0-9]", digits) == 1;
    fclose(file);
    if (!is_read)
        return false;
    long other_threads = strtol(digits, NULL, 10) - 1;
    return other_threads >= get_nprocs();
}
