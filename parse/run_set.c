#include "parse/run_set.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

#include "jvm/spelling.h"
#include "tree/limits.h"

/* Marks a number in the set's table of threads. */
#define THREAD_MARK (1U << 31)

static const char *const cpu_types[] = {"cpu",        "cpu-time", "cpu_time", "process_cpu", "cpu-clock",
                                        "task-clock", "ctimer",   "itimer",   "perf_events"};
static const char *const wall_types[] = {"wall", "wall-time", "wall_time", "j9_wall"};

/* 0 if it is no unit of time. */
static double nanoseconds_in(const char *unit)
{
    static const char *const units[] = {"ns", "nanoseconds",  "us", "microseconds",
                                        "ms", "milliseconds", "s",  "seconds"};
    static const double nanoseconds[] = {1, 1e3, 1e6, 1e9};
    int index = text_index_of(unit, units, COUNT_OF(units));
    return index < 0 ? 0 : nanoseconds[index / 2];
}

void run_set_init(struct run_set *set, const struct read_options *options, struct recording *recording)
{
    *set = (struct run_set){recording, options};
    intern_init(&set->threads.keys);
}

static bool has_measure(const struct run_set *set, const struct run_header *header)
{
    for (int i = 0; i < set->count; i++)
        if (set->runs[i].header.measure == header->measure &&
            strcmp(set->runs[i].header.measure_key, header->measure_key) == 0)
            return true;
    return false;
}

static void name_measure(struct run_header *header, const char *type, const char *suffix)
{
    snprintf(header->measure_key, sizeof header->measure_key, "%.*s%s%s",
             *suffix ? MEASURE_KEY_SIZE / 2 : MEASURE_KEY_SIZE, type, *suffix ? "_" : "", suffix);
    for (char *at = header->measure_key; *at; at++)
        *at = isalnum((unsigned char)*at) || *at == '-' ? (char)tolower((unsigned char)*at) : '_';
    const char *key = header->measure_key;
    header->measure = text_index_of(key, cpu_types, COUNT_OF(cpu_types)) >= 0     ? MEASURE_CPU
                      : text_index_of(key, wall_types, COUNT_OF(wall_types)) >= 0 ? MEASURE_WALL
                                                                                  : measures_find(NULL, key);
    if (header->measure == MEASURE_UNSTATED && *key)
        header->measure = MEASURE_OTHER;
    else
        *header->measure_key = '\0';
}

static enum unit unit_of(const char *unit, measure_id measure)
{
    if (nanoseconds_in(unit))
        return UNIT_NS;
    if (strcmp(unit, "bytes") == 0)
        return UNIT_BYTES;
    if (!*unit)
        return UNIT_UNSTATED;
    return measure_is_thread_time(measure) && (strcmp(unit, "count") == 0 || strcmp(unit, "samples") == 0)
               ? UNIT_SAMPLES
               : UNIT_PLAIN;
}

struct measured_run *run_set_choose(struct run_set *set, const char *type, const char *unit)
{
    for (struct measured_run *run = set->runs; run < set->runs + set->count; run++) {
        if (strcmp(run->type, type) != 0)
            continue;
        if (run->header.unit == UNIT_NS && nanoseconds_in(unit)) {
            run->scale = nanoseconds_in(unit);
            return run;
        }
        if (strcmp(run->unit, unit) == 0)
            return run;
    }
    struct run_header header = RUN_HEADER_UNSTATED;
    name_measure(&header, type, "");
    /* One type in two units is two measures, not two runs. */
    if (has_measure(set, &header))
        name_measure(&header, *type ? type : "total", *unit ? unit : "count");
    bool adds_measure = *header.measure_key;
    if (has_measure(set, &header) || set->count == MOST_MEASURES ||
        (adds_measure && set->added_measures == MOST_MEASURES - KNOWN_MEASURES)) {
        set->lacks_room = true;
        return NULL;
    }
    set->added_measures += adds_measure;
    header.unit = unit_of(unit, header.measure);
    struct measured_run *run = &set->runs[set->count++];
    *run = (struct measured_run){.header = header,
                                 .scale = fmax(nanoseconds_in(unit), 1),
                                 .type = memory_copy_string(type),
                                 .unit = memory_copy_string(unit)};
    run_builder_init(&run->builder, set->recording);
    return run;
}

/* Writers put 1 where they have no period. */
void run_set_period(struct measured_run *run, double period, const char *unit)
{
    double nanoseconds = period * nanoseconds_in(unit);
    if (!(nanoseconds > 1) || !measure_is_thread_time(run->header.measure))
        return;
    if (run->header.unit == UNIT_SAMPLES && run->header.interval_ms)
        run->scale = nanoseconds / 1e6 / run->header.interval_ms;
    else if (run->header.unit == UNIT_SAMPLES)
        run->header.interval_ms = nanoseconds / 1e6;
    else if (run->header.unit == UNIT_NS)
        run->header.quantum = nanoseconds;
}

uint32_t run_set_thread(struct run_set *set, const char *name, size_t length, long id)
{
    return THREAD_MARK |
           frame_table_add(&set->threads, thread_frame(name, strnlen(name, length), id < 0 ? -1 : id));
}

static double place_in_recording(const struct run_set *set, struct instant instant, double otherwise)
{
    return !instant.given ? otherwise : instant.ms - (instant.since_1970 ? set->origin_ms : 0);
}

void run_set_add_timed(struct run_set *set, struct measured_run *run, uint32_t thread, struct sample sample)
{
    struct recording *recording = set->recording;
    set->has_times = true;
    sample.weight *= run->scale;
    sample.start_ms = fmax(sample.start_ms, 0);
    recording->end_ms = fmax(recording->end_ms, sample.start_ms + sample.length_ms);
    if (!(sample.weight > 0) || sample.start_ms < place_in_recording(set, set->options->from, -INFINITY) ||
        sample.start_ms >= place_in_recording(set, set->options->to, INFINITY))
        return;
    long id = thread ? frame_table_get(&set->threads, thread & ~THREAD_MARK).thread_id : -1;
    sample.lane = run_builder_lane(&run->builder, id >= 0 ? id : -1 - (long)thread);
    run_builder_add_timed(&run->builder, &sample);
    run->weight += sample.weight;
    run->squares += sample.weight * sample.weight;
}

int run_set_stack(struct run_set *set, struct measured_run *run, const uint32_t *frames, size_t depth,
                  uint32_t *stack, struct error *err)
{
    if (depth > LIMIT_DEPTH || (set->frames_added += depth) > LIMIT_FRAMES)
        return error_set(
            err, "%s: a stack is more than %u frames deep, or all have more than %u; record for less time",
            set->recording->path, LIMIT_DEPTH, LIMIT_FRAMES);
    *stack = run_builder_stack(&run->builder, frames, depth);
    return run_builder_check(&run->builder, err);
}

static bool shows_jvm(const struct frame_table *frames)
{
    for (uint32_t id = 0; id < frame_table_count(frames); id++) {
        struct recorded_frame frame = frame_table_get(frames, id);
        if (frame.type == FRAME_JAVA || strcmp(frame.name, "thread_native_entry") == 0 ||
            strstr(frame.name, "libjvm.") || spelling_split(frame.name, frame.length, frame.type).proves_jvm)
            return true;
    }
    return false;
}

/* Later stages take a thread with an id for a JVM's, so other programs' threads go by their names. */
static void settle_threads(struct run_set *set)
{
    struct frame_table *frames = &set->recording->frames;
    bool is_jvm = frame_table_count(&set->threads) && shows_jvm(frames);
    for (int i = 0; i < set->count; i++) {
        ARRAY_EACH (node, set->runs[i].builder.stacks.nodes) {
            if (node == set->runs[i].builder.stacks.nodes.items || !(node->frame & THREAD_MARK))
                continue;
            struct recorded_frame thread = frame_table_get(&set->threads, node->frame & ~THREAD_MARK);
            thread.thread_id = is_jvm || !thread.length ? thread.thread_id : -1;
            node->frame = frame_table_add(frames, thread);
        }
    }
}

static int add_runs(struct run_set *set, struct error *err)
{
    struct recording *recording = set->recording;
    const struct read_options *options = set->options;
    if (set->has_times && !set->origin_ms && (options->from.since_1970 || options->to.since_1970))
        return error_set(
            err, "%s: its times are not of a known clock; give --from and --to as times after its start",
            recording->path);
    recording->start_ms = fmax(place_in_recording(set, options->from, 0), 0);
    recording->end_ms = fmin(place_in_recording(set, options->to, INFINITY), recording->end_ms);
    settle_threads(set);
    for (struct measured_run *run = set->runs; run < set->runs + set->count; run++) {
        /* Samples of unequal weight vary as much as equal ones of this weight would. */
        if (run->header.unit != UNIT_SAMPLES && !run->header.quantum && run->weight)
            run->header.quantum = run->squares / run->weight;
        if (run_builder_check(&run->builder, err) < 0 ||
            run_builder_finish(&run->builder, run->header, err) < 0)
            return -1;
        if (!ARRAY_LAST(recording->runs).total)
            run_free(&recording->runs.items[--recording->runs.count]);
    }
    if (set->lacks_room)
        ARRAY_PUSH(
            recording->warnings,
            text_format("%s: it has more measures than jflame keeps apart; only the first %d were read",
                        recording->path, set->count));
    if (recording->runs.count)
        return 0;
    return error_set(
        err, "%s: %s", recording->path,
        set->has_times && (options->from.given || options->to.given)
            ? "none of its samples are between --from and --to; they count from the start of the recording"
            : "there are no samples in it; record for longer, or at a shorter interval");
}

void run_set_free(struct run_set *set)
{
    for (struct measured_run *run = set->runs; run < set->runs + set->count; run++) {
        run_builder_free(&run->builder);
        free(run->type);
        free(run->unit);
    }
    intern_free(&set->threads.keys);
}

int run_set_finish(struct run_set *set, int status, struct error *err)
{
    if (status == 0)
        status = add_runs(set, err);
    run_set_free(set);
    return status;
}
