#include "tree/catalog.h"

#include "jvm/generated.h"
#include "jvm/spelling.h"
#include "jvm/telling.h"

/* Spellings are described and named on all cores, this many at a time. */
enum { BATCH = 1024 };

void catalog_init(struct catalog *catalog, const struct naming_options *options)
{
    *catalog = (struct catalog){.options = options, .lookup = lookup_new(), .generated = generated_new()};
    intern_init(&catalog->spelling_texts);
    intern_init(&catalog->name_texts);
    add_plumbing_marks(&catalog->plumbing);
}

void catalog_free(struct catalog *catalog)
{
    intern_free(&catalog->spelling_texts);
    intern_free(&catalog->name_texts);
    free(catalog->spellings.items);
    free(catalog->names.items);
    for (enum name_form form = 0; form < FORM_COUNT; form++)
        free(catalog->name_of[form].items);
    lookup_free(catalog->lookup);
    generated_free(catalog->generated);
    free(catalog->scratch.data);
}

static struct text *set_text(struct text *text, const char *bytes, size_t length)
{
    text->length = 0;
    text_add_printable(text, bytes, length);
    return text;
}

/* java/lang/String.length and perf-map-agent's java/lang/String:::length become java.lang.String.length. */
static void use_dots(struct text *name)
{
    text_replace(name, '/', '.');
    char *colons = strchr(name->data, ':');
    if (colons && (colons[1] == ':' || colons[1] == '.')) {
        size_t extra = strspn(colons, ":.") - 1;
        memmove(colons, colons + extra, strlen(colons + extra) + 1);
        *colons = '.';
        name->length -= extra;
    }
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

static struct spelling describe(const struct catalog *catalog, const struct interned *text,
                                struct text *scratch)
{
    const struct naming_options *options = catalog->options;
    struct thread_frame thread = thread_frame_split(text->text, text->length);
    struct spelling_parts parts = spelling_split(text->text, text->length);
    uint32_t traits = 0;
    if (options->include.count || options->exclude.count || options->idle.count)
        traits = traits_from_patterns(options, set_text(scratch, text->text, parts.suffix)->data);

    struct text *name = set_text(scratch, text->text + parts.name, parts.signature - parts.name);
    if (parts.java)
        use_dots(name);
    traits |= traits_from_patterns(options, name->data);
    if (thread.lead == LEAD_THREAD)
        traits |= traits_from_patterns(options, set_text(scratch, text->text + 1, thread.name_length)->data);
    struct meaning meaning =
        thread.lead ? (struct meaning){0} : lookup_meaning(catalog->lookup, name->data, parts.java);
    bool hotspot = meaning.traits & TRAIT_HOTSPOT;
    enum origin origin = parts.java ? apply_own_prefixes(options, name->data, meaning.origin) : ORIGIN_NATIVE;
    return (struct spelling){
        .traits = traits | meaning.traits,
        .context = {{meaning.activity, origin > ORIGIN_JDK ? origin : 0,
                     parking_of(meaning.traits, parts.type), meaning.thread_rule}},
        .type = parts.type == FRAME_NATIVE && hotspot ? FRAME_JVM : parts.type,
        .origin = origin,
        .lead = thread.lead,
        .java = parts.java,
        .proves_jvm = parts.proves_jvm || hotspot || thread.id >= 0,
        .is_class = parts.is_class,
        .has_signature = parts.java && parts.signature < parts.line,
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
            describe(catalog, &catalog->spelling_texts.strings.items[id], &scratch);
    free(scratch.data);
}

void catalog_adopt(struct catalog *catalog, struct recording *recording)
{
    size_t count = recording->spellings.strings.count;
    if (!catalog->spellings.count) {
        struct intern empty = catalog->spelling_texts;
        catalog->spelling_texts = recording->spellings;
        recording->spellings = empty;
    } else {
        uint32_t *ids = memory_zeroed(count, sizeof *ids);
        intern_add_all(&catalog->spelling_texts, recording->spellings.strings.items, count, ids);
        ARRAY_EACH (run, recording->runs)
            ARRAY_EACH (frame, run->frames)
                *frame = ids[*frame];
        free(ids);
    }
    intern_free(&recording->spellings);
    size_t total = catalog->spelling_texts.strings.count;
    ARRAY_RESERVE(catalog->spellings, total);
    pipeline_run(&(struct pipeline){catalog, sizeof(struct range), .work = describe_batch,
                                    .count = total - catalog->spellings.count, .batch = BATCH},
                 catalog->options->cores);
    catalog->spellings.count = total;
}

static uint32_t note_name(struct catalog *catalog, uint32_t id, struct name name)
{
    if (id == catalog->names.count)
        ARRAY_PUSH(catalog->names, name);
    /* Spellings that disagree must not leave the answer to their order. */
    struct name *known = &catalog->names.items[id];
    known->java |= name.java;
    known->origin = name.origin > known->origin ? name.origin : known->origin;
    return id;
}

static void apply_renames(const struct catalog *catalog, struct text *name)
{
    const pattern_list *renames = &catalog->options->renames;
    for (size_t i = 0; i < renames->count; i++) {
        if (pattern_rewrite(renames->items[i], name)) {
            struct text printable = {0};
            text_add_printable(&printable, name->data, name->length);
            free(name->data);
            *name = printable;
        }
    }
}

/* A semicolon would end the frame when the name is written back. */
static void replace_semicolons(struct text *name)
{
    text_replace(name, ';', '|');
}

static struct name tidy(const struct catalog *catalog, uint32_t id, enum name_form form, struct text *name)
{
    const struct spelling *spelling = &catalog->spellings.items[id];
    const struct interned *text = &catalog->spelling_texts.strings.items[id];
    struct spelling_parts parts = spelling_locate(text->text, text->length);
    bool jvm = form != FORM_NOT_JVM, java = jvm && spelling->java, exact = catalog->options->exact;
    size_t start = jvm && !exact ? parts.name : 0, end = java && !exact ? parts.line : parts.suffix;
    if (form == FORM_JVM_WITHOUT_SIGNATURES)
        end = parts.signature;

    set_text(name, text->text + start, end - start);
    if (java)
        use_dots(name);
    if (!exact)
        generated_strip_frame(catalog->generated, name);
    apply_renames(catalog, name);
    replace_semicolons(name);
    if (!name->length)
        text_put(name, "[unknown]");
    /* Outside a JVM, all but the kernel is the user's program. */
    return (struct name){jvm || spelling->type == FRAME_KERNEL ? spelling->origin : ORIGIN_OWN, java};
}

struct namer {
    struct catalog *catalog;
    enum name_form form;
    ARRAY(uint32_t) unnamed;
};

struct name_batch {
    struct range range;
    struct text scratch, bytes;
    struct interned texts[BATCH];
    struct name names[BATCH];
};

static void tidy_batch(void *context, void *item)
{
    const struct namer *namer = context;
    struct name_batch *batch = item;
    size_t count = batch->range.end - batch->range.first;
    batch->bytes.length = 0;
    for (size_t i = 0; i < count; i++) {
        batch->names[i] =
            tidy(namer->catalog, namer->unnamed.items[batch->range.first + i], namer->form, &batch->scratch);
        batch->texts[i].length = batch->scratch.length;
        text_add(&batch->bytes, batch->scratch.data, batch->scratch.length);
    }
    const char *at = batch->bytes.data;
    for (struct interned *text = batch->texts; text < batch->texts + count; at += text++->length)
        *text = (struct interned){at, text->length, hash_bytes(at, text->length)};
}

static bool file_batch(void *context, void *item)
{
    const struct namer *namer = context;
    const struct name_batch *batch = item;
    struct catalog *catalog = namer->catalog;
    size_t count = batch->range.end - batch->range.first;
    uint32_t ids[BATCH];
    intern_add_all(&catalog->name_texts, batch->texts, count, ids);
    for (size_t i = 0; i < count; i++)
        catalog->name_of[namer->form].items[namer->unnamed.items[batch->range.first + i]] =
            note_name(catalog, ids[i], batch->names[i]);
    return true;
}

static void release_batch(void *item)
{
    struct name_batch *batch = item;
    free(batch->scratch.data);
    free(batch->bytes.data);
}

void catalog_name_frames(struct catalog *catalog, const uint32_t *spellings, size_t count,
                         enum name_form form)
{
    while (catalog->name_of[form].count < catalog->spellings.count)
        ARRAY_PUSH(catalog->name_of[form], INTERN_NONE);
    struct namer namer = {catalog, form};
    uint32_t *name_of = catalog->name_of[form].items;
    for (size_t i = 0; i < count; i++) {
        if (name_of[spellings[i]] == INTERN_NONE) {
            name_of[spellings[i]] = 0; /* so that it is listed once */
            ARRAY_PUSH(namer.unnamed, spellings[i]);
        }
    }
    hash_index_reserve(&catalog->name_texts.index, namer.unnamed.count);
    pipeline_run(&(struct pipeline){&namer, sizeof(struct name_batch), NULL, tidy_batch, file_batch,
                                    release_batch, namer.unnamed.count, BATCH},
                 catalog->options->cores);
    free(namer.unnamed.items);
}

uint32_t catalog_thread_name(struct catalog *catalog, const char *thread, bool pooled)
{
    struct text *name = set_text(&catalog->scratch, thread, strlen(thread));
    generated_strip_thread(catalog->generated, name, pooled);
    apply_renames(catalog, name);
    replace_semicolons(name);
    char *bracketed = text_format("[%s]", name->length ? name->data : "unnamed");
    uint32_t id = catalog_plain_name(catalog, bracketed);
    free(bracketed);
    return id;
}

uint32_t catalog_plain_name(struct catalog *catalog, const char *text)
{
    const struct text *name = set_text(&catalog->scratch, text, strlen(text));
    return note_name(catalog, intern_add(&catalog->name_texts, name->data, name->length), (struct name){0});
}
