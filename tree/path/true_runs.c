#include "tree/path/true_runs.h"

#include <math.h>

/* Until write_run, a sample's stack is stack * STATE_COUNT + state, over the traced stacks. */
static void add_sample(struct run *run, uint32_t stack, enum state state, double start_ms, double length_ms,
                       double weight)
{
    if (weight > 0)
        ARRAY_PUSH(ARRAY_LAST(run->trace.lanes).samples,
                   (struct timed_sample){stack * STATE_COUNT + state, SAMPLE_UNSTATED, (float)start_ms,
                                         (float)length_ms, (float)weight});
}

/* Copy the stacks that have samples, and give the samples their places. */
static void write_run(struct run *run, const struct traced_stacks *stacks)
{
    uint32_t *places = memory_zeroed(stacks->all.count * STATE_COUNT, sizeof *places);
    ARRAY_EACH (lane, run->trace.lanes)
        ARRAY_EACH (sample, lane->samples)
            places[sample->stack] = 1;
    frame_list path = {0};
    for (int source = 0; source < SOURCES; source++) {
        const struct run *from = stacks->runs[source];
        for (uint32_t i = 0, shared = 0; from && i < from->stacks.count; i++) {
            struct run_stack stack = from->stacks.items[i];
            uint32_t number = stacks->firsts[source] + i;
            ARRAY_RESERVE(path, (size_t)stack.depth + 1);
            memcpy(path.items + stack.shared, from->frames.items + stacks->all.items[number].first_frame,
                   (stack.depth - stack.shared) * sizeof *path.items);
            shared = stack.shared < shared ? stack.shared : shared;
            for (enum state state = 0; state < STATE_COUNT; state++) {
                if (!places[number * STATE_COUNT + state])
                    continue;
                places[number * STATE_COUNT + state] = (uint32_t)run->stacks.count;
                run_append(run, path.items, (struct run_stack){shared, stack.depth, .state = state});
                shared = stack.depth;
            }
        }
    }
    ARRAY_EACH (lane, run->trace.lanes) {
        ARRAY_EACH (sample, lane->samples) {
            sample->stack = places[sample->stack];
            run->stacks.items[sample->stack].weight += sample->weight;
            run->total += sample->weight;
        }
    }
    trace_sort(&run->trace);
    free(path.items);
    free(places);
}

struct run true_cpu_run(const struct spans *spans, const struct bounds *bounds)
{
    const struct run *cpu = spans->stacks.runs[CPU_SOURCE];
    struct run run = {cpu->header};
    run.header.cut_short = false;
    ARRAY_EACH (lane, cpu->trace.lanes) {
        ARRAY_PUSH(run.trace.lanes, (struct lane){lane->thread_id});
        ARRAY_EACH (sample, lane->samples)
            if (sample->start_ms <= bounds->ready_ms)
                add_sample(&run, sample->stack, STATE_RUNNING, sample->start_ms, 0, sample->weight);
    }
    write_run(&run,
              &(struct traced_stacks){NULL, {cpu}, .all = {spans->stacks.all.items, cpu->stacks.count}});
    return run;
}

static double length_within(const struct spans *spans, const struct bounds *bounds, const struct span *span)
{
    return fmax(fmin(span->end_ms, bounds->ready_ms) - fmax(span->start_ms, spans->recording->is_window
                                                                                ? spans->recording->start_ms
                                                                                : -INFINITY),
                0);
}

/*
 * Bursts of work can fall between the wall sampler's ticks. The cpu samples see them, so enough of those are
 * added that the thread is awake for its CPU time. Returns the time that they take.
 */
static double add_missed_bursts(struct run *run, const struct spans *spans, const struct bounds *bounds,
                                const struct thread_spans *thread, double awake_ms)
{
    if (!spans->has_ticks || !thread->cpu)
        return 0;
    double cpu_ms = 0, added_ms = 0, owed_ms = 0;
    ARRAY_EACH (sample, thread->cpu->samples)
        cpu_ms += sample->start_ms <= bounds->ready_ms ? sample->weight * spans->cpu_ms : 0;
    ARRAY_EACH (sample, thread->cpu->samples) {
        double weight_ms = sample->weight * spans->cpu_ms;
        if (cpu_ms <= awake_ms || sample->start_ms > bounds->ready_ms)
            break;
        owed_ms += weight_ms * (1 - awake_ms / cpu_ms);
        double taken_ms = owed_ms > added_ms ? fmin(weight_ms, cpu_ms - awake_ms - added_ms) : 0;
        add_sample(run, sample->stack, STATE_RUNNING, sample->start_ms, taken_ms, ceil(taken_ms * 1e6));
        added_ms += taken_ms;
    }
    return added_ms;
}

static void add_thread(struct run *run, const struct spans *spans, const struct bounds *bounds,
                       const struct thread_spans *thread)
{
    ARRAY_PUSH(run->trace.lanes, (struct lane){thread->id});
    double awake_ms = 0, asleep_ms = 0;
    ARRAY_EACH (span, thread->spans)
        *(span->kind == SPAN_AWAKE ? &awake_ms : &asleep_ms) += length_within(spans, bounds, span);
    double still_asleep =
        asleep_ms ? fmax(1 - add_missed_bursts(run, spans, bounds, thread, awake_ms) / asleep_ms, 0)
                  : add_missed_bursts(run, spans, bounds, thread, awake_ms);
    ARRAY_EACH (span, thread->spans) {
        double by_state[STATE_COUNT] = {0}, length_ms = length_within(spans, bounds, span);
        span_split(span, length_ms * (span->kind == SPAN_AWAKE ? 1 : still_asleep), by_state);
        bool is_park = thread == spans->startup && span->start_ms >= bounds->park_ms;
        for (enum state state = 0; state < STATE_COUNT; state++)
            add_sample(run, span->stack, is_park && state == STATE_WAITING ? STATE_IDLE : state,
                       span->start_ms, length_ms, round(by_state[state] * 1e6));
    }
}

struct run true_wall_run(const struct spans *spans, const struct bounds *bounds)
{
    struct run run = {header_of_spans(spans, bounds, MEASURE_WALL)};
    run.header.derived = !spans->has_ticks;
    ARRAY_EACH (thread, spans->threads)
        add_thread(&run, spans, bounds, thread);
    write_run(&run, &spans->stacks);
    return run;
}

struct run_header header_of_spans(const struct spans *spans, const struct bounds *bounds, measure_id measure)
{
    /* Samples of unequal length vary as much as equal ones of this length would. */
    double sum = 0, squares = 0;
    ARRAY_EACH (thread, spans->threads) {
        ARRAY_EACH (span, thread->spans) {
            double length_ms =
                span->kind == SPAN_AWAKE && thread->role <= ROLE_APP ? length_within(spans, bounds, span) : 0;
            sum += length_ms;
            squares += length_ms * length_ms;
        }
    }
    struct run_header header = spans->stacks.runs[spans->has_ticks ? WALL_SOURCE : CPU_SOURCE]->header;
    header.measure = measure;
    header.unit = UNIT_NS;
    header.interval_ms = 0;
    header.quantum = round(1e6 * fmax(sum ? squares / sum : 0, spans->tick_ms));
    header.tick = round(1e6 * spans->tick_ms);
    header.has_states = true;
    header.knows_starved = spans->has_ticks && spans->stacks.runs[CPU_SOURCE];
    header.cut_short &= !bounds->is_start;
    return header;
}
