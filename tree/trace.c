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

static int compare_handovers(const void *left, const void *right)
{
    const struct handover *a = left, *b = right;
    return a->to != b->to ? (a->to > b->to) - (a->to < b->to)
                          : (a->time_ms > b->time_ms) - (a->time_ms < b->time_ms);
}

void handovers_sort(handover_list *handovers)
{
    ARRAY_SORT(*handovers, compare_handovers);
}

const struct handover *handover_to(const handover_list *handovers, long thread_id, double from_ms,
                                   double to_ms, bool starts)
{
    size_t low = 0, high = handovers->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (compare_handovers(&handovers->items[middle], &(struct handover){0, thread_id, from_ms}) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < handovers->count && handovers->items[low].to == thread_id &&
           handovers->items[low].time_ms <= to_ms;
         low++)
        if (handovers->items[low].starts == starts)
            return &handovers->items[low];
    return NULL;
}
