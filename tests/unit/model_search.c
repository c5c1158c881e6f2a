/* Runs the threshold search on a model of a stack, for tests/test_properties.py. */
#include "measure/search.h"

struct model {
    unsigned long stack, base, stair_bytes, stair_levels; /* peak = base + stairs * stair_bytes */
    unsigned long depth_limit;                            /* it turns back above this */
    double assumed_slope;                                 /* 0 to search as if not linear */
    unsigned long range;
    unsigned long completes_at, overflows_at, probes, status; /* the answer */
};

static struct outcome probe(void *context, unsigned long n) {
    const struct model *model = context;
    unsigned long depth = n < model->depth_limit ? n : model->depth_limit;
    unsigned long peak = model->base + depth / model->stair_levels * model->stair_bytes;
    if (peak > model->stack)
        return (struct outcome){.status = RUN_STACK_OVERFLOW};
    return (struct outcome){.status = n > model->depth_limit ? RUN_STACK_LIMIT : RUN_OK,
                            .headroom = model->stack - peak};
}

void search_model(struct model *model) {
    struct threshold found =
        search_threshold(&(struct search){.probe = probe,
                                          .context = model,
                                          .stack_bytes = model->stack,
                                          .bytes_per_level = model->assumed_slope,
                                          .range = model->range});
    model->completes_at = found.completes_at;
    model->overflows_at = found.overflows_at;
    model->probes = (unsigned long)found.probes;
    model->status = threshold_status(&found);
}
