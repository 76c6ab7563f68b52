#include "tree/path/bounds.h"

#include <math.h>

#include "tree/path/polls.h"

/* A recorder that is attached this soon after the launch still sees a start. */
static const double latest_attach_ms = 1000;

/* One that the JVM was launched with can take this long under a small quota. Later, its first chunks are
 * gone. */
static const double latest_recorder_ms = 15000;

/* A server's own threads need about this long to listen, or this share of what came before. */
static const double listener_delay_ms = 200, listener_delay_share = 0.25;

/* This many waits in a row at one place are a loop, which stands for one long wait. */
enum { LOOP_WAITS = 3 };

struct shutdown {
    double time_ms; /* infinite if none was seen */
    bool by_startup_thread;
};

static void note_shutdown(struct shutdown *shutdown, const struct spans *spans, double time_ms,
                          long thread_id)
{
    if (time_ms < shutdown->time_ms)
        *shutdown = (struct shutdown){time_ms, spans->startup && spans->startup->id == thread_id};
}

static struct shutdown find_shutdown(const struct spans *spans)
{
    const struct launch *launch = &spans->recording->launch;
    struct shutdown shutdown = {INFINITY};
    if (launch->shuts_down)
        note_shutdown(&shutdown, spans, launch->shutdown_ms, launch->shutdown_thread);
    for (int source = 0; source < SOURCES; source++) {
        const struct run *run = spans->stacks.runs[source];
        for (size_t i = 0; run && i < run->trace.lanes.count; i++)
            ARRAY_EACH (sample, run->trace.lanes.items[i].samples)
                if (spans->stacks.all.items[spans->stacks.firsts[source] + sample->stack].clues &
                    CLUE_SHUTDOWN)
                    note_shutdown(&shutdown, spans, sample->start_ms, run->trace.lanes.items[i].thread_id);
    }
    /* A hook can wake the startup thread before the signal's own thread has been sampled. */
    const struct span *wait = spans->startup && spans->has_ticks && !shutdown.by_startup_thread
                                  ? span_before(spans->startup, shutdown.time_ms - spans->slack_ms)
                                  : NULL;
    if (wait && wait->kind == SPAN_AWAITS && wait->end_ms < shutdown.time_ms && isfinite(shutdown.time_ms))
        shutdown.time_ms = wait->end_ms;
    return shutdown;
}

/* When the thread last did more than wait at one place, up to the time. */
static double end_of_work(const struct spans *spans, const struct thread_spans *thread, double time_ms)
{
    const struct span *last = span_before(thread, time_ms), *first = last;
    if (!last || !span_is_wait(last))
        return last ? fmin(last->end_ms, time_ms) : 0;
    int waits = 0;
    for (const struct span *span = last; spans_share_site(spans, span, last); span--) {
        if (span_is_wait(span)) {
            first = span;
            waits++;
        } else if (span + 1 != first && span->kind != SPAN_PAUSED) {
            break;
        }
        if (span == thread->spans.items)
            break;
    }
    bool lasts = last->end_ms + (spans->has_ticks ? spans->slack_ms : 0) >= time_ms;
    return lasts || waits >= LOOP_WAITS ? first->start_ms : last->end_ms;
}

/* Where the sampler misses it, the threads that it starts still show that it is awake. */
static double find_park(const struct spans *spans, double time_ms)
{
    double park_ms = end_of_work(spans, spans->startup, time_ms);
    const struct span *last = span_before(spans->startup, time_ms);
    if (spans->has_ticks || (last && park_ms < fmin(last->end_ms, time_ms)))
        return park_ms;
    ARRAY_EACH (handover, spans->recording->handovers)
        if (handover->from == spans->startup->id && handover->time_ms < time_ms)
            park_ms = fmax(park_ms, handover->time_ms);
    return park_ms;
}

static double first_listening(const struct thread_spans *thread)
{
    ARRAY_EACH (span, thread->spans)
        if (span->kind == SPAN_LISTENS)
            return span->start_ms;
    return INFINITY;
}

static double first_listener(const struct spans *spans)
{
    double first_ms = INFINITY;
    ARRAY_EACH (thread, spans->threads)
        if (thread->listens && thread->role <= ROLE_APP)
            first_ms = fmin(first_ms, first_listening(thread));
    return first_ms;
}

/* The last end of work among the threads that had work as the startup thread parked. */
static double end_of_others(const struct spans *spans, double park_ms, double end_ms)
{
    double latest_ms = park_ms;
    ARRAY_EACH (thread, spans->threads) {
        if (thread->role > ROLE_APP || thread == spans->startup)
            continue;
        const struct span *span = span_before(thread, park_ms + 2 * spans->slack_ms);
        if (span && span->end_ms > park_ms && span->kind != SPAN_LISTENS)
            latest_ms = fmax(latest_ms, end_of_work(spans, thread, end_ms));
    }
    return latest_ms;
}

/* The JVM renames the thread when main returns. */
static bool main_returned(const struct spans *spans)
{
    if (strcmp(frame_name(spans->stacks.catalog, spans->startup->frame), "DestroyJavaVM") == 0)
        return true;
    ARRAY_EACH (handover, spans->recording->handovers)
        if (!spans->has_ticks && handover->to == spans->startup->id && handover->starts &&
            handover->time_ms > spans->slack_ms)
            return true;
    return spans->startup->frame == INTERN_NONE;
}

/* A program can also end right after a wait, too quickly for a sample. */
static bool is_lasting_park(const struct spans *spans, struct shutdown shutdown, double park_ms,
                            double end_ms)
{
    const struct span *last = span_before(spans->startup, end_ms);
    if (shutdown.by_startup_thread)
        return false;
    if (!last || !span_is_wait(last) || last->end_ms <= park_ms || isfinite(shutdown.time_ms))
        return true;
    uint32_t traits = span_stack(spans, last)->traits;
    if (traits & TRAIT_AFTER_READY || !(traits & TRAIT_JAVA))
        return true;
    if (main_returned(spans))
        return false;
    return isfinite(first_listener(spans)) ||
           (last->kind != SPAN_SLEEPS && end_of_others(spans, park_ms, end_ms) + spans->slack_ms < end_ms);
}

static double birth_of(const struct spans *spans, const struct thread_spans *thread)
{
    double seen_ms = thread->spans.items->start_ms;
    const struct handover *start =
        handover_to(&spans->recording->handovers, thread->id, -INFINITY, seen_ms, true);
    return start ? start->time_ms : seen_ms;
}

static bool parks_before_listening(const struct spans *spans, double park_ms)
{
    double born_ms = INFINITY;
    ARRAY_EACH (thread, spans->threads)
        if (thread->listens && thread->role <= ROLE_APP)
            born_ms = fmin(born_ms, birth_of(spans, thread));
    return born_ms > park_ms + spans->slack_ms ||
           first_listener(spans) > park_ms + fmax(listener_delay_ms, listener_delay_share * park_ms);
}

/* A thread's work from one rest, or from its birth, to the next. */
struct stretch {
    double end_ms, start_ms;
    bool opens_server; /* a thread born after the park begins to listen */
};

typedef ARRAY(struct stretch) stretch_list;

static void add_stretches(stretch_list *stretches, const struct spans *spans,
                          const struct thread_spans *thread, double park_ms)
{
    double start_ms = birth_of(spans, thread);
    bool is_late = start_ms > park_ms + spans->slack_ms;
    ARRAY_EACH (span, thread->spans) {
        bool listens = span->kind == SPAN_LISTENS;
        if (span_is_rest(span) && span->start_ms > park_ms)
            ARRAY_PUSH(*stretches, (struct stretch){span->start_ms, start_ms, is_late && listens});
        else if (span == &ARRAY_LAST(thread->spans) && !span_is_rest(span))
            ARRAY_PUSH(*stretches, (struct stretch){span->end_ms, start_ms});
        start_ms = span_is_rest(span) ? span->end_ms : start_ms;
        is_late &= !listens;
    }
}

/* Event loops listen long before their server does. So follow the work that is handed on from the park
 * without a break. */
static double end_of_relay(const struct spans *spans, double park_ms, double end_ms)
{
    stretch_list stretches = {0};
    ARRAY_EACH (thread, spans->threads)
        if (thread->role == ROLE_APP && thread->spans.count)
            add_stretches(&stretches, spans, thread, park_ms);
    ARRAY_SORT(stretches, memory_compare_doubles);
    double reached_ms = park_ms, ready_ms = park_ms;
    ARRAY_EACH (stretch, stretches) {
        if (stretch->start_ms > reached_ms + spans->slack_ms || stretch->end_ms > end_ms)
            continue;
        reached_ms = fmax(reached_ms, stretch->end_ms);
        ready_ms = stretch->opens_server ? stretch->end_ms : ready_ms;
    }
    free(stretches.items);
    return ready_ms;
}

/* Without a time to Ready: the startup thread's last park, or the end of the work that it left to others. */
static double guess_ready(const struct spans *spans, struct shutdown shutdown, double end_ms)
{
    double park_ms = find_park(spans, end_ms), listener_ms = first_listener(spans);
    const struct span *last = span_before(spans->startup, end_ms);
    if (!is_lasting_park(spans, shutdown, park_ms, end_ms))
        return end_ms;
    if (last && last->kind == SPAN_LISTENS)
        return first_listening(spans->startup);
    double relayed_ms = end_of_relay(spans, park_ms, end_ms);
    if (parks_before_listening(spans, park_ms) && (isfinite(listener_ms) || main_returned(spans)))
        return fmax(fmin(end_of_others(spans, park_ms, end_ms), listener_ms), relayed_ms);
    return relayed_ms;
}

bool launch_is_seen(const struct launch *launch)
{
    return launch->known && launch->time_ms <= 0 &&
           -launch->time_ms < (launch->with_recorder ? latest_recorder_ms : latest_attach_ms);
}

static bool shows_a_start(const struct recording *recording, struct stated_ready stated)
{
    const struct launch *launch = &recording->launch;
    double delay_ms = -launch->time_ms;
    if (!launch->known || recording->is_window || delay_ms < 0)
        return false;
    if (stated.ms)
        return stated.ms > delay_ms && (launch->with_recorder || delay_ms < stated.ms / 2);
    return launch_is_seen(launch);
}

/* Outside a start, only a wait that the whole recording or a known frame shows to be for good is a park. */
static struct bounds whole_recording(const struct spans *spans)
{
    double end_ms = spans->recording->end_ms;
    struct bounds bounds = {.park_ms = INFINITY, .ready_ms = spans->recording->is_window ? end_ms : INFINITY};
    const struct span *last = spans->startup ? span_before(spans->startup, end_ms) : NULL;
    if (!last || !span_is_wait(last))
        return bounds;
    double park_ms = end_of_work(spans, spans->startup, end_ms);
    uint32_t traits = span_stack(spans, last)->traits;
    /* Dumps are taken of a start that hangs, too, and a few of them cannot show that a wait is for good. */
    bool never_works = !spans->recording->thread_dumps && park_ms <= spans->startup->spans.items->start_ms &&
                       !(traits & TRAIT_HELD_UP);
    if (never_works || traits & TRAIT_AFTER_READY || !(traits & TRAIT_JAVA))
        bounds.park_ms = park_ms;
    return bounds;
}

/* A wait that ends as Ready comes is one like any other, unless it is shutdown that ends it. */
static bool wait_ends_at(const struct spans *spans, struct shutdown shutdown, const struct bounds *bounds,
                         double end_ms)
{
    const struct span *last = span_before(spans->startup, bounds->ready_ms);
    if (!last || !span_is_wait(last) || last->end_ms < bounds->ready_ms ||
        last->end_ms > bounds->ready_ms + spans->slack_ms ||
        (span_stack(spans, last)->traits & (TRAIT_JAVA | TRAIT_AFTER_READY)) != TRAIT_JAVA)
        return false;
    bool goes_on = last != &ARRAY_LAST(spans->startup->spans) && !spans_share_site(spans, last, last + 1);
    return (goes_on && last->end_ms < shutdown.time_ms) ||
           (!is_lasting_park(spans, shutdown, bounds->park_ms, end_ms) &&
            !poll_was_cut(spans, spans->startup, last));
}

struct bounds bounds_find(const struct spans *spans, struct stated_ready stated)
{
    const struct recording *recording = spans->recording;
    struct shutdown shutdown = find_shutdown(spans);
    double end_ms = fmin(shutdown.time_ms, recording->end_ms), launch_ms = recording->launch.time_ms;
    bool lacks_ready =
        recording->runs.items->header.cut_short && !(stated.ms && launch_ms + stated.ms <= end_ms);
    if (!shows_a_start(recording, stated) || lacks_ready)
        return whole_recording(spans);

    struct bounds bounds = {true, launch_ms,
                            .ready_ms = spans->startup ? guess_ready(spans, shutdown, end_ms) : end_ms};
    if (stated.ms) {
        double stated_ms = launch_ms + stated.ms, beyond_ms = fmax(stated_ms - end_ms, 0);
        bounds.ready_ms = fmin(fmax(stated_ms, fmin(bounds.ready_ms, stated_ms + stated.error_ms)), end_ms);
        /* Ready comes before shutdown, so then the launch was earlier than the JVM knows. */
        if (isfinite(shutdown.time_ms) || beyond_ms < listener_delay_ms)
            bounds.launch_ms -= beyond_ms;
        else
            bounds.overdue_ms = beyond_ms;
    }
    if (bounds.ready_ms <= spans->tick_ms) /* it was over before the first sample */
        return whole_recording(spans);
    if (spans->startup) {
        bounds.park_ms = find_park(spans, bounds.ready_ms);
        if (wait_ends_at(spans, shutdown, &bounds, end_ms))
            bounds.park_ms = bounds.ready_ms;
        bounds.left_to_others = parks_before_listening(spans, bounds.park_ms);
    }
    return bounds;
}
