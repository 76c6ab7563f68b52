#include "tree/timeline.h"

#include <math.h>

static bool has_times(const struct run_info *info)
{
    return info->run->trace.lanes.count && run_info_unit(info) == UNIT_MS && !info->header.derived &&
           info->recording->end_ms > info->recording->start_ms;
}

double round_time_up(double least)
{
    static const double steps[] = {1, 2, 2.5, 5};
    double power = pow(10, floor(log10(least)));
    for (size_t i = 0; i < COUNT_OF(steps); i++)
        if (steps[i] * power >= least)
            return steps[i] * power;
    return 10 * power;
}

static bool start_for_measure(struct timeline *timelines, const struct plan *plan, measure_id measure)
{
    double start_ms = INFINITY, ends_ms[MAX_SIDES] = {0};
    for (int side = 0; side < plan->sides; side++) {
        ARRAY_EACH (run, plan->columns[side][measure].runs) {
            if (has_times(run)) {
                start_ms = fmin(start_ms, run->recording->start_ms);
                ends_ms[side] = fmax(ends_ms[side], run->recording->end_ms);
            }
        }
    }
    if (isinf(start_ms))
        return false;
    double slice_ms =
        round_time_up(fmax((fmax(ends_ms[BEFORE], ends_ms[AFTER]) - start_ms) / TIMELINE_MOST_SLICES, 10));
    for (int side = 0; side < plan->sides; side++) {
        double count = fmin(ceil((ends_ms[side] - start_ms) / slice_ms), TIMELINE_MOST_SLICES);
        timelines[side] = (struct timeline){(size_t)fmax(count, 0), measure, start_ms, slice_ms};
    }
    return true;
}

void timelines_start(struct timeline *timelines, const struct plan *plan)
{
    if (!start_for_measure(timelines, plan, MEASURE_CPU))
        start_for_measure(timelines, plan, MEASURE_WALL);
}

struct sample_class *timeline_classes(const struct timeline *timeline, const struct run_info *info)
{
    if (!timeline->count || info->header.measure != timeline->measure || !has_times(info))
        return NULL;
    struct sample_class *classes = memory_zeroed(info->run->stacks.count, sizeof *classes);
    for (size_t i = 0; i < info->run->stacks.count; i++)
        classes[i].state = STATE_IDLE;
    return classes;
}

static double overlap_ms(const struct timeline *timeline, size_t slice, double from_ms, double to_ms)
{
    double start_ms = timeline_time_ms(timeline, slice);
    return fmax(fmin(to_ms, start_ms + timeline->slice_ms) - fmax(from_ms, start_ms), 0);
}

static size_t slice_at(const struct timeline *timeline, double time_ms)
{
    double place = (time_ms - timeline->start_ms) / timeline->slice_ms;
    return place < 1 ? 0 : place < (double)timeline->count ? (size_t)place : timeline->count - 1;
}

/* One that has a length, as a thread dump does, is shared among the slices that it covers. */
static void add_sample(struct timeline *timeline, const struct timed_sample *sample,
                       struct sample_class class, double scale)
{
    double end_ms = (double)sample->start_ms + sample->length_ms;
    size_t first = slice_at(timeline, sample->start_ms), last = slice_at(timeline, end_ms);
    for (size_t i = first; i <= last; i++) {
        double share =
            first == last ? 1 : overlap_ms(timeline, i, sample->start_ms, end_ms) / sample->length_ms;
        timeline->slices[i].roles[class.role] += share * sample->weight * scale;
        if (class.tier != TIER_NONE)
            timeline->slices[i].tiers[class.tier] += share * sample->weight * scale;
    }
}

void timeline_add(struct timeline *timeline, const struct run_info *info, const struct sample_class *classes)
{
    const struct recording *recording = info->recording;
    double scale = run_info_scale(info);
    ARRAY_EACH (lane, info->run->trace.lanes)
        ARRAY_EACH (sample, lane->samples)
            if (state_is_awake(classes[sample->stack].state))
                add_sample(timeline, sample, classes[sample->stack], scale);
    for (size_t i = 0; i < timeline->count; i++) {
        timeline->slices[i].recorded_ms += overlap_ms(timeline, i, recording->start_ms, recording->end_ms);
        ARRAY_EACH (pause, recording->pauses)
            timeline->slices[i].paused_ms +=
                overlap_ms(timeline, i, pause->time_ms, pause->time_ms + pause->length_ms);
    }
}

/* A short lull is not settling, and the last slice does not count, since shutting down runs new code. */
size_t timeline_jit_settles(const struct timeline *timeline)
{
    const double quiet_load = 0.1, least_quiet_ms = 1000;
    double quiet_ms = 0;
    size_t first = timeline->count ? timeline->count - 1 : 0;
    for (; first; first--, quiet_ms += timeline->slice_ms) {
        const struct slice *slice = &timeline->slices[first - 1];
        if (slice_load(slice, slice->roles[ROLE_C1] + slice->roles[ROLE_C2]) > quiet_load)
            break;
    }
    return quiet_ms >= least_quiet_ms && timeline->count - first > 3 ? first : 0;
}
