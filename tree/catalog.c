#include "tree/catalog.h"

#include "jvm/generated.h"
#include "jvm/spelling.h"
#include "jvm/telling.h"

void catalog_init(struct catalog *catalog, const struct naming_options *options, struct cores *cores)
{
    *catalog = (struct catalog){
        .options = options, .cores = cores, .lookup = lookup_new(), .generated = generated_new()};
    intern_init(&catalog->frames.keys);
    hash_index_init(&catalog->name_index);
    add_plumbing_marks(&catalog->plumbing);
}

struct catalog catalog_borrow(const struct catalog *catalog)
{
    struct catalog borrowed = {.options = catalog->options,
                               .cores = catalog->cores,
                               .frames = catalog->frames,
                               .spellings = catalog->spellings,
                               .measures = catalog->measures,
                               .lookup = catalog->lookup,
                               .generated = catalog->generated,
                               .plumbing = catalog->plumbing};
    hash_index_init(&borrowed.name_index);
    return borrowed;
}

void catalog_free_names(struct catalog *catalog)
{
    free((void *)catalog->name_texts.items);
    hash_index_free(&catalog->name_index);
    string_list_free(&catalog->tidied_texts);
    free(catalog->names.items);
    for (enum name_form form = 0; form < FORM_COUNT; form++)
        free(catalog->name_of[form].items);
    free(catalog->scratch.data);
}

void catalog_free(struct catalog *catalog)
{
    catalog_free_names(catalog);
    intern_free(&catalog->frames.keys);
    free(catalog->spellings.items);
    measures_free(&catalog->measures);
    lookup_free(catalog->lookup);
    generated_free(catalog->generated);
}

/* A pattern may be written for the name as recorded or as shown, so both are tried. */
static uint32_t traits_from_patterns(const struct naming_options *options, const char *name)
{
    return (pattern_list_finds(&options->include, name) ? TRAIT_INCLUDED : 0) |
           (pattern_list_finds(&options->exclude, name) ? TRAIT_EXCLUDED : 0) |
           (pattern_list_finds(&options->idle, name) ? TRAIT_USER_IDLE : 0);
}

static enum origin apply_own_prefixes(const struct naming_options *options, const char *name,
                                      enum origin origin)
{
    ARRAY_EACH (prefix, options->own_prefixes)
        if (text_starts_with(name, *prefix))
            return ORIGIN_OWN;
    return origin == ORIGIN_OWN && options->own_prefixes.count ? ORIGIN_FRAMEWORK : origin;
}

/* Only a CPU profile sees into the kernel. */
static enum parking parking_of(uint32_t traits, enum frame_type type)
{
    if (type != FRAME_KERNEL && traits & TRAIT_PARKED)
        return PARKING_YES;
    return type == FRAME_KERNEL || traits & TRAIT_JAVA ? PARKING_NO : PARKING_UNSAID;
}

static bool has_patterns(const struct naming_options *options)
{
    return options->include.count || options->exclude.count || options->idle.count;
}

static struct spelling describe_lead(const struct naming_options *options, struct recorded_frame frame,
                                     struct text *scratch)
{
    struct spelling spelling = {.type = FRAME_NATIVE, .lead = frame.lead, .proves_jvm = frame.thread_id >= 0};
    if (has_patterns(options))
        spelling.traits = traits_from_patterns(options, frame_display(scratch, frame)->data);
    if (has_patterns(options) && frame.lead != LEAD_SCHEDULING)
        spelling.traits |=
            traits_from_patterns(options, text_set_printable(scratch, frame.name, frame.length)->data);
    return spelling;
}

static bool is_bare(struct recorded_frame frame, struct spelling_parts parts)
{
    return frame.length && !parts.name && parts.signature == frame.length &&
           parts.java == parts.surely_java &&
           text_is_plain(frame.name, frame.length, ';', parts.java ? ':' : ';');
}

/* Dotted, and without library, signature and line. */
static const char *strip_to_name(struct recorded_frame frame, struct spelling_parts parts,
                                 struct text *scratch)
{
    text_set_printable(scratch, frame.name + parts.name, parts.signature - parts.name);
    if (parts.java)
        spelling_use_dots(scratch);
    return scratch->data;
}

static struct spelling describe(struct catalog *catalog, struct recorded_frame frame, struct text *scratch)
{
    const struct naming_options *options = catalog->options;
    if (frame.lead)
        return describe_lead(options, frame, scratch);
    struct spelling_parts parts = spelling_split(frame.name, frame.length, frame.type);
    uint32_t traits =
        has_patterns(options) ? traits_from_patterns(options, frame_display(scratch, frame)->data) : 0;
    bool bare = is_bare(frame, parts);
    if (bare && parts.java)
        text_replace_bytes((char *)frame.name, frame.length, '/', '.');
    const char *name = bare ? frame.name : strip_to_name(frame, parts, scratch);
    if (has_patterns(options))
        traits |= traits_from_patterns(options, name);
    struct meaning meaning = lookup_meaning(catalog->lookup, name, parts.java);
    bool hotspot = meaning.traits & TRAIT_HOTSPOT;
    enum origin origin = parts.java ? apply_own_prefixes(options, name, meaning.origin) : ORIGIN_NATIVE;
    return (struct spelling){
        .traits = traits | meaning.traits,
        .context = {{meaning.activity, origin > ORIGIN_JDK ? origin : 0,
                     parking_of(meaning.traits, parts.type), meaning.thread_rule}},
        .type = parts.type == FRAME_NATIVE && hotspot ? FRAME_JVM : parts.type,
        .origin = origin,
        .clues = meaning.clues,
        .java = parts.java,
        .proves_jvm = parts.proves_jvm || hotspot,
        .is_class = parts.is_class,
        .has_signature = parts.java && parts.signature < parts.line,
        .is_bare = bare,
    };
}

static void describe_batch(void *context, void *item)
{
    struct catalog *catalog = context;
    const struct range *batch = item;
    struct text scratch = {0};
    for (size_t id = catalog->spellings.count + batch->first; id < catalog->spellings.count + batch->end;
         id++)
        catalog->spellings.items[id] =
            describe(catalog, frame_table_get(&catalog->frames, (uint32_t)id), &scratch);
    free(scratch.data);
}

static void renumber_frames(struct run *run, const uint32_t *ids)
{
    ARRAY_EACH (frame, run->frames)
        *frame = ids[*frame];
}

int catalog_adopt(struct catalog *catalog, struct recording *recording, struct error *err)
{
    ARRAY_EACH (run, recording->runs)
        if (*run->header.measure_key &&
            (run->header.measure = measures_add(&catalog->measures, run->header.measure_key)) ==
                MEASURE_UNSTATED)
            return error_set(err, "%s: with its %s the files hold more than %d measures; leave some out",
                             recording->path, run->header.measure_key, MOST_MEASURES);

    size_t count = frame_table_count(&recording->frames);
    if (!catalog->spellings.count) {
        struct frame_table empty = catalog->frames;
        catalog->frames = recording->frames;
        recording->frames = empty;
    } else {
        uint32_t *ids = memory_zeroed(count, sizeof *ids);
        intern_merge(&catalog->frames.keys, &recording->frames.keys, ids);
        ARRAY_EACH (run, recording->runs)
            renumber_frames(run, ids);
        renumber_frames(&recording->waits, ids);
        free(ids);
    }
    intern_free(&recording->frames.keys);

    size_t total = frame_table_count(&catalog->frames);
    ARRAY_RESERVE(catalog->spellings, total);
    pipeline_run(&(struct pipeline){catalog, sizeof(struct range), .work = describe_batch,
                                    .count = total - catalog->spellings.count, .batch = 1024},
                 catalog->cores);
    catalog->spellings.count = total;
    return 0;
}

uint32_t catalog_add_frame(struct catalog *catalog, struct recorded_frame frame)
{
    uint32_t id = frame_table_add(&catalog->frames, frame);
    if (id == catalog->spellings.count)
        ARRAY_PUSH(catalog->spellings,
                   describe(catalog, frame_table_get(&catalog->frames, id), &catalog->scratch));
    return id;
}

int catalog_check_patterns(const struct catalog *catalog, struct error *err)
{
    const struct naming_options *naming = catalog->options;
    const pattern_list *lists[] = {&naming->renames, &naming->include, &naming->exclude, &naming->idle};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        if (pattern_list_check(lists[i], err) < 0)
            return -1;
    return 0;
}
