/* pprof's protobuf, as from Go, jfrconv and Pyroscope. Each sample type is a measure. */
#include "base/schemas/pprof.pb-c.h"
#include "parse/exchange/locations.h"
#include "parse/exchange/protobuf_file.h"
#include "parse/formats.h"
#include "parse/stacks/collapsed_line.h"

static const char damaged[] = "the pprof data is damaged or cut short; copy the file again, as binary";

struct pprof {
    Pprof__Profile *profile;
    struct run_set set;
    struct locations locations;
    struct run_header stated; /* by jflame, in a comment */
    bool by_jfrconv, is_damaged;
};

static const char *string_at(struct pprof *pprof, int64_t index)
{
    bool exists = (uint64_t)index < pprof->profile->n_strings;
    pprof->is_damaged |= !exists;
    return exists ? pprof->profile->strings[index] : "";
}

/* Mappings, locations and functions all start with their id. */
static uint64_t id_of(const void *message)
{
    uint64_t id;
    memcpy(&id, (const char *)message + offsetof(Pprof__Location, id), sizeof id);
    return id;
}

static int compare_ids(const void *left, const void *right)
{
    uint64_t a = id_of(*(void *const *)left), b = id_of(*(void *const *)right);
    return (a > b) - (a < b);
}

/* The place in a sorted table, or `count`. Nearly every writer numbers from 1. */
static size_t find_id(void *table, size_t count, uint64_t id)
{
    void **messages = table;
    if (id - 1 < count && id_of(messages[id - 1]) == id)
        return id - 1;
    const Pprof__Location *key = &(Pprof__Location){.id = id};
    void **found = count ? bsearch(&key, messages, count, sizeof *messages, compare_ids) : NULL;
    return found ? (size_t)(found - messages) : count;
}

/* jflame keeps a frame's type as a suffix of the system name. */
static const char *name_of_function(struct pprof *pprof, uint64_t id)
{
    const Pprof__Profile *profile = pprof->profile;
    size_t index = find_id(profile->functions, profile->n_functions, id);
    if (index == profile->n_functions) {
        pprof->is_damaged |= id != 0;
        return "";
    }
    const char *name = string_at(pprof, profile->functions[index]->name);
    const char *system_name = string_at(pprof, profile->functions[index]->system_name);
    return !*name ||
                   (text_starts_with(system_name, name) && text_starts_with(system_name + strlen(name), "_["))
               ? system_name
               : name;
}

static void add_location(struct pprof *pprof, const Pprof__Location *location)
{
    const Pprof__Profile *profile = pprof->profile;
    struct frame_table *frames = &pprof->set.recording->frames;
    size_t mapping = find_id(profile->mappings, profile->n_mappings, location->mapping);
    const char *file =
        mapping < profile->n_mappings ? string_at(pprof, profile->mappings[mapping]->file) : "";
    bool in_kernel = text_starts_with(file, "[kernel");
    for (size_t i = location->n_lines; i-- > 0;) {
        const char *name = name_of_function(pprof, location->lines[i]->function);
        enum frame_type type = in_kernel                   ? FRAME_KERNEL
                               : i + 1 < location->n_lines ? FRAME_INLINED
                                                           : FRAME_NATIVE;
        ARRAY_PUSH(pprof->locations.frames, *name ? frame_of_function(frames, name, type)
                                                  : frame_of_address(frames, file, location->address));
    }
    if (!location->n_lines)
        ARRAY_PUSH(pprof->locations.frames, frame_of_address(frames, file, location->address));
    ARRAY_PUSH(pprof->locations.ends, (uint32_t)pprof->locations.frames.count);
}

static void read_comments(struct pprof *pprof)
{
    for (size_t i = 0; i < pprof->profile->n_comments; i++) {
        const char *comment = string_at(pprof, pprof->profile->comments[i]);
        pprof->by_jfrconv |= strcmp(comment, "Produced by async-profiler") == 0;
        struct line line;
        line_parse(&line, comment, comment + strlen(comment), 1);
        if (line.kind == LINE_HEADER) {
            pprof->is_damaged |= line_read_header(&line, &pprof->stated) != NULL;
            pprof->set.recording->lineage = LINEAGE_OUTPUT;
        }
    }
}

static struct measured_run *choose_run(struct pprof *pprof, size_t index)
{
    const Pprof__Profile *profile = pprof->profile;
    const char *type = string_at(pprof, profile->sample_types[index]->type);
    const char *period_type = profile->period_type ? string_at(pprof, profile->period_type->type) : "";
    if (profile->n_sample_types == 1 && strcmp(type, "samples") == 0)
        type = period_type;
    bool has_period = *period_type && strcmp(type, period_type) == 0;
    struct measured_run *run = choose_run_of_type(
        &pprof->set, type, string_at(pprof, profile->sample_types[index]->unit), pprof->by_jfrconv);
    if (!run)
        return NULL;
    if (has_period)
        run_set_period(run, (double)profile->period, string_at(pprof, profile->period_type->unit));
    run->header.profiler = pprof->stated.profiler;
    run->header.cut_short = pprof->stated.cut_short;
    return run;
}

/* jflame gives a thread that has no stack a frame of its name, as pprof would leave the sample out. */
static bool is_stackless_thread(struct pprof *pprof, const Pprof__Sample *sample, const char *thread)
{
    if (pprof->set.recording->lineage != LINEAGE_OUTPUT || !thread || sample->n_locations != 1)
        return false;
    const char *name = name_of_function(pprof, sample->locations[0]);
    return *name == '[' && text_starts_with(name + 1, thread);
}

static void make_stack(struct pprof *pprof, const Pprof__Sample *sample)
{
    const Pprof__Profile *profile = pprof->profile;
    struct thread_labels labels = NO_THREAD_LABELS;
    for (size_t i = 0; i < sample->n_labels; i++)
        thread_labels_note(&labels, string_at(pprof, sample->labels[i]->key),
                           string_at(pprof, sample->labels[i]->text), sample->labels[i]->number);
    locations_start_stack(&pprof->locations, &pprof->set, labels);
    for (size_t i = is_stackless_thread(pprof, sample, labels.name) ? 0 : sample->n_locations; i-- > 0;)
        pprof->is_damaged |= !locations_push(
            &pprof->locations, find_id(profile->locations, profile->n_locations, sample->locations[i]));
}

/* `runs` has one for each sample type, or NULL. */
static int add_samples(struct pprof *pprof, struct measured_run **runs, struct error *err)
{
    const Pprof__Profile *profile = pprof->profile;
    const char *path = pprof->set.recording->path;
    for (size_t i = 0; i < profile->n_samples && !pprof->is_damaged; i++) {
        const Pprof__Sample *sample = profile->samples[i];
        make_stack(pprof, sample);
        pprof->is_damaged |= sample->n_values != profile->n_sample_types;
        for (size_t type = 0; type < sample->n_values && !pprof->is_damaged; type++) {
            uint32_t stack;
            if (sample->values[type] < 0)
                return error_set(err,
                                 "%s: it has negative values, as a difference of two profiles does; give "
                                 "jflame the two profiles",
                                 path);
            if (!sample->values[type] || !(runs[type] = runs[type] ? runs[type] : choose_run(pprof, type)))
                continue;
            if (run_set_stack(&pprof->set, runs[type], pprof->locations.stack.items,
                              pprof->locations.stack.count, &stack, err) < 0)
                return -1;
            run_set_add(runs[type], stack, (double)sample->values[type]);
        }
    }
    return pprof->is_damaged ? error_set(err, "%s: %s", path, damaged) : 0;
}

static int add_profile(struct pprof *pprof, struct error *err)
{
    Pprof__Profile *profile = pprof->profile;
    memory_sort(profile->mappings, profile->n_mappings, sizeof *profile->mappings, compare_ids);
    memory_sort(profile->locations, profile->n_locations, sizeof *profile->locations, compare_ids);
    memory_sort(profile->functions, profile->n_functions, sizeof *profile->functions, compare_ids);
    read_comments(pprof);
    for (size_t i = 0; i < profile->n_locations; i++)
        add_location(pprof, profile->locations[i]);
    struct measured_run **runs = memory_zeroed(profile->n_sample_types, sizeof *runs);
    int status = add_samples(pprof, runs, err);
    free(runs);
    return status;
}

static int read_pprof(struct source *source, const struct read_options *options, struct recording *recording,
                      struct error *err)
{
    struct protobuf_arena arena = {0};
    struct pprof pprof = {
        protobuf_file_read(source, recording->path, &pprof__profile__descriptor, damaged, &arena, err)};
    recording->lineage = LINEAGE_CONVERTIBLE;
    run_set_init(&pprof.set, options, recording);
    int status = pprof.profile ? add_profile(&pprof, err) : -1;
    protobuf_arena_free(&arena);
    locations_free(&pprof.locations);
    return run_set_finish(&pprof.set, status, err);
}

static bool recognise_pprof(const char *head, size_t length)
{
    return protobuf_kind_of(head, length) == PROTOBUF_PPROF;
}

const struct reader pprof_reader = {recognise_pprof, read_pprof};
