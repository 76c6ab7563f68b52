/* speedscope's JSON. A file's profiles are its threads; in jflame's own output they are its measures. */
#include <math.h>

#include "parse/formats.h"
#include "parse/json_outline.h"
#include "parse/run_set.h"
#include "parse/stacks/collapsed_frame.h"
#include "parse/stacks/collapsed_line.h"

/* A profile's lists lie within the document, its list of profiles, and the profile. */
enum { LIST_DEPTH = 3 };

struct speedscope {
    struct json_outline outline;
    struct run_set set;
    ARRAY(uint32_t) frames; /* by their places in the file */
    ARRAY(uint32_t) path;   /* of frames in a sampled profile, and of stacks in an evented one */
    ARRAY(double) weights;  /* of a sampled one */
    size_t samples;         /* that were added */
    double last;            /* the time of the last event */
    struct measured_run *run;
    uint32_t thread; /* 0 if there is none */
    size_t number;   /* of the profile, from 1 */
    struct error *err;
};

static int refuse(const struct speedscope *file, const char *fault)
{
    return error_set(file->err, "%s: profile %zu %s; export the file again, unedited",
                     file->set.recording->path, file->number, fault);
}

/* INTERN_NONE if it is no frame's place. */
static uint32_t frame_at(const struct speedscope *file, const json_t *place)
{
    double index = json_is_number(place) ? json_number_value(place) : -1;
    return index >= 0 && index < (double)file->frames.count ? file->frames.items[(size_t)index] : INTERN_NONE;
}

static int add_weight(void *context, json_t *weight)
{
    struct speedscope *file = context;
    ARRAY_PUSH(file->weights, json_number_value(weight));
    return json_is_number(weight) && json_number_value(weight) >= 0
               ? 0
               : refuse(file, "has a weight that is negative, or no number");
}

static int add_sample(void *context, json_t *sample)
{
    struct speedscope *file = context;
    if (file->samples++ >= file->weights.count)
        return 0;
    file->path.count = 0;
    if (file->thread)
        ARRAY_PUSH(file->path, file->thread);
    for (size_t i = 0; i < json_array_size(sample); i++) {
        ARRAY_PUSH(file->path, frame_at(file, json_array_get(sample, i)));
        if (ARRAY_LAST(file->path) == INTERN_NONE)
            return refuse(file, "has a frame that the file does not list");
    }
    uint32_t stack;
    if (run_set_stack(&file->set, file->run, file->path.items, file->path.count, &stack, file->err) < 0)
        return -1;
    run_set_add(file->run, stack, file->weights.items[file->samples - 1]);
    return 0;
}

static int add_samples(struct speedscope *file, json_t *samples, json_t *weights)
{
    file->weights.count = file->samples = 0;
    if (json_outline_each(&file->outline, weights, add_weight, file, file->err) < 0 ||
        json_outline_each(&file->outline, samples, add_sample, file, file->err) < 0)
        return -1;
    return json_is_array(samples) && file->samples == file->weights.count
               ? 0
               : refuse(file, "does not have one weight for each sample");
}

/* Time in which no frame is open is not counted. */
static int add_event(void *context, json_t *event)
{
    struct speedscope *file = context;
    struct run_builder *builder = &file->run->builder;
    uint32_t frame = frame_at(file, json_object_get(event, "frame")), stack = ARRAY_LAST(file->path);
    double at = json_number_value(json_object_get(event, "at"));
    bool opens = strcmp(json_text_at(event, "type"), "O") == 0, is_open = file->path.count > 1;
    if (frame == INTERN_NONE)
        return refuse(file, "has a frame that the file does not list");
    if (at < file->last || (!opens && (!is_open || builder->stacks.nodes.items[stack].frame != frame)))
        return refuse(file, "has events that are out of order");
    if (is_open)
        run_set_add(file->run, stack, at - file->last);
    file->last = at;
    if (opens)
        ARRAY_PUSH(file->path, run_builder_call(builder, stack, frame));
    else
        file->path.count--;
    return 0;
}

static int add_events(struct speedscope *file, json_t *events)
{
    file->path.count = 0;
    ARRAY_PUSH(file->path,
               file->thread ? run_builder_call(&file->run->builder, EMPTY_STACK, file->thread) : EMPTY_STACK);
    file->last = -INFINITY;
    if (json_outline_each(&file->outline, events, add_event, file, file->err) < 0)
        return -1;
    return file->path.count > 1 ? refuse(file, "ends with frames that are still open") : 0;
}

static int add_profile(struct speedscope *file, json_t *profile, const struct run_header *own, bool is_thread)
{
    const char *name = json_text_at(profile, "name"), *unit = json_text_at(profile, "unit");
    file->run = run_set_choose(&file->set, own ? name : "", strcmp(unit, "none") == 0 ? "" : unit);
    if (!file->run)
        return 0;
    if (own) {
        file->run->header.profiler = own->profiler;
        file->run->header.cut_short = own->cut_short;
    }
    file->thread = is_thread ? run_set_thread(&file->set, name, strlen(name), -1) : 0;
    return strcmp(json_text_at(profile, "type"), "evented") == 0
               ? add_events(file, json_at(profile, "events"))
               : add_samples(file, json_at(profile, "samples"), json_at(profile, "weights"));
}

static int add_document(struct speedscope *file, json_t *document)
{
    struct recording *recording = file->set.recording;
    json_t *frames = json_at(document, "shared.frames"), *profiles = json_at(document, "profiles");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        const char *name = json_text_at(json_array_get(frames, i), "name");
        ARRAY_PUSH(file->frames, frame_table_add(&recording->frames, collapsed_frame(name, strlen(name))));
    }
    const char *comment = json_text_at(document, "comment");
    struct line line;
    struct run_header stated = RUN_HEADER_UNSTATED;
    line_parse(&line, comment, comment + strlen(comment), 1);
    bool is_own = line.kind == LINE_HEADER && !line_read_header(&line, &stated);
    recording->lineage = is_own ? LINEAGE_OUTPUT : LINEAGE_CONVERTIBLE;
    while (file->number < json_array_size(profiles))
        if (add_profile(file, json_array_get(profiles, file->number++), is_own ? &stated : NULL,
                        !is_own && json_array_size(profiles) > 1) < 0)
            return -1;
    return 0;
}

static int read_speedscope(struct source *source, const struct read_options *options,
                           struct recording *recording, struct error *err)
{
    struct speedscope file = {.err = err};
    run_set_init(&file.set, options, recording);
    int status = json_outline_read(&file.outline, source, recording->path, LIST_DEPTH, err) < 0
                     ? -1
                     : add_document(&file, file.outline.root);
    json_outline_free(&file.outline);
    free(file.weights.items);
    free(file.frames.items);
    free(file.path.items);
    return run_set_finish(&file.set, status, err);
}

/* The schema's address may come last, far beyond the head. */
const struct reader speedscope_reader = {
    .signature =
        JSON_SIGNATURE("(?:speedscope\\.app\\\\?/file-format-schema|\"shared\"\\s*:\\s*\\{\\s*\"frames\"|"
                       "\"type\"\\s*:\\s*\"(?:sampled|evented)\")"),
    .read = read_speedscope,
};
