#include "parse/jfr/streams.h"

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

void jfr_streams_init(struct jfr_streams *streams, const struct read_options *options, struct cores *cores,
                      struct recording *recording)
{
    *streams =
        (struct jfr_streams){.choice = options->event, .is_of_load = options->is_of_load, .cores = cores};
    for (enum stream_kind kind = 0; kind < STREAM_COUNT; kind++) {
        run_builder_init(&streams->gatherings[kind].run, recording);
        streams->gatherings[kind].timed = measure_is_thread_time(stream_rows[kind].measure);
    }
    /* It visits a few threads a tick, and those only within requests, so a sample need not last until the
     * next. */
    streams->gatherings[STREAM_DATADOG_WALL].timed = false;
}

void jfr_streams_free(struct jfr_streams *streams)
{
    for (enum stream_kind kind = 0; kind < STREAM_COUNT; kind++)
        run_builder_free(&streams->gatherings[kind].run);
}

bool jfr_streams_want(const struct jfr_streams *streams, enum stream_kind kind)
{
    if (streams->choice == EVENT_DEFAULT)
        return stream_rows[kind].by_default;
    return streams->choice == stream_rows[kind].choice ||
           (streams->choice == EVENT_CPU && kind == STREAM_JDK_EXECUTION);
}

static char *explain_absence(const struct jfr_streams *streams, const char *path)
{
    struct text others = {0};
    bool listed[EVENT_COUNT] = {[EVENT_DEFAULT] = true};
    for (enum stream_kind kind = 0; kind < STREAM_JDK_WAITS; kind++) {
        enum event_choice choice = stream_rows[kind].choice;
        if (streams->all[kind].seen && jfr_streams_want(streams, kind)) {
            free(others.data);
            if (streams->is_of_load)
                return text_format("%s: no sample fell within the load; make the load longer", path);
            return text_format("%s: none of its samples are between --from and --to; they count from the "
                               "start of the recording",
                               path);
        }
        if (streams->all[kind].seen && !listed[choice])
            text_printf(&others, "%s%s", others.length ? " or " : "choose --event ",
                        event_choice_keys[choice]);
        listed[choice] |= streams->all[kind].seen;
    }
    char *reason = text_format(
        "%s: it has no %s samples; %s", path, event_choice_keys[streams->choice],
        others.length ? others.data : "record with async-profiler, or with the JDK's settings=profile");
    free(others.data);
    return reason;
}

static struct run_header header_of(const struct jfr_streams *streams, enum stream_kind kind, bool cut_short)
{
    const struct stream *stream = &streams->all[kind];
    enum profiler_id profiler = kind >= STREAM_JDK_CPU_TIME ? PROFILER_JDK : PROFILER_ASYNC;
    return (struct run_header){
        stream_rows[kind].measure,
        stream_rows[kind].unit,
        stream->interval_ms,
        streams->has_tiers && profilers[profiler].sees_tiers ? JIT_C2 : JIT_ANY,
        /* Events of unequal weight vary as much as equal ones of this weight would. */
        .quantum = stream_rows[kind].unit == UNIT_SAMPLES ? 0 : stream->squares / stream->weight,
        .profiler = profiler,
        .cut_short = cut_short,
    };
}

struct finishing {
    struct jfr_streams *streams;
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
        run_builder_write(&finishing->streams->gatherings[kind].run,
                          header_of(finishing->streams, kind, finishing->cut_short), &one->run, &one->err);
    if (one->run.header.measure == MEASURE_CPU && one->run.header.profiler == PROFILER_ASYNC)
        one->run.header.interval_ms = delivered_interval_ms(&one->run);
}

static bool add_run(void *context, void *item)
{
    struct finishing *finishing = context;
    const struct finished_run *one = item;
    ARRAY_PUSH(finishing->streams->gatherings->run.recording->runs, one->run);
    if (one->status < 0 && finishing->status == 0)
        finishing->status = error_set(finishing->err, "%s", one->err.message);
    return true;
}

int jfr_streams_finish(struct jfr_streams *streams, bool cut_short, struct recording *recording,
                       struct error *err)
{
    if (run_builder_write(&streams->gatherings[STREAM_JDK_WAITS].run,
                          header_of(streams, STREAM_JDK_WAITS, cut_short), &recording->waits, err) < 0)
        return -1;
    recording->has_waits = jfr_streams_want(streams, STREAM_JDK_WAITS);
    bool answered = false;
    struct finishing finishing = {streams, cut_short, .err = err};
    for (enum stream_kind kind = 0; kind < STREAM_JDK_WAITS; kind++) {
        const struct stream *stream = &streams->all[kind];
        struct jfr_gathering *gathering = &streams->gatherings[kind];
        if (!stream->seen || !jfr_streams_want(streams, kind) || (answered && kind >= STREAM_JDK_CPU_TIME))
            continue;
        answered = true;
        if (stream->weight)
            finishing.kinds[finishing.count++] = kind;
        if (gathering->truncated || kind >= STREAM_JDK_CPU_TIME)
            facts_observe(&recording->facts, FACT_TRUNCATED_SAMPLES, FROM_JFR, gathering->truncated);
    }
    pipeline_run(&(struct pipeline){&finishing, sizeof(struct finished_run), NULL, write_run, add_run,
                                    .count = finishing.count, .batch = 1},
                 streams->cores);
    if (!recording->runs.count)
        recording->absence = explain_absence(streams, recording->path);
    return finishing.status;
}
