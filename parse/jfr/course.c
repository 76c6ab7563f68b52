#include "parse/jfr/course.h"

#include "parse/jfr/frames.h"

struct listener {
    struct recording *recording;
    struct jfr_chunk *chunk;
    const struct jfr_clock *clock;
};

static void add(const struct listener *listener, const struct jfr_record *event, enum jfr_field_name from,
                enum jfr_field_name to)
{
    struct jfr_chunk *chunk = listener->chunk;
    struct jfr_record giver = jfr_read_constant(chunk, jfr_constant_of(chunk, event, from)),
                      taker = jfr_read_constant(chunk, jfr_constant_of(chunk, event, to));
    double end_ms = jfr_time_ms(listener->clock, chunk, event) + jfr_span_ms(chunk, event, FIELD_DURATION);
    if (giver.type && taker.type && jfr_in_window(listener->clock, end_ms))
        ARRAY_PUSH(
            listener->recording->handovers,
            (struct handover){jfr_thread_id(&giver), jfr_thread_id(&taker), end_ms, to == FIELD_THREAD});
}

static void on_start(void *context, const struct jfr_record *event, int variant)
{
    add(context, event, FIELD_PARENT_THREAD, FIELD_THREAD);
}

static void on_monitor(void *context, const struct jfr_record *event, int giver_field)
{
    add(context, event, jfr_number(event, FIELD_TIMED_OUT) ? FIELD_EVENT_THREAD : giver_field,
        FIELD_EVENT_THREAD);
}

static void on_park(void *context, const struct jfr_record *event, int variant)
{
    const struct listener *listener = context;
    double timeout_ms = (double)jfr_number(event, FIELD_TIMEOUT) / 1e6;
    if (timeout_ms > 0 && jfr_span_ms(listener->chunk, event, FIELD_DURATION) >= timeout_ms)
        add(listener, event, FIELD_EVENT_THREAD, FIELD_EVENT_THREAD);
}

/* The arguments are searched, never kept: they can hold secrets. */
static bool starts_a_recorder(const char *arguments)
{
    const char *agent = strstr(arguments, "-agent");
    return (agent && strstr(agent, "=start")) ||
           (strstr(arguments, "StartFlightRecording") && !strstr(arguments, "delay="));
}

static void on_jvm(void *context, const struct jfr_record *event, int variant)
{
    const struct listener *listener = context;
    struct launch *launch = &listener->recording->launch;
    if (launch->known || jfr_number(event, FIELD_JVM_START_TIME) <= 0)
        return;
    struct text arguments = {0};
    launch->known = true;
    launch->time_ms = (double)jfr_number(event, FIELD_JVM_START_TIME) - listener->clock->origin_ms;
    launch->with_recorder =
        starts_a_recorder(jfr_text(listener->chunk, event, FIELD_JVM_ARGUMENTS, &arguments));
    free(arguments.data);
}

static void on_shutdown(void *context, const struct jfr_record *event, int variant)
{
    const struct listener *listener = context;
    struct launch *launch = &listener->recording->launch;
    if (launch->shuts_down)
        return;
    struct jfr_record thread =
        jfr_read_constant(listener->chunk, jfr_constant_of(listener->chunk, event, FIELD_EVENT_THREAD));
    launch->shuts_down = true;
    launch->shutdown_ms = jfr_time_ms(listener->clock, listener->chunk, event);
    launch->shutdown_thread = jfr_thread_id(&thread);
}

void jfr_add_course(struct recording *recording, struct jfr_chunk *chunk, const struct jfr_clock *clock)
{
    static const struct jfr_handler handlers[] = {
        {"jdk.JVMInformation", on_jvm},
        {"jdk.Shutdown", on_shutdown},
        {"jdk.ThreadStart", on_start},
        {"jdk.JavaMonitorEnter", on_monitor, FIELD_PREVIOUS_OWNER},
        {"jdk.JavaMonitorWait", on_monitor, FIELD_NOTIFIER},
        {"jdk.ThreadPark", on_park},
    };
    jfr_chunk_visit(chunk, handlers, COUNT_OF(handlers), &(struct listener){recording, chunk, clock});
}
