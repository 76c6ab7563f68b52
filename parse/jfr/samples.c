#include "parse/jfr/samples.h"

#include <math.h>

struct event_sample {
    enum stream_kind kind;
    double weight;          /* of one tick */
    double interval_ms;     /* 0 if unknown */
    struct jfr_stack stack; /* a handler gives its class; add_sample fills in the rest */
    enum sample_state state;
};

struct gatherer {
    struct jfr_streams *streams;
    struct jfr_chunk *chunk;
    const struct jfr_settings *settings;
    const struct jfr_clock *clock;
    struct jfr_visit visit;
    struct jfr_sample *wanted; /* where the next sample goes; NULL once it is there */
    struct text state_name;
    int64_t state_key; /* of the last sample */
    enum sample_state state;
};

/* One event may stand for several ticks, evenly spread over its span. */
static double ticks_in_window(const struct jfr_clock *clock, double start_ms, double span_ms, double ticks)
{
    if (ticks <= 1 || span_ms <= 0)
        return jfr_in_window(clock, start_ms) ? ticks : 0;
    double step = span_ms / (ticks - 1);
    return fmax(fmin(ceil((clock->to_ms - start_ms) / step), ticks) -
                    fmax(ceil((clock->from_ms - start_ms) / step), 0),
                0);
}

static void add_sample(struct gatherer *gatherer, const struct jfr_record *event, struct event_sample sample)
{
    struct stream *stream = &gatherer->streams->all[sample.kind];
    if (!stream->seen)
        stream->interval_ms = sample.interval_ms;
    stream->seen = true;
    if (!jfr_streams_want(gatherer->streams, sample.kind) || !(sample.weight > 0))
        return;
    double time_ms = jfr_time_ms(gatherer->clock, gatherer->chunk, event);
    double ticks = jfr_field(event, FIELD_SAMPLES) ? (double)(uint32_t)jfr_number(event, FIELD_SAMPLES) : 1;
    double span_ms = jfr_field(event, FIELD_TIME_SPAN) ? jfr_span_ms(gatherer->chunk, event, FIELD_TIME_SPAN)
                                                       : (ticks - 1) * sample.interval_ms;
    ticks = ticks_in_window(gatherer->clock, time_ms, span_ms, ticks);
    if (!ticks)
        return;
    double end_ms = time_ms + span_ms + jfr_span_ms(gatherer->chunk, event, FIELD_DURATION);
    if (stream->interval_ms && sample.interval_ms)
        sample.weight *= sample.interval_ms / stream->interval_ms;
    sample.stack.thread =
        (uint64_t)(jfr_number(event, FIELD_SAMPLED_THREAD) | jfr_number(event, FIELD_EVENT_THREAD));
    sample.stack.trace = (uint64_t)jfr_number(event, FIELD_STACK_TRACE);
    double weight = ticks * sample.weight;
    stream->weight += weight;
    stream->squares += weight * sample.weight;
    *gatherer->wanted = (struct jfr_sample){&gatherer->streams->gatherings[sample.kind],
                                            sample.stack,
                                            time_ms,
                                            end_ms - time_ms,
                                            weight,
                                            ticks,
                                            sample.state};
    gatherer->wanted = NULL;
}

static enum sample_state state_of(struct gatherer *gatherer, const struct jfr_record *event)
{
    int64_t key = jfr_number(event, FIELD_STATE);
    if (!gatherer->state_name.data || gatherer->state_key != key) {
        const char *name = jfr_text(gatherer->chunk, event, FIELD_STATE, &gatherer->state_name);
        gatherer->state = strcmp(name, "STATE_DEFAULT") == 0    ? SAMPLE_UNSTATED
                          : strcmp(name, "STATE_SLEEPING") == 0 ? SAMPLE_ASLEEP
                                                                : SAMPLE_AWAKE;
    }
    gatherer->state_key = key;
    return gatherer->state;
}

static void on_wall(void *context, const struct jfr_record *event, int variant)
{
    struct gatherer *gatherer = context;
    add_sample(gatherer, event,
               (struct event_sample){STREAM_WALL, 1, gatherer->settings->wall_ms,
                                     .state = state_of(gatherer, event)});
}

/* Without batching, async-profiler writes wall samples as this event too, and only they have a state. */
static bool is_wall_sample(struct gatherer *gatherer, const struct jfr_record *event)
{
    const struct jfr_settings *settings = gatherer->settings;
    if (settings->event == ASYNC_WALL || (settings->event != ASYNC_UNSTATED && !settings->wall_ms))
        return settings->event == ASYNC_WALL;
    return state_of(gatherer, event) != SAMPLE_UNSTATED;
}

static void on_wait(void *context, const struct jfr_record *event, int state)
{
    if (!((struct gatherer *)context)->settings->by_async_profiler)
        add_sample(context, event, (struct event_sample){STREAM_JDK_WAITS, 1, .state = state});
}

static void on_execution(void *context, const struct jfr_record *event, int variant)
{
    const struct jfr_settings *settings = ((struct gatherer *)context)->settings;
    if (!settings->by_async_profiler)
        add_sample(context, event, (struct event_sample){STREAM_JDK_EXECUTION, 1, settings->execution_ms});
    else if (is_wall_sample(context, event))
        on_wall(context, event, variant);
    else if (settings->event == ASYNC_COUNTER)
        add_sample(context, event, (struct event_sample){STREAM_COUNTER, 1});
    else
        add_sample(context, event, (struct event_sample){STREAM_CPU, 1, settings->cpu_ms});
}

static void on_native(void *context, const struct jfr_record *event, int variant)
{
    add_sample(
        context, event,
        (struct event_sample){STREAM_JDK_NATIVE, 1, ((struct gatherer *)context)->settings->native_ms});
    on_wait(context, event, SAMPLE_UNSTATED);
}

static double nanoseconds(const struct gatherer *gatherer, const struct jfr_record *event,
                          enum jfr_field_name name)
{
    return round(jfr_span_ms(gatherer->chunk, event, name) * 1e6);
}

static void on_cpu_time(void *context, const struct jfr_record *event, int variant)
{
    add_sample(
        context, event,
        (struct event_sample){STREAM_JDK_CPU_TIME, nanoseconds(context, event, FIELD_SAMPLING_PERIOD)});
}

/* `size_field` holds the bytes that the event stands for. */
static void on_allocation(void *context, const struct jfr_record *event, int size_field)
{
    bool by_async_profiler = ((struct gatherer *)context)->settings->by_async_profiler;
    enum stream_kind jdk_kind = size_field == FIELD_WEIGHT ? STREAM_JDK_ALLOC_SAMPLE : STREAM_JDK_ALLOC;
    add_sample(context, event,
               (struct event_sample){by_async_profiler ? STREAM_ALLOC : jdk_kind,
                                     (double)jfr_number(event, size_field),
                                     .stack = {.class = (uint64_t)jfr_number(event, FIELD_OBJECT_CLASS),
                                               .has_class = true,
                                               .outside_tlab = size_field == FIELD_ALLOCATION_SIZE}});
}

static void on_lock(void *context, const struct jfr_record *event, int class_field)
{
    bool by_async_profiler = ((struct gatherer *)context)->settings->by_async_profiler;
    uint64_t class = (uint64_t)jfr_number(event, class_field);
    add_sample(context, event,
               (struct event_sample){by_async_profiler ? STREAM_LOCK : STREAM_JDK_LOCK,
                                     nanoseconds(context, event, FIELD_DURATION),
                                     .stack = {.class = class, .has_class = class}});
    on_wait(context, event, SAMPLE_BLOCKED);
}

static void on_datadog_sample(void *context, const struct jfr_record *event, int kind)
{
    const struct jfr_settings *settings = ((struct gatherer *)context)->settings;
    add_sample(context, event,
               (struct event_sample){kind, fmax((double)jfr_number(event, FIELD_WEIGHT), 1),
                                     kind == STREAM_CPU ? settings->cpu_ms : settings->wall_ms});
}

/* The weight is the number of such objects that the sampled one stands for. */
static void on_datadog_allocation(void *context, const struct jfr_record *event, int variant)
{
    double bytes = round((double)jfr_number(event, FIELD_SIZE) * jfr_float(event, FIELD_WEIGHT));
    add_sample(context, event,
               (struct event_sample){
                   STREAM_ALLOC, bytes,
                   .stack = {.class = (uint64_t)jfr_number(event, FIELD_OBJECT_CLASS), .has_class = true}});
}

static const struct jfr_handler handlers[] = {
    {"jdk.ExecutionSample", on_execution},
    {"profiler.WallClockSample", on_wall},
    {"jdk.NativeMethodSample", on_native},
    {"jdk.CPUTimeSample", on_cpu_time},
    {"jdk.ObjectAllocationInNewTLAB", on_allocation, FIELD_TLAB_SIZE},
    {"jdk.ObjectAllocationOutsideTLAB", on_allocation, FIELD_ALLOCATION_SIZE},
    {"jdk.ObjectAllocationSample", on_allocation, FIELD_WEIGHT},
    {"jdk.JavaMonitorEnter", on_lock, FIELD_MONITOR_CLASS},
    {"jdk.ThreadPark", on_lock, FIELD_PARKED_CLASS},
    {"jdk.JavaMonitorWait", on_wait, SAMPLE_BLOCKED},
    {"jdk.ThreadSleep", on_wait, SAMPLE_ASLEEP},
    {"jdk.SocketRead", on_wait, SAMPLE_ASLEEP},
    {"jdk.SocketWrite", on_wait, SAMPLE_ASLEEP},
    {"jdk.FileRead", on_wait, SAMPLE_ASLEEP},
    {"jdk.FileWrite", on_wait, SAMPLE_ASLEEP},
    {"jdk.FileForce", on_wait, SAMPLE_ASLEEP},
    {"datadog.ExecutionSample", on_datadog_sample, STREAM_CPU},
    {"datadog.MethodSample", on_datadog_sample, STREAM_DATADOG_WALL},
    {"datadog.ObjectSample", on_datadog_allocation},
};

static bool next_sample(void *context, struct jfr_sample *sample)
{
    struct gatherer *gatherer = context;
    for (gatherer->wanted = sample; gatherer->wanted;)
        if (!jfr_visit_next(&gatherer->visit, gatherer))
            return false;
    return true;
}

int jfr_samples_add(struct jfr_streams *streams, struct jfr_chunk *chunk, const struct jfr_settings *settings,
                    const struct jfr_clock *clock, struct error *err)
{
    struct gatherer gatherer = {streams, chunk, settings, clock,
                                jfr_visit_start(chunk, handlers, COUNT_OF(handlers))};
    streams->has_tiers |= settings->has_tiers;
    struct jfr_speller speller;
    jfr_speller_init(&speller, chunk, settings, &streams->gatherings->run.recording->frames);
    int status = jfr_plant(&(struct jfr_planting){next_sample, &gatherer, &speller, streams->cores}, err);
    jfr_speller_free(&speller);
    jfr_visit_free(&gatherer.visit);
    free(gatherer.state_name.data);
    return status;
}
