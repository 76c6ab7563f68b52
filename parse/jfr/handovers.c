#include "parse/jfr/handovers.h"

#include "parse/jfr/frames.h"

struct listener {
    handover_list *handovers;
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
        ARRAY_PUSH(*listener->handovers,
                   (struct handover){jfr_thread_id(&giver), jfr_thread_id(&taker), end_ms});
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

void jfr_add_handovers(handover_list *handovers, struct jfr_chunk *chunk, const struct jfr_clock *clock)
{
    static const struct jfr_handler handlers[] = {
        {"jdk.ThreadStart", on_start},
        {"jdk.JavaMonitorEnter", on_monitor, FIELD_PREVIOUS_OWNER},
        {"jdk.JavaMonitorWait", on_monitor, FIELD_NOTIFIER},
        {"jdk.ThreadPark", on_park},
    };
    jfr_chunk_visit(chunk, handlers, COUNT_OF(handlers), &(struct listener){handovers, chunk, clock});
}
