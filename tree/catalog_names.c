/* From spellings to names. They are tidied on all cores, and numbered in order. */
#include "jvm/generated.h"
#include "jvm/spelling.h"
#include "jvm/telling.h"
#include "tree/catalog.h"

enum { BATCH = 1024 };

struct tidy_name {
    const char *text;
    uint64_t hash;
    struct name meaning;
    bool is_lasting; /* the text is a frame's, so it needs no copy */
};

static uint32_t find_name(const struct catalog *catalog, const char *text, uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&catalog->name_index, hash);
    for (uint32_t id; hash_index_next(&catalog->name_index, &probe, &id);)
        if (strcmp(catalog_text(catalog, id), text) == 0)
            return id;
    return INTERN_NONE;
}

uint32_t catalog_find_name(const struct catalog *catalog, const char *text)
{
    return find_name(catalog, text, hash_bytes(text, strlen(text)));
}

static uint32_t file_name(struct catalog *catalog, const struct tidy_name *name)
{
    uint32_t id = find_name(catalog, name->text, name->hash);
    if (id == INTERN_NONE) {
        id = (uint32_t)catalog->names.count;
        if (!name->is_lasting)
            ARRAY_PUSH(catalog->tidied_texts, memory_copy_string(name->text));
        ARRAY_PUSH(catalog->name_texts, name->is_lasting ? name->text : ARRAY_LAST(catalog->tidied_texts));
        ARRAY_PUSH(catalog->names, name->meaning);
        hash_index_add(&catalog->name_index, name->hash, id);
        return id;
    }
    /* Spellings that disagree must not leave the answer to their order. */
    struct name *known = &catalog->names.items[id];
    known->java |= name->meaning.java;
    known->awaited |= name->meaning.awaited;
    known->origin = name->meaning.origin > known->origin ? name->meaning.origin : known->origin;
    return id;
}

static struct tidy_name name_of_text(const struct text *text, struct name meaning)
{
    return (struct tidy_name){text->data, hash_bytes(text->data, text->length), meaning};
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

struct namer {
    struct catalog *catalog;
    struct tidy_name (*tidy)(const struct namer *namer, size_t index, struct text *name);
    uint32_t *ids; /* the names' ids go here: by spelling for frames, in order for threads */
    const uint32_t *spellings;
    enum name_form form;
    const char *const *threads;
    bool pooled;
};

static struct tidy_name tidy_frame(const struct namer *namer, size_t index, struct text *name)
{
    const struct catalog *catalog = namer->catalog;
    uint32_t id = namer->spellings[index];
    enum name_form form = namer->form;
    const struct spelling *spelling = &catalog->spellings.items[id];
    struct recorded_frame frame = frame_table_get(&catalog->frames, id);
    bool jvm = form != FORM_NOT_JVM, java = jvm && spelling->java, exact = catalog->options->exact;
    /* Outside a JVM, all but the kernel is the user's program. */
    struct name meaning = {jvm || spelling->type == FRAME_KERNEL ? spelling->origin : ORIGIN_OWN, java,
                           frame.lead == LEAD_AWAITED};
    if (spelling->is_bare && !catalog->options->renames.count &&
        !generated_may_be_in(catalog->generated, frame.name))
        return (struct tidy_name){frame.name, hash_bytes(frame.name, frame.length), meaning, true};

    struct spelling_parts parts = spelling_locate(frame.name, frame.length);
    size_t start = jvm && !exact ? parts.name : 0, end = java && !exact ? parts.line : frame.length;
    if (form == FORM_JVM_WITHOUT_SIGNATURES)
        end = parts.signature;

    if (frame.lead)
        frame_display(name, frame);
    else
        text_set_printable(name, frame.name + start, end - start);
    if (java)
        spelling_use_dots(name);
    if (!exact && generated_may_be_in(catalog->generated, name->data))
        generated_strip_frame(catalog->generated, name);
    apply_renames(catalog, name);
    replace_semicolons(name);
    if (!name->length)
        text_put(name, "[unknown]");
    return name_of_text(name, meaning);
}

static struct tidy_name tidy_thread(const struct namer *namer, size_t index, struct text *name)
{
    text_set_printable(name, namer->threads[index], strlen(namer->threads[index]));
    generated_strip_thread(namer->catalog->generated, name, namer->pooled);
    apply_renames(namer->catalog, name);
    replace_semicolons(name);
    char *bracketed = text_format("[%s]", name->length ? name->data : "unnamed");
    text_set_printable(name, bracketed, strlen(bracketed));
    free(bracketed);
    return name_of_text(name, (struct name){0});
}

struct name_batch {
    struct range range;
    struct text scratch, bytes; /* the latter holds the texts that do not last */
    struct tidy_name names[BATCH];
};

static void tidy_batch(void *context, void *item)
{
    enum { AHEAD = 8 };
    const struct namer *namer = context;
    struct name_batch *batch = item;
    size_t count = batch->range.end - batch->range.first;
    batch->bytes.length = 0;
    for (size_t i = 0, index = batch->range.first; i < count; i++, index++) {
        if (namer->spellings && i + AHEAD < count)
            memory_prefetch(intern_text(&namer->catalog->frames.keys, namer->spellings[index + AHEAD]));
        batch->names[i] = namer->tidy(namer, index, &batch->scratch);
        batch->names[i].meaning.calls_agents = method_calls_agents(batch->names[i].text);
        if (!batch->names[i].is_lasting)
            text_add(&batch->bytes, batch->scratch.data, batch->scratch.length + 1);
    }
    const char *at = batch->bytes.data;
    for (struct tidy_name *name = batch->names; name < batch->names + count; name++)
        if (!name->is_lasting)
            at += strlen(name->text = at) + 1;
}

static bool file_batch(void *context, void *item)
{
    enum { AHEAD = 8 };
    const struct namer *namer = context;
    const struct name_batch *batch = item;
    size_t count = batch->range.end - batch->range.first;
    for (size_t i = 0, index = batch->range.first; i < count; i++, index++) {
        if (i + AHEAD < count)
            hash_index_prefetch(&namer->catalog->name_index, batch->names[i + AHEAD].hash);
        namer->ids[namer->spellings ? namer->spellings[index] : index] =
            file_name(namer->catalog, &batch->names[i]);
    }
    return true;
}

static void release_batch(void *item)
{
    struct name_batch *batch = item;
    free(batch->scratch.data);
    free(batch->bytes.data);
}

static void name_all(struct namer namer, size_t count)
{
    pipeline_run(&(struct pipeline){&namer, sizeof(struct name_batch), NULL, tidy_batch, file_batch,
                                    release_batch, count, BATCH},
                 namer.catalog->cores);
}

void catalog_name_frames(struct catalog *catalog, const uint32_t *spellings, size_t count,
                         enum name_form form)
{
    while (catalog->name_of[form].count < catalog->spellings.count)
        ARRAY_PUSH(catalog->name_of[form], INTERN_NONE);
    ARRAY(uint32_t) unnamed = {0};
    uint32_t *name_of = catalog->name_of[form].items;
    for (size_t i = 0; i < count; i++) {
        if (name_of[spellings[i]] == INTERN_NONE) {
            name_of[spellings[i]] = 0; /* so that it is listed once */
            ARRAY_PUSH(unnamed, spellings[i]);
        }
    }
    hash_index_reserve(&catalog->name_index, unnamed.count);
    ARRAY_RESERVE(catalog->name_texts, unnamed.count);
    name_all((struct namer){catalog, tidy_frame, name_of, unnamed.items, form}, unnamed.count);
    free(unnamed.items);
}

uint32_t *catalog_name_threads(struct catalog *catalog, const char *const *threads, size_t count, bool pooled)
{
    uint32_t *ids = memory_zeroed(count, sizeof *ids);
    name_all((struct namer){catalog, tidy_thread, ids, .threads = threads, .pooled = pooled}, count);
    return ids;
}

uint32_t catalog_plain_name(struct catalog *catalog, const char *text)
{
    struct tidy_name name =
        name_of_text(text_set_printable(&catalog->scratch, text, strlen(text)), (struct name){0});
    return file_name(catalog, &name);
}
