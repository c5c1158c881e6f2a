/* The sanitizers' options for the recbench that `make test-sanitized` builds. They are linked in,
 * because recbench passes ASAN_OPTIONS and UBSAN_OPTIONS on to the programs that it measures.
 *
 * Every report goes to a file, REPORT_PREFIX.PID. A test may ignore the stderr and the exit code of
 * recbench or of its tracer's process, but the goal still finds that file. */

/* The build gives an absolute path, since the tests and the tracer change folders. */
#ifndef REPORT_PREFIX
#define REPORT_PREFIX "report"
#endif

#define LOG_TO_FILE "log_path=\"" REPORT_PREFIX "\""

/* The sanitizers look these two names up. NOLINTBEGIN(*-reserved-identifier,cert-dcl*) */

/* The leak check is off, because a command leaves its results for the end of the process to free.
 * The unit tests check for leaks. */
const char *__asan_default_options(void) {
    return LOG_TO_FILE ":detect_leaks=0:detect_stack_use_after_return=1";
}

const char *__ubsan_default_options(void) {
    return LOG_TO_FILE ":print_stacktrace=1";
}

/* NOLINTEND(*-reserved-identifier,cert-dcl*) */
