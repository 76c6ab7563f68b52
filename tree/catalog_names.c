/* From spellings to names. They are tidied on all cores, and numbered in order. */
#include "jvm/generated.h"
#include "jvm/spelling.h"
#include "tree/catalog.h"

enum { BATCH = 1024 };

static uint32_t note_name(struct catalog *catalog, uint32_t id, struct name name)
{
    if (id == catalog->names.count)
        ARRAY_PUSH(catalog->names, name);
    /* Spellings that disagree must not leave the answer to their order. */
    struct name *known = &catalog->names.items[id];
    known->java |= name.java;
    known->awaited |= name.awaited;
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

struct namer {
    struct catalog *catalog;
    struct name (*tidy)(const struct namer *namer, size_t index, struct text *name);
    uint32_t *ids; /* the names' ids go here: by spelling for frames, in order for threads */
    const uint32_t *spellings;
    enum name_form form;
    const char *const *threads;
    bool pooled;
};

static struct name tidy_frame(const struct namer *namer, size_t index, struct text *name)
{
    const struct catalog *catalog = namer->catalog;
    uint32_t id = namer->spellings[index];
    enum name_form form = namer->form;
    const struct spelling *spelling = &catalog->spellings.items[id];
    struct recorded_frame frame = frame_table_get(&catalog->frames, id);
    struct spelling_parts parts = spelling_locate(frame.name, frame.length);
    bool jvm = form != FORM_NOT_JVM, java = jvm && spelling->java, exact = catalog->options->exact;
    size_t start = jvm && !exact ? parts.name : 0, end = java && !exact ? parts.line : frame.length;
    if (form == FORM_JVM_WITHOUT_SIGNATURES)
        end = parts.signature;

    if (frame.lead)
        frame_display(name, frame);
    else
        text_set_printable(name, frame.name + start, end - start);
    if (java)
        spelling_use_dots(name);
    if (!exact)
        generated_strip_frame(catalog->generated, name);
    apply_renames(catalog, name);
    replace_semicolons(name);
    if (!name->length)
        text_put(name, "[unknown]");
    /* Outside a JVM, all but the kernel is the user's program. */
    return (struct name){jvm || spelling->type == FRAME_KERNEL ? spelling->origin : ORIGIN_OWN, java,
                         frame.lead == LEAD_AWAITED};
}

static struct name tidy_thread(const struct namer *namer, size_t index, struct text *name)
{
    text_set_printable(name, namer->threads[index], strlen(namer->threads[index]));
    generated_strip_thread(namer->catalog->generated, name, namer->pooled);
    apply_renames(namer->catalog, name);
    replace_semicolons(name);
    char *bracketed = text_format("[%s]", name->length ? name->data : "unnamed");
    text_set_printable(name, bracketed, strlen(bracketed));
    free(bracketed);
    return (struct name){0};
}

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
        batch->names[i] = namer->tidy(namer, batch->range.first + i, &batch->scratch);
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
    for (size_t i = 0, index = batch->range.first; i < count; i++, index++)
        namer->ids[namer->spellings ? namer->spellings[index] : index] =
            note_name(catalog, ids[i], batch->names[i]);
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
    hash_index_reserve(&catalog->name_texts.index, unnamed.count);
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
    const struct text *name = text_set_printable(&catalog->scratch, text, strlen(text));
    return note_name(catalog, intern_add(&catalog->name_texts, name->data, name->length), (struct name){0});
}
