/* OpenTelemetry's profiles, as from async-profiler and jfrconv. Profiles of one sample type add up to one
 * run. */
#include <math.h>

#include "base/schemas/otlp.pb-c.h"
#include "parse/exchange/locations.h"
#include "parse/exchange/protobuf_file.h"
#include "parse/formats.h"

static const char damaged[] = "the OTLP data is damaged, cut short, or no profile of the protocol's release "
                              "1.10 or later; copy it again, or export it as pprof or JFR";

struct otlp {
    const Otlp__Dictionary *dictionary;
    ARRAY(const Otlp__Profile *) profiles;
    struct run_set set;
    struct locations locations;
    uint64_t start_ns;
    bool names_resource, has_cpu_type, is_damaged;
};

/* An entry of one of the dictionary's tables, or NULL. A writer may leave out a table that it never uses. */
#define ENTRY(otlp, table, index) \
    ((uint32_t)(index) < (otlp)->dictionary->n_##table ? (otlp)->dictionary->table[index] \
                                                       : ((otlp)->is_damaged |= (index) != 0, NULL))

static const char *string_at(struct otlp *otlp, int32_t index)
{
    const char *string = ENTRY(otlp, strings, index);
    return string ? string : "";
}

static const char *text_of(struct otlp *otlp, const Otlp__Value *value)
{
    return *value->text ? value->text : string_at(otlp, value->text_index);
}

static enum frame_type type_of_location(struct otlp *otlp, const Otlp__Location *location)
{
    for (size_t i = 0; i < location->n_attributes; i++) {
        const Otlp__Attribute *attribute = ENTRY(otlp, attributes, location->attributes[i]);
        if (!attribute || !attribute->value ||
            strcmp(string_at(otlp, attribute->key), "profile.frame.type") != 0)
            continue;
        const char *type = text_of(otlp, attribute->value);
        return strcmp(type, "kernel") == 0 ? FRAME_KERNEL
               : strcmp(type, "jvm") == 0  ? FRAME_JAVA
                                           : FRAME_NATIVE;
    }
    return FRAME_NATIVE;
}

static void add_location(struct otlp *otlp, const Otlp__Location *location)
{
    struct frame_table *frames = &otlp->set.recording->frames;
    const Otlp__Mapping *mapping = ENTRY(otlp, mappings, location->mapping);
    const char *file = mapping ? string_at(otlp, mapping->file) : "";
    enum frame_type type = type_of_location(otlp, location);
    for (size_t i = location->n_lines; i-- > 0;) {
        const Otlp__Function *function = ENTRY(otlp, functions, location->lines[i]->function);
        const char *name =
            function ? string_at(otlp, function->name ? function->name : function->system_name) : "";
        bool is_inlined = i + 1 < location->n_lines && type != FRAME_KERNEL;
        ARRAY_PUSH(otlp->locations.frames,
                   *name ? frame_of_function(frames, name, is_inlined ? FRAME_INLINED : type)
                         : frame_of_address(frames, file, location->address));
    }
    if (!location->n_lines)
        ARRAY_PUSH(otlp->locations.frames, frame_of_address(frames, file, location->address));
    ARRAY_PUSH(otlp->locations.ends, (uint32_t)otlp->locations.frames.count);
}

/* Returns its thread. */
static uint32_t make_stack(struct otlp *otlp, const Otlp__Sample *sample)
{
    struct thread_labels labels = NO_THREAD_LABELS;
    for (size_t i = 0; i < sample->n_attributes; i++) {
        const Otlp__Attribute *attribute = ENTRY(otlp, attributes, sample->attributes[i]);
        if (attribute && attribute->value)
            thread_labels_note(&labels, string_at(otlp, attribute->key), text_of(otlp, attribute->value),
                               attribute->value->number);
    }
    uint32_t thread = locations_start_stack(&otlp->locations, &otlp->set, labels);
    const Otlp__Stack *stack = ENTRY(otlp, stacks, sample->stack);
    for (size_t i = stack ? stack->n_locations : 0; i-- > 0;)
        otlp->is_damaged |= !locations_push(&otlp->locations, (size_t)stack->locations[i]);
    return thread;
}

/* Earlier releases number a sample's fields otherwise, and would pass for these with the wrong values. */
static bool is_sound(const struct otlp *otlp, const Otlp__Sample *sample)
{
    for (size_t i = 0; i < sample->n_values; i++)
        if (sample->values[i] < 0)
            return false;
    return (sample->n_values || sample->n_times_ns) &&
           (!sample->link || (uint32_t)sample->link < otlp->dictionary->n_links);
}

static int add_sample(struct otlp *otlp, struct measured_run *run, const Otlp__Sample *sample, bool timed,
                      struct error *err)
{
    uint32_t thread = make_stack(otlp, sample), stack;
    otlp->is_damaged |= !is_sound(otlp, sample);
    if (run_set_stack(&otlp->set, run, otlp->locations.stack.items, otlp->locations.stack.count, &stack,
                      err) < 0)
        return -1;
    for (size_t i = 0; i < (sample->n_values ? sample->n_values : sample->n_times_ns); i++) {
        double weight = sample->n_values ? (double)sample->values[i] : 1;
        if (timed)
            run_set_add_timed(
                &otlp->set, run, thread,
                (struct sample){.stack = stack,
                                .weight = weight,
                                .start_ms = (double)(int64_t)(sample->times_ns[i] - otlp->start_ns) / 1e6});
        else
            run_set_add(run, stack, weight);
    }
    return 0;
}

static const char *type_of(struct otlp *otlp, const Otlp__ValueType *type)
{
    return type ? string_at(otlp, type->type) : "";
}

static struct measured_run *choose_run(struct otlp *otlp, const Otlp__Profile *profile)
{
    const char *type = type_of(otlp, profile->sample_type),
               *period_type = type_of(otlp, profile->period_type);
    if (strcmp(type, "samples") == 0 && !otlp->has_cpu_type)
        type = period_type;
    const char *unit = profile->sample_type ? string_at(otlp, profile->sample_type->unit) : "";
    /* Only async-profiler and jfrconv describe no resource, and the first has other names for its types. */
    struct measured_run *run =
        choose_run_of_type(&otlp->set, type, unit,
                           !otlp->names_resource && strcmp(type_of(otlp, profile->sample_type), "cpu") == 0);
    if (run && profile->period_type && strcmp(type, period_type) == 0)
        run_set_period(run, (double)profile->period, string_at(otlp, profile->period_type->unit));
    return run;
}

/* A trace must hold all of a run's weight, or none. */
static bool has_all_times(const struct otlp *otlp)
{
    for (size_t i = 0; i < otlp->profiles.count; i++) {
        for (size_t j = 0; j < otlp->profiles.items[i]->n_samples; j++) {
            const Otlp__Sample *sample = otlp->profiles.items[i]->samples[j];
            if (sample->n_values && sample->n_values != sample->n_times_ns)
                return false;
        }
    }
    return otlp->start_ns != 0;
}

static void list_profiles(struct otlp *otlp, const Otlp__Resource *resource)
{
    otlp->names_resource |= resource->description.len != 0;
    for (size_t i = 0; i < resource->n_scopes; i++) {
        for (size_t j = 0; j < resource->scopes[i]->n_profiles; j++) {
            const Otlp__Profile *profile = resource->scopes[i]->profiles[j];
            if (!otlp->profiles.count || profile->start_ns < otlp->start_ns)
                otlp->start_ns = profile->start_ns;
            otlp->has_cpu_type |= strcmp(type_of(otlp, profile->sample_type), "cpu") == 0;
            ARRAY_PUSH(otlp->profiles, profile);
        }
    }
}

static int add_data(struct otlp *otlp, const Otlp__Data *data, struct error *err)
{
    struct recording *recording = otlp->set.recording;
    if (!(otlp->dictionary = data->dictionary))
        return error_set(err, "%s: %s", recording->path, damaged);
    for (size_t i = 0; i < data->n_resources; i++)
        list_profiles(otlp, data->resources[i]);
    for (size_t i = 0; i < otlp->dictionary->n_locations; i++)
        add_location(otlp, otlp->dictionary->locations[i]);
    otlp->set.origin_ms = (double)otlp->start_ns / 1e6;
    bool timed = has_all_times(otlp);
    for (size_t i = 0; i < otlp->profiles.count; i++) {
        const Otlp__Profile *profile = otlp->profiles.items[i];
        struct measured_run *run = profile->n_samples ? choose_run(otlp, profile) : NULL;
        for (size_t j = 0; run && j < profile->n_samples && !otlp->is_damaged; j++)
            if (add_sample(otlp, run, profile->samples[j], timed, err) < 0)
                return -1;
        if (timed)
            recording->end_ms = fmax(
                recording->end_ms, (double)(profile->start_ns - otlp->start_ns + profile->duration_ns) / 1e6);
    }
    return otlp->is_damaged ? error_set(err, "%s: %s", recording->path, damaged) : 0;
}

static int read_otlp(struct source *source, const struct read_options *options, struct recording *recording,
                     struct error *err)
{
    struct protobuf_arena arena = {0};
    const Otlp__Data *data =
        protobuf_file_read(source, recording->path, &otlp__data__descriptor, damaged, &arena, err);
    struct otlp otlp = {0};
    recording->lineage = LINEAGE_CONVERTIBLE;
    run_set_init(&otlp.set, options, recording);
    int status = data ? add_data(&otlp, data, err) : -1;
    protobuf_arena_free(&arena);
    locations_free(&otlp.locations);
    free((void *)otlp.profiles.items);
    return run_set_finish(&otlp.set, status, err);
}

static bool recognise_otlp(const char *head, size_t length)
{
    return protobuf_kind_of(head, length) == PROTOBUF_OTLP;
}

const struct reader otlp_reader = {recognise_otlp, read_otlp};
