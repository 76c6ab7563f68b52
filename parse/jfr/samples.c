#include "parse/jfr/samples.h"

#include <math.h>

#include "parse/jfr/interval.h"

static const struct {
    enum event_choice choice;
    bool by_default;
    measure_id measure;
    enum unit unit;
} stream_rows[STREAM_COUNT] = {
    [STREAM_CPU] = {EVENT_CPU, true, MEASURE_CPU, UNIT_SAMPLES},
    [STREAM_WALL] = {EVENT_WALL, true, MEASURE_WALL, UNIT_SAMPLES},
    [STREAM_DATADOG_WALL] = {EVENT_WALL, true, MEASURE_WALL, UNIT_SAMPLES},
    [STREAM_COUNTER] = {EVENT_DEFAULT, true, MEASURE_OTHER, UNIT_SAMPLES},
    [STREAM_ALLOC] = {EVENT_ALLOC, false, MEASURE_OTHER, UNIT_BYTES},
    [STREAM_LOCK] = {EVENT_LOCK, false, MEASURE_OTHER, UNIT_NS},
    [STREAM_JDK_CPU_TIME] = {EVENT_CPU, true, MEASURE_CPU, UNIT_NS},
    [STREAM_JDK_EXECUTION] = {EVENT_EXECUTION, true, MEASURE_CPU, UNIT_SAMPLES},
    [STREAM_JDK_NATIVE] = {EVENT_NATIVE, false, MEASURE_OTHER, UNIT_SAMPLES},
    [STREAM_JDK_ALLOC] = {EVENT_ALLOC, false, MEASURE_OTHER, UNIT_BYTES},
    [STREAM_JDK_ALLOC_SAMPLE] = {EVENT_ALLOC, false, MEASURE_OTHER, UNIT_BYTES},
    [STREAM_JDK_LOCK] = {EVENT_LOCK, false, MEASURE_OTHER, UNIT_NS},
    [STREAM_JDK_WAITS] = {EVENT_DEFAULT, true, MEASURE_WALL, UNIT_SAMPLES},
};

struct event_sample {
    enum stream_kind kind;
    double weight;          /* of one tick */
    double interval_ms;     /* 0 if unknown */
    struct jfr_stack stack; /* a handler gives its class; add_sample fills in the rest */
    enum sample_state state;
};

struct gatherer {
    struct jfr_samples *samples;
    struct jfr_chunk *chunk;
    const struct jfr_settings *settings;
    const struct jfr_clock *clock;
    struct jfr_visit visit;
    struct jfr_sample *wanted; /* where the next sample goes; NULL once it is there */
    struct text state_name;
    int64_t state_key; /* of the last sample */
    enum sample_state state;
};

void jfr_samples_init(struct jfr_samples *samples, const struct read_options *options, struct cores *cores,
                      struct recording *recording)
{
    *samples =
        (struct jfr_samples){.choice = options->event, .is_of_load = options->is_of_load, .cores = cores};
    for (enum stream_kind kind = 0; kind < STREAM_COUNT; kind++) {
        run_builder_init(&samples->gatherings[kind].run, recording);
        samples->gatherings[kind].timed = measure_is_thread_time(stream_rows[kind].measure);
    }
    /* It visits a few threads a tick, and those only within requests, so a sample need not last until the
     * next. */
    samples->gatherings[STREAM_DATADOG_WALL].timed = false;
}

void jfr_samples_free(struct jfr_samples *samples)
{
    for (enum stream_kind kind = 0; kind < STREAM_COUNT; kind++)
        run_builder_free(&samples->gatherings[kind].run);
}

static bool is_wanted(const struct jfr_samples *samples, enum stream_kind kind)
{
    if (samples->choice == EVENT_DEFAULT)
        return stream_rows[kind].by_default;
    return samples->choice == stream_rows[kind].choice ||
           (samples->choice == EVENT_CPU && kind == STREAM_JDK_EXECUTION);
}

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
    struct stream *stream = &gatherer->samples->streams[sample.kind];
    if (!stream->seen)
        stream->interval_ms = sample.interval_ms;
    stream->seen = true;
    if (!is_wanted(gatherer->samples, sample.kind) || !(sample.weight > 0))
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
    *gatherer->wanted = (struct jfr_sample){&gatherer->samples->gatherings[sample.kind],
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

int jfr_samples_add(struct jfr_samples *samples, struct jfr_chunk *chunk, const struct jfr_settings *settings,
                    const struct jfr_clock *clock, struct error *err)
{
    struct gatherer gatherer = {samples, chunk, settings, clock,
                                jfr_visit_start(chunk, handlers, COUNT_OF(handlers))};
    samples->has_tiers |= settings->has_tiers;
    struct jfr_speller speller;
    jfr_speller_init(&speller, chunk, settings, &samples->gatherings->run.recording->frames);
    int status = jfr_plant(&(struct jfr_planting){next_sample, &gatherer, &speller, samples->cores}, err);
    jfr_speller_free(&speller);
    jfr_visit_free(&gatherer.visit);
    free(gatherer.state_name.data);
    return status;
}

static char *explain_absence(const struct jfr_samples *samples, const char *path)
{
    struct text others = {0};
    bool listed[EVENT_COUNT] = {[EVENT_DEFAULT] = true};
    for (enum stream_kind kind = 0; kind < STREAM_JDK_WAITS; kind++) {
        enum event_choice choice = stream_rows[kind].choice;
        if (samples->streams[kind].seen && is_wanted(samples, kind)) {
            free(others.data);
            if (samples->is_of_load)
                return text_format("%s: no sample fell within the load; make the load longer", path);
            return text_format("%s: none of its samples are between --from and --to; they count from the "
                               "start of the recording",
                               path);
        }
        if (samples->streams[kind].seen && !listed[choice])
            text_printf(&others, "%s%s", others.length ? " or " : "choose --event ",
                        event_choice_keys[choice]);
        listed[choice] |= samples->streams[kind].seen;
    }
    char *reason = text_format(
        "%s: it has no %s samples; %s", path, event_choice_keys[samples->choice],
        others.length ? others.data : "record with async-profiler, or with the JDK's settings=profile");
    free(others.data);
    return reason;
}

static struct run_header header_of(const struct jfr_samples *samples, enum stream_kind kind, bool cut_short)
{
    const struct stream *stream = &samples->streams[kind];
    enum profiler_id profiler = kind >= STREAM_JDK_CPU_TIME ? PROFILER_JDK : PROFILER_ASYNC;
    return (struct run_header){
        stream_rows[kind].measure,
        stream_rows[kind].unit,
        stream->interval_ms,
        samples->has_tiers && profilers[profiler].sees_tiers ? JIT_C2 : JIT_ANY,
        /* Events of unequal weight vary as much as equal ones of this weight would. */
        .quantum = stream_rows[kind].unit == UNIT_SAMPLES ? 0 : stream->squares / stream->weight,
        .profiler = profiler,
        .cut_short = cut_short,
    };
}

struct finishing {
    struct jfr_samples *samples;
    bool cut_short;
    enum stream_kind kinds[STREAM_COUNT]; /* that make a run */
    size_t count;
    struct error *err;
    int status;
};

struct finished_run {
    struct range range;
    struct run run;
    int status;
    struct error err;
};

static void write_run(void *context, void *item)
{
    const struct finishing *finishing = context;
    struct finished_run *one = item;
    enum stream_kind kind = finishing->kinds[one->range.first];
    one->status =
        run_builder_write(&finishing->samples->gatherings[kind].run,
                          header_of(finishing->samples, kind, finishing->cut_short), &one->run, &one->err);
    if (one->run.header.measure == MEASURE_CPU && one->run.header.profiler == PROFILER_ASYNC)
        one->run.header.interval_ms = delivered_interval_ms(&one->run);
}

static bool add_run(void *context, void *item)
{
    struct finishing *finishing = context;
    const struct finished_run *one = item;
    ARRAY_PUSH(finishing->samples->gatherings->run.recording->runs, one->run);
    if (one->status < 0 && finishing->status == 0)
        finishing->status = error_set(finishing->err, "%s", one->err.message);
    return true;
}

int jfr_samples_finish(struct jfr_samples *samples, bool cut_short, struct recording *recording,
                       struct error *err)
{
    if (run_builder_write(&samples->gatherings[STREAM_JDK_WAITS].run,
                          header_of(samples, STREAM_JDK_WAITS, cut_short), &recording->waits, err) < 0)
        return -1;
    recording->has_waits = is_wanted(samples, STREAM_JDK_WAITS);
    bool answered = false;
    struct finishing finishing = {samples, cut_short, .err = err};
    for (enum stream_kind kind = 0; kind < STREAM_JDK_WAITS; kind++) {
        const struct stream *stream = &samples->streams[kind];
        struct jfr_gathering *gathering = &samples->gatherings[kind];
        if (!stream->seen || !is_wanted(samples, kind) || (answered && kind >= STREAM_JDK_CPU_TIME))
            continue;
        answered = true;
        if (stream->weight)
            finishing.kinds[finishing.count++] = kind;
        if (gathering->truncated || kind >= STREAM_JDK_CPU_TIME)
            facts_observe(&recording->facts, FACT_TRUNCATED_SAMPLES, FROM_JFR, gathering->truncated);
    }
    pipeline_run(&(struct pipeline){&finishing, sizeof(struct finished_run), NULL, write_run, add_run,
                                    .count = finishing.count, .batch = 1},
                 samples->cores);
    if (!recording->runs.count)
        recording->absence = explain_absence(samples, recording->path);
    return finishing.status;
}
