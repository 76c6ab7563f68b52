#include "tree/path/spans.h"

#include <math.h>

/* Threads are visited at different points of a tick, and one that is woken may wait for a CPU. */
static const double slack_in_ticks = 3, least_slack_ms = 30;

/* The JDK's sampler misses a thread that is in the JVM, as in class loading; but not for more ticks than
 * this. */
static const double longest_miss_in_ticks = 10, slack_of_misses_in_ticks = 5;

/* Starvation is judged over this many cpu samples' time, so that one sample more or less hardly shows. */
static const double starvation_window_in_samples = 10;

static enum span_kind kind_of(const struct traced_stack *stack, enum sample_state state, bool state_tells_all)
{
    if (state == SAMPLE_BLOCKED)
        return SPAN_AWAITS;
    if (state == SAMPLE_AWAKE || (state == SAMPLE_UNSTATED && !stack->parked))
        return SPAN_AWAKE;
    if (stack->clues & CLUE_LISTENS)
        return SPAN_LISTENS;
    if (state_tells_all)
        return SPAN_SLEEPS;
    if (stack->clues & CLUE_PAUSED)
        return SPAN_PAUSED;
    /* Without native frames, a thread at a monitor is asleep in plain Java code. */
    return stack->clues & CLUE_AWAITS || stack->ends_outside_jdk || !(stack->traits & TRAIT_JAVA)
               ? SPAN_AWAITS
               : SPAN_SLEEPS;
}

static struct span span_of(const struct spans *spans, int source, const struct timed_sample *sample)
{
    uint32_t stack = spans->stacks.firsts[source] + sample->stack;
    float seen_ms = sample->start_ms + sample->length_ms;
    enum sample_state state = source == CPU_SOURCE ? SAMPLE_AWAKE : sample->state;
    return (struct span){sample->start_ms, seen_ms, seen_ms, .stack = stack,
                         .kind = kind_of(&spans->stacks.all.items[stack], state, !spans->has_ticks)};
}

/* async-profiler ends a batch of ticks when the thread has run, so a sample after one starts another wait. */
static void add_ticks(const struct spans *spans, struct thread_spans *thread, const struct lane *lane)
{
    ARRAY_EACH (sample, lane->samples) {
        struct span span = span_of(spans, WALL_SOURCE, sample),
                    *last = thread->spans.count ? &ARRAY_LAST(thread->spans) : NULL;
        span.end_ms += (float)spans->tick_ms;
        if (last && span_is_wait(&span) && span.stack == last->stack && span.kind == last->kind &&
            (sample->length_ms || !sample[-1].length_ms)) {
            last->end_ms = span.end_ms;
            last->seen_ms = span.seen_ms;
            continue;
        }
        if (last)
            last->end_ms = span.start_ms;
        ARRAY_PUSH(thread->spans, span);
    }
}

/* A wait has its own length. A sample lasts until whatever comes next, if that is soon. */
static void add_event(const struct spans *spans, struct thread_spans *thread, struct span span)
{
    struct span *last = thread->spans.count ? &ARRAY_LAST(thread->spans) : NULL;
    bool is_sample = span.seen_ms == span.start_ms;
    if (last && span.seen_ms <= last->seen_ms)
        return;
    span.end_ms += is_sample ? (float)spans->tick_ms : 0;
    if (last && is_sample && span_is_wait(&span) && span.stack == last->stack &&
        last->end_ms > last->seen_ms) {
        last->end_ms = span.end_ms; /* a native call that is sampled again */
        last->seen_ms = span.seen_ms;
        return;
    }
    if (last) {
        bool is_soon = span.start_ms - last->seen_ms <= longest_miss_in_ticks * spans->tick_ms;
        if (last->seen_ms <= last->start_ms || last->end_ms > last->seen_ms) {
            if (is_soon || span_is_wait(last))
                last->end_ms = span.start_ms;
        } else if ((is_sample && is_soon && !span_is_wait(&span)) || span.start_ms < last->end_ms) {
            span.start_ms = last->end_ms;
        }
    }
    ARRAY_PUSH(thread->spans, span);
}

static void add_events(const struct spans *spans, struct thread_spans *thread, const struct lane *waits)
{
    size_t next_cpu = 0, next_wait = 0, cpu_count = thread->cpu ? thread->cpu->samples.count : 0,
           wait_count = waits ? waits->samples.count : 0;
    while (next_cpu < cpu_count || next_wait < wait_count) {
        bool wait_is_next = next_wait < wait_count &&
                            (next_cpu == cpu_count || waits->samples.items[next_wait].start_ms <=
                                                          thread->cpu->samples.items[next_cpu].start_ms);
        add_event(spans, thread,
                  wait_is_next ? span_of(spans, WALL_SOURCE, &waits->samples.items[next_wait++])
                               : span_of(spans, CPU_SOURCE, &thread->cpu->samples.items[next_cpu++]));
    }
}

/* Time awake that the thread's cpu samples do not cover. What one window has too much of goes to the next. */
static void mark_starvation(const struct spans *spans, struct thread_spans *thread)
{
    const struct timed_sample *cpu = thread->cpu ? thread->cpu->samples.items : NULL;
    size_t cpu_left = thread->cpu ? thread->cpu->samples.count : 0;
    double window_ms = starvation_window_in_samples * spans->cpu_ms, awake_ms = 0;
    double credit_ms = spans->cpu_ms; /* the first sample comes only after that much has run */
    struct span *first = thread->spans.items;
    ARRAY_EACH (span, thread->spans) {
        awake_ms += span->kind == SPAN_AWAKE ? span->end_ms - span->start_ms : 0;
        if (!awake_ms || (awake_ms < window_ms && span != &ARRAY_LAST(thread->spans)))
            continue;
        for (; cpu_left && cpu->start_ms <= span->end_ms; cpu++, cpu_left--)
            credit_ms += cpu->weight * spans->cpu_ms;
        double ran_ms = fmin(credit_ms, awake_ms);
        for (; first <= span; first++)
            first->starved = (float)(1 - ran_ms / awake_ms);
        credit_ms = fmin(credit_ms - ran_ms, window_ms);
        awake_ms = 0;
    }
}

static void mark_pauses(const pause_list *pauses, struct thread_spans *thread)
{
    size_t first = 0;
    ARRAY_EACH (span, thread->spans) {
        while (first < pauses->count &&
               pauses->items[first].time_ms + pauses->items[first].length_ms <= span->start_ms)
            first++;
        double paused_ms = 0;
        for (size_t i = first; i < pauses->count && pauses->items[i].time_ms < span->end_ms; i++)
            paused_ms += fmax(fmin(pauses->items[i].time_ms + pauses->items[i].length_ms, span->end_ms) -
                                  fmax(pauses->items[i].time_ms, span->start_ms),
                              0);
        span->paused = paused_ms ? (float)fmin(paused_ms / (span->end_ms - span->start_ms), 1) : 0;
    }
}

static void identify(const struct spans *spans, struct thread_spans *thread)
{
    uint32_t traits = 0;
    ARRAY_EACH (span, thread->spans) {
        traits |= span_stack(spans, span)->traits;
        thread->listens |= span->kind == SPAN_LISTENS;
        thread->carries_virtual |=
            spans->has_ticks && (span_stack(spans, span)->clues & (CLUE_VIRTUAL | CLUE_RUNS_TASK)) ==
                                    (CLUE_VIRTUAL | CLUE_RUNS_TASK);
        thread->frame = span_stack(spans, span)->thread;
    }
    thread->role = thread_identify(frame_name(spans->stacks.catalog, thread->frame), traits).role;
}

static void add_thread(struct spans *spans, long id)
{
    const struct run *const *runs = spans->stacks.runs;
    struct thread_spans thread = {id, INTERN_NONE,
                                  .cpu = runs[CPU_SOURCE] ? trace_lane(&runs[CPU_SOURCE]->trace, id) : NULL};
    const struct lane *wall = trace_lane(&runs[WALL_SOURCE]->trace, id);
    if (!spans->has_ticks)
        add_events(spans, &thread, wall);
    else if (wall)
        add_ticks(spans, &thread, wall);
    identify(spans, &thread);
    if (thread.spans.count)
        spans->last_ms = fmax(spans->last_ms, ARRAY_LAST(thread.spans).seen_ms);
    if (spans->has_ticks && runs[CPU_SOURCE])
        mark_starvation(spans, &thread);
    if (thread.role <= ROLE_APP)
        mark_pauses(&spans->recording->pauses, &thread);
    ARRAY_PUSH(spans->threads, thread);
}

static void add_threads(struct spans *spans)
{
    const struct run *cpu = spans->stacks.runs[CPU_SOURCE], *wall = spans->stacks.runs[WALL_SOURCE];
    ARRAY_EACH (lane, wall->trace.lanes)
        add_thread(spans, lane->thread_id);
    for (size_t i = 0; cpu && i < cpu->trace.lanes.count; i++)
        if (!trace_lane(&wall->trace, cpu->trace.lanes.items[i].thread_id))
            add_thread(spans, cpu->trace.lanes.items[i].thread_id);
    /* Of several, the first that was started. */
    ARRAY_EACH (thread, spans->threads)
        if (thread->role == ROLE_STARTUP && (!spans->startup || thread->id < spans->startup->id))
            spans->startup = thread;
    if (!spans->startup && !spans->has_ticks) {
        ARRAY_PUSH(spans->threads, (struct thread_spans){-1, INTERN_NONE, ROLE_STARTUP});
        spans->startup = &ARRAY_LAST(spans->threads);
    }
}

/* Wall samples that state their own lengths are not ticks, and keep those. */
static const struct run *timed_run(const struct recording *recording, measure_id measure)
{
    ARRAY_EACH (run, recording->runs)
        if (run->header.measure == measure && run->trace.lanes.count &&
            (run->header.interval_ms || (run->header.unit == UNIT_NS && measure == MEASURE_CPU)))
            return run;
    return NULL;
}

struct spans spans_make(const struct catalog *catalog, const struct recording *recording)
{
    const struct run *cpu = timed_run(recording, MEASURE_CPU), *wall = timed_run(recording, MEASURE_WALL);
    if (!cpu && !wall)
        return (struct spans){0};
    struct spans spans = {recording, .has_ticks = wall};
    if (cpu) {
        spans.cpu_ms = cpu->header.interval_ms ? cpu->header.interval_ms : 1e-6;
        spans.tick_ms = cpu->header.interval_ms ? spans.cpu_ms : spans.cpu_ms * cpu->header.quantum;
    }
    if (wall)
        spans.tick_ms = wall->header.interval_ms;
    else if (profilers[cpu->header.profiler].times_waits && recording->has_waits)
        wall = &recording->waits;
    spans.slack_ms =
        fmax(least_slack_ms, spans.tick_ms * (spans.has_ticks ? slack_in_ticks : slack_of_misses_in_ticks));
    spans.stacks = traced_stacks_make(catalog, cpu, wall);
    if (wall)
        add_threads(&spans);
    return spans;
}

void spans_free(struct spans *spans)
{
    ARRAY_EACH (thread, spans->threads)
        free(thread->spans.items);
    free(spans->threads.items);
    free(spans->stacks.all.items);
}

const struct span *span_before(const struct thread_spans *thread, double time_ms)
{
    size_t low = 0, high = thread->spans.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (thread->spans.items[middle].start_ms < time_ms)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? &thread->spans.items[low - 1] : NULL;
}

void span_split(const struct span *span, double length_ms, double by_state[STATE_COUNT])
{
    if (span->kind != SPAN_AWAKE) {
        by_state[span->kind == SPAN_PAUSED ? STATE_PAUSED : STATE_WAITING] += length_ms;
        return;
    }
    double starved = fmax((double)span->starved - span->paused, 0);
    by_state[STATE_PAUSED] += length_ms * span->paused;
    by_state[STATE_STARVED] += length_ms * starved;
    by_state[STATE_RUNNING] += length_ms * fmax(1 - starved - span->paused, 0);
}
