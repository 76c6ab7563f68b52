#include "tree/catalog.h"

#include "jvm/generated.h"
#include "jvm/spelling.h"

void catalog_init(struct catalog *catalog, const struct naming_options *options)
{
    *catalog = (struct catalog){.options = options, .lookup = lookup_new(), .generated = generated_new()};
    intern_init(&catalog->spelling_texts);
    intern_init(&catalog->name_texts);
}

void catalog_free(struct catalog *catalog)
{
    intern_free(&catalog->spelling_texts);
    intern_free(&catalog->name_texts);
    free(catalog->spellings.items);
    free(catalog->names.items);
    lookup_free(catalog->lookup);
    generated_free(catalog->generated);
    free(catalog->scratch.data);
}

static struct text *set_scratch(struct catalog *catalog, const char *bytes, size_t length)
{
    text_truncate(&catalog->scratch, 0);
    text_add_printable(&catalog->scratch, bytes, length);
    return &catalog->scratch;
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

static struct spelling describe(struct catalog *catalog, const struct interned *text)
{
    const struct naming_options *options = catalog->options;
    struct thread_frame thread = thread_frame_split(text->text, text->length);
    struct spelling_parts parts = spelling_split(text->text, text->length);
    uint32_t traits = 0;
    if (options->include.count || options->exclude.count || options->idle.count)
        traits = traits_from_patterns(options, set_scratch(catalog, text->text, parts.suffix)->data);

    struct text *name = set_scratch(catalog, text->text + parts.name, parts.signature - parts.name);
    if (parts.java)
        use_dots(name);
    traits |= traits_from_patterns(options, name->data);
    if (thread.lead == LEAD_THREAD)
        traits |=
            traits_from_patterns(options, set_scratch(catalog, text->text + 1, thread.name_length)->data);
    struct meaning meaning =
        thread.lead ? (struct meaning){0} : lookup_meaning(catalog->lookup, name->data, parts.java);
    bool hotspot = meaning.traits & TRAIT_HOTSPOT;
    return (struct spelling){
        .traits = traits | meaning.traits,
        .names = {INTERN_NONE, INTERN_NONE, INTERN_NONE},
        .type = parts.type == FRAME_NATIVE && hotspot ? FRAME_JVM : parts.type,
        .activity = meaning.activity,
        .origin = parts.java ? apply_own_prefixes(options, name->data, meaning.origin) : ORIGIN_NATIVE,
        .lead = thread.lead,
        .proves_jvm = parts.proves_jvm || hotspot || thread.id >= 0,
        .is_class = parts.is_class,
        .has_signature = parts.java && parts.signature < parts.line,
        .thread = meaning.thread,
    };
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
        for (size_t i = 0; i < count; i++) {
            const struct interned *spelling = &recording->spellings.strings.items[i];
            ids[i] = intern_add(&catalog->spelling_texts, spelling->text, spelling->length);
        }
        ARRAY_EACH (run, recording->runs)
            ARRAY_EACH (frame, run->frames)
                *frame = ids[*frame];
        free(ids);
    }
    intern_free(&recording->spellings);
    for (size_t id = catalog->spellings.count; id < catalog->spelling_texts.strings.count; id++)
        ARRAY_PUSH(catalog->spellings, describe(catalog, &catalog->spelling_texts.strings.items[id]));
}

static uint32_t add_name(struct catalog *catalog, const struct text *text, struct name name)
{
    uint32_t id = intern_add(&catalog->name_texts, text->data, text->length);
    if (id == catalog->names.count)
        ARRAY_PUSH(catalog->names, name);
    /* Spellings that disagree must not leave the answer to their order. */
    struct name *known = &catalog->names.items[id];
    known->java |= name.java;
    known->origin = name.origin > known->origin ? name.origin : known->origin;
    return id;
}

static void apply_renames(struct catalog *catalog, struct text *name)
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

uint32_t catalog_make_frame_name(struct catalog *catalog, uint32_t id, enum name_form form)
{
    struct spelling *spelling = &catalog->spellings.items[id];
    const struct interned *text = &catalog->spelling_texts.strings.items[id];
    struct spelling_parts parts = spelling_split(text->text, text->length);
    bool jvm = form != FORM_NOT_JVM, java = jvm && parts.java, exact = catalog->options->exact;
    size_t start = jvm && !exact ? parts.name : 0, end = java && !exact ? parts.line : parts.suffix;
    if (form == FORM_JVM_WITHOUT_SIGNATURES)
        end = parts.signature;

    struct text *name = set_scratch(catalog, text->text + start, end - start);
    if (java)
        use_dots(name);
    if (!exact)
        generated_strip_frame(catalog->generated, name);
    apply_renames(catalog, name);
    replace_semicolons(name);
    if (!name->length)
        text_put(name, "[unknown]");
    /* Outside a JVM, all but the kernel is the user's program. */
    enum origin origin = jvm || spelling->type == FRAME_KERNEL ? spelling->origin : ORIGIN_OWN;
    spelling->names[form] = add_name(catalog, name, (struct name){origin, java});
    return spelling->names[form];
}

uint32_t catalog_thread_name(struct catalog *catalog, const char *thread, bool pooled)
{
    struct text *name = set_scratch(catalog, thread, strlen(thread));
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
    return add_name(catalog, set_scratch(catalog, text, strlen(text)), (struct name){0});
}
