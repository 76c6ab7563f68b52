#include "tree/path/starts.h"

#include <math.h>

#include "tree/path/path_run.h"
#include "tree/path/true_runs.h"

/* A thread that works is sampled at least this often, even under a small quota. */
static const double working_gap_ms = 200;

struct start {
    struct recording *recording;
    struct spans spans;
    struct bounds bounds;
    struct run runs[SOURCES]; /* that will replace the recording's own, where they have any weight */
};

struct follower {
    struct catalog *catalog;
    struct recording *const *recordings;
    size_t count;
    struct start *starts;
};

static bool share_a_folder(const char *a, const char *b)
{
    size_t length = (size_t)(text_file_name(a) - a);
    return strncmp(a, b, length) == 0 && !strchr(b + length, '/');
}

static bool is_repeat_of(const struct recording *other, const struct recording *recording)
{
    return other->launch.known && other->runs.count &&
           other->runs.items->header.profiler == recording->runs.items->header.profiler;
}

/* The times in its folder are its own if there is one for each recording there; they pair up in order. */
static struct stated_ready find_stated_ready(const struct follower *follower,
                                             const struct recording *recording)
{
    struct facts facts = {0};
    size_t repeats = 0, place = 0;
    for (size_t i = 0; i < follower->count; i++) {
        const struct recording *other = follower->recordings[i];
        if (!share_a_folder(recording->path, other->path))
            continue;
        facts_merge_one(&facts, &other->facts, FACT_READY_SECONDS);
        facts_merge_one(&facts, &other->facts, FACT_RECORDED_READY_SECONDS);
        place = other == recording ? repeats : place;
        repeats += is_repeat_of(other, recording);
    }
    const struct observations *known =
        &facts.of[facts_know(&facts, FACT_RECORDED_READY_SECONDS) ? FACT_RECORDED_READY_SECONDS
                                                                  : FACT_READY_SECONDS];
    struct stated_ready stated = {0};
    if (repeats && known->runs.count == repeats) /* Kubernetes gives whole seconds */
        stated =
            (struct stated_ready){1000 * known->runs.items[place], known->provenance == FROM_POD ? 1000 : 0};
    facts_free(&facts);
    return stated;
}

/* Whether the user's window ends while the startup thread of a start still works. */
static bool ends_within_start(const struct spans *spans, const struct bounds *bounds)
{
    const struct recording *recording = spans->recording;
    const struct run *cpu = spans->stacks.runs[CPU_SOURCE];
    if (!recording->goes_on || !launch_is_seen(&recording->launch))
        return false;
    if (spans->startup && spans->has_ticks)
        return isinf(bounds->park_ms);
    for (size_t i = 0; cpu && i < cpu->trace.lanes.count; i++)
        ARRAY_EACH (sample, cpu->trace.lanes.items[i].samples)
            if (spans->stacks.all.items[sample->stack].traits & TRAIT_STARTUP &&
                sample->start_ms > recording->end_ms - working_gap_ms)
                return true;
    return false;
}

static void retime_cpu(void *context)
{
    struct start *start = context;
    if (start->bounds.is_start && start->spans.stacks.runs[CPU_SOURCE])
        start->runs[CPU_SOURCE] = true_cpu_run(&start->spans, &start->bounds);
}

static void retime_wall(void *context)
{
    struct start *start = context;
    if (start->spans.has_ticks || (start->bounds.is_start && start->spans.startup))
        start->runs[WALL_SOURCE] = true_wall_run(&start->spans, &start->bounds);
}

static void retime(void *context, void *item)
{
    const struct follower *follower = context;
    struct start *start = &follower->starts[((struct range *)item)->first];
    start->spans = spans_make(follower->catalog, start->recording);
    if (!start->spans.recording)
        return;
    start->bounds = bounds_find(&start->spans, find_stated_ready(follower, start->recording));
    start->recording->ends_within_start = ends_within_start(&start->spans, &start->bounds);
    pipeline_both(retime_wall, retime_cpu, start, follower->catalog->cores);
}

static bool has_path(const struct start *start)
{
    return start->bounds.is_start && start->spans.startup;
}

static void replace_run(struct recording *recording, struct run *run)
{
    if (!run->total) {
        run_free(run);
        return;
    }
    ARRAY_EACH (known, recording->runs) {
        if (known->header.measure == run->header.measure) {
            trace_free(&known->trace);
            run->as_recorded = memcpy(memory_resize(NULL, 1, sizeof *known), known, sizeof *known);
            *known = *run;
            return;
        }
    }
    ARRAY_PUSH(recording->runs, *run);
}

static void finish(struct catalog *catalog, struct start *start, struct votes *votes)
{
    struct run run = {0};
    if (has_path(start)) {
        struct path path = path_walk(&start->spans, &start->bounds, votes);
        run = path_run(catalog, &start->spans, &path,
                       header_of_spans(&start->spans, &start->bounds, MEASURE_PATH));
        path_free(&path);
    }
    spans_free(&start->spans);
    for (int source = 0; source < SOURCES; source++)
        replace_run(start->recording, &start->runs[source]);
    replace_run(start->recording, &run);
    run_free(&start->recording->waits);
    if (start->bounds.is_start)
        start->recording->end_ms = start->bounds.ready_ms;
}

void starts_follow(struct catalog *catalog, struct recording *const *recordings, size_t count)
{
    struct follower follower = {catalog, recordings, count, memory_zeroed(count, sizeof *follower.starts)};
    for (size_t i = 0; i < count; i++)
        follower.starts[i].recording = recordings[i];
    pipeline_run(
        &(struct pipeline){&follower, sizeof(struct range), .work = retime, .count = count, .batch = 1},
        catalog->cores);
    /* A first walk through each run only gathers the votes. */
    struct votes votes;
    votes_init(&votes);
    for (struct start *start = follower.starts; start < follower.starts + count; start++) {
        votes.runs += has_path(start);
        struct path path =
            has_path(start) ? path_walk(&start->spans, &start->bounds, &votes) : (struct path){0};
        path_free(&path);
    }
    votes.closed = true;
    for (struct start *start = follower.starts; start < follower.starts + count; start++)
        finish(catalog, start, &votes);
    votes_free(&votes);
    free(follower.starts);
}
