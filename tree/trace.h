/* What each thread did when, in a run whose format has times. Times count from the start of the recording. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* What the recorder says of a thread. A blocked one is asleep until another thread wakes it. */
enum sample_state { SAMPLE_UNSTATED, SAMPLE_AWAKE, SAMPLE_ASLEEP, SAMPLE_BLOCKED };

struct timed_sample {
    uint32_t stack : 30; /* its place in the run */
    uint32_t state : 2;
    float start_ms;
    float length_ms; /* for which the recorder saw it last: of a wait, or of a batch of ticks */
    float weight;
};

struct lane {
    long thread_id;
    ARRAY(struct timed_sample) samples; /* in order of their starts */
};

struct trace {
    ARRAY(struct lane) lanes; /* in order of their ids */
};

/* One thread started another or ended its wait. A wait that timed out is handed from a thread to itself. */
struct handover {
    long from, to; /* the threads' ids */
    double time_ms;
    bool starts;
};

typedef ARRAY(struct handover) handover_list;

void handovers_sort(handover_list *handovers);

/* In a sorted list, the first between two times that starts the thread, or else ends its wait; or NULL. */
const struct handover *handover_to(const handover_list *handovers, long thread_id, double from_ms,
                                   double to_ms, bool starts);

void trace_sort(struct trace *trace);
void trace_free(struct trace *trace);

/* NULL if the thread has no samples. */
const struct lane *trace_lane(const struct trace *trace, long thread_id);
