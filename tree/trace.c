#include "tree/trace.h"

static int compare_lanes(const void *left, const void *right)
{
    long a = ((const struct lane *)left)->thread_id, b = ((const struct lane *)right)->thread_id;
    return (a > b) - (a < b);
}

static int compare_samples(const void *left, const void *right)
{
    const struct timed_sample *a = left, *b = right;
    return a->start_ms != b->start_ms ? (a->start_ms > b->start_ms) - (a->start_ms < b->start_ms)
                                      : (int)a->stack - (int)b->stack;
}

static bool is_in_order(const struct lane *lane)
{
    for (size_t i = 1; i < lane->samples.count; i++)
        if (lane->samples.items[i].start_ms < lane->samples.items[i - 1].start_ms)
            return false;
    return true;
}

void trace_sort(struct trace *trace)
{
    ARRAY_SORT(trace->lanes, compare_lanes);
    ARRAY_EACH (lane, trace->lanes)
        if (!is_in_order(lane))
            ARRAY_SORT(lane->samples, compare_samples);
}

void trace_free(struct trace *trace)
{
    ARRAY_EACH (lane, trace->lanes)
        free(lane->samples.items);
    free(trace->lanes.items);

    *trace = (struct trace){0};
}

const struct lane *trace_lane(const struct trace *trace, long thread_id)
{
    return trace->lanes.count ? bsearch(&(struct lane){thread_id}, trace->lanes.items, trace->lanes.count,
                                        sizeof *trace->lanes.items, compare_lanes)
                              : NULL;
}
