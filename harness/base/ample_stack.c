#include "base/ample_stack.h"

#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>

enum { AMPLE_STACK_BYTES = 1 << 20 };

static bool has_small_stack_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur < AMPLE_STACK_BYTES;
}

static bool start_with_ample_stack(pthread_t *thread, void *(*work)(void *context), void *context) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, AMPLE_STACK_BYTES);
    pthread_setattr_default_np(&attributes);
    pthread_attr_destroy(&attributes);
    return pthread_create(thread, NULL, work, context) == 0;
}

void call_with_ample_stack(void *(*work)(void *context), void *context) {
    pthread_t thread;
    if (has_small_stack_limit() && start_with_ample_stack(&thread, work, context))
        pthread_join(thread, NULL);
    else
        work(context);
}
