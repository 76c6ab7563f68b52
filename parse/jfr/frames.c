#include "parse/jfr/frames.h"

#include <inttypes.h>

#include "tree/limits.h"

enum frame_kind {
    KIND_UNKNOWN,
    KIND_INTERPRETED,
    KIND_C1,
    KIND_JIT,
    KIND_INLINED,
    KIND_NATIVE,
    KIND_CPP,
    KIND_KERNEL,
    KIND_COUNT
};

static const char *const kind_names[KIND_COUNT] = {NULL,      "Interpreted", "C1 compiled", "JIT compiled",
                                                   "Inlined", "Native",      "C++",         "Kernel"};
static const enum frame_type kind_types[KIND_COUNT] = {FRAME_NATIVE, FRAME_INTERPRETED, FRAME_C1,
                                                       FRAME_C2,     FRAME_INLINED,     FRAME_NATIVE,
                                                       FRAME_NATIVE, FRAME_KERNEL};

enum { KNOWN_FRAME_BITS = 17, KNOWN_FRAME_WAYS = 4 };

void jfr_speller_init(struct jfr_speller *speller, struct jfr_chunk *chunk,
                      const struct jfr_settings *settings, struct frame_table *frames)
{
    *speller = (struct jfr_speller){
        chunk,
        settings,
        frames,
        jfr_type_named(&chunk->metadata, "java.lang.Thread"),
        jfr_type_named(&chunk->metadata, "jdk.types.StackTrace"),
        jfr_type_named(&chunk->metadata, "java.lang.Class"),
        memory_zeroed(1U << KNOWN_FRAME_BITS, sizeof *speller->known_frames),
    };
}

void jfr_speller_free(struct jfr_speller *speller)
{
    free(speller->known_frames);
    free(speller->path.items);
    free(speller->name.data);
}

static struct jfr_record read_keyed(struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key)
{
    return jfr_read_constant(chunk, type ? jfr_find_constant(chunk, type, key) : INTERN_NONE);
}

/* Takes the name that was just put together. A NUL would end it early for everything that reads it later. */
static uint32_t add_frame(struct jfr_speller *speller, struct recorded_frame frame)
{
    text_replace(&speller->name, '\0', '?');
    frame.name = speller->name.data;
    frame.length = speller->name.length;
    return frame_table_add(speller->frames, frame);
}

/* A virtual thread has only a Java id, which is moved out of the range of the others. */
long jfr_thread_id(const struct jfr_record *thread)
{
    if (jfr_number(thread, FIELD_VIRTUAL))
        return (long)UINT32_MAX + 1 + (uint32_t)jfr_number(thread, FIELD_JAVA_THREAD_ID);
    return (uint32_t)jfr_number(thread, FIELD_OS_THREAD_ID);
}

static uint32_t spell_thread(struct jfr_speller *speller, uint64_t key)
{
    struct jfr_record thread = read_keyed(speller->chunk, speller->thread_type, key);
    struct text *name = &speller->name;
    if (!*jfr_text(speller->chunk, &thread, FIELD_JAVA_NAME, name))
        jfr_add_text(speller->chunk, &thread, FIELD_OS_NAME, name);
    if (!name->length && jfr_number(&thread, FIELD_VIRTUAL))
        text_put(name, "virtual thread");
    if (text_starts_with(name->data, "[tid=")) /* async-profiler's name for one that has none */
        text_truncate(name, 0);
    return add_frame(speller, thread_frame(NULL, 0, thread.type ? jfr_thread_id(&thread) : (uint32_t)key));
}

/* [[I becomes int[][], and [Ljava/lang/String; becomes java.lang.String[]. */
static uint32_t spell_class(struct jfr_speller *speller, struct jfr_stack stack)
{
    static const char letters[] = "BCDFIJSZ";
    static const char *const primitives[] = {"byte", "char", "double", "float",
                                             "int",  "long", "short",  "boolean"};
    struct jfr_record class = read_keyed(speller->chunk, speller->class_type, stack.class);
    struct text descriptor = {0}, *name = &speller->name;
    size_t dimensions = strspn(jfr_text(speller->chunk, &class, FIELD_NAME, &descriptor), "[");
    const char *element = descriptor.data + dimensions, *letter = *element ? strchr(letters, *element) : NULL;
    text_truncate(name, 0);
    if (dimensions && letter)
        text_put(name, primitives[letter - letters]);
    else if (dimensions && *element == 'L')
        text_add(name, element + 1, strcspn(element + 1, ";"));
    else
        text_put(name, *element ? element : "null");
    text_replace(name, '/', '.');
    while (dimensions--)
        text_put(name, "[]");
    free(descriptor.data);
    /* async-profiler colours classes so. */
    return add_frame(speller, code_frame(NULL, 0, stack.outside_tlab ? FRAME_KERNEL : FRAME_INLINED));
}

void jfr_add_method_name(struct jfr_chunk *chunk, uint32_t constant, struct text *name)
{
    struct jfr_record method = jfr_read_constant(chunk, constant);
    struct jfr_record class = jfr_read_constant(chunk, jfr_constant_of(chunk, &method, FIELD_TYPE));
    size_t start = name->length;
    jfr_add_text(chunk, &class, FIELD_NAME, name);
    size_t class_end = name->length;
    text_put(name, class_end > start ? "." : "");
    size_t method_start = name->length;
    jfr_add_text(chunk, &method, FIELD_NAME, name);
    if (name->length == method_start)
        text_truncate(name, class_end);
    if (name->length == start)
        text_put(name, "unknown");
}

static enum frame_kind kind_of_frame(struct jfr_speller *speller, const struct jfr_record *frame)
{
    int kind =
        text_index_of(jfr_text(speller->chunk, frame, FIELD_TYPE, &speller->name), kind_names, KIND_COUNT);
    /* Before it knew tiers, async-profiler called every Java frame interpreted. */
    if (kind == KIND_INTERPRETED && speller->settings->by_async_profiler && !speller->settings->has_tiers)
        kind = KIND_JIT;
    return kind < 0 ? KIND_UNKNOWN : kind;
}

/* To the JDK a native frame is a Java method; to async-profiler a symbol, whose class is its library. */
static uint32_t spell_method(struct jfr_speller *speller, uint32_t constant, enum frame_kind kind)
{
    struct jfr_record method = jfr_read_constant(speller->chunk, constant);
    text_truncate(&speller->name, 0);
    if (speller->settings->by_async_profiler && kind >= KIND_NATIVE)
        jfr_add_text(speller->chunk, &method, FIELD_NAME, &speller->name);
    if (!speller->name.length)
        jfr_add_method_name(speller->chunk, constant, &speller->name);
    return add_frame(speller, code_frame(NULL, 0, kind_types[kind]));
}

static uint32_t spell_frame(struct jfr_speller *speller, struct jfr_input input, const struct jfr_type *type)
{
    if (jfr_chunk_is_overworked(speller->chunk))
        return 0;
    struct jfr_record frame;
    jfr_record_read(&frame, &input, type);
    return spell_method(speller, jfr_constant_of(speller->chunk, &frame, FIELD_METHOD),
                        kind_of_frame(speller, &frame));
}

static size_t home_of_frame(uint64_t method, uint64_t type)
{
    return hash_pair(type, method) >> (64 - KNOWN_FRAME_BITS);
}

/* The frame's slot; or else a free one nearby, or the last of its few to give up. */
static inline struct jfr_known_frame *slot_of_frame(struct jfr_speller *speller, uint64_t method,
                                                    uint64_t type)
{
    size_t home = home_of_frame(method, type);
    struct jfr_known_frame *slot = &speller->known_frames[home];
    for (size_t way = 1;
         way < KNOWN_FRAME_WAYS && (slot->method != method || slot->type != type) && slot->type; way++)
        slot = &speller->known_frames[home ^ way];
    return slot;
}

/* From where on the trace's bytes are the same as the end of the other's. */
static const uint8_t *find_common_end(const uint8_t *start, const uint8_t *end, const struct jfr_trace *other)
{
    enum { WORD = 8 };
    if (!other->start)
        return end;
    const uint8_t *theirs = other->end;
    while (end - start >= WORD && theirs - other->start >= WORD &&
           memcmp(end - WORD, theirs - WORD, WORD) == 0) {
        end -= WORD;
        theirs -= WORD;
    }
    return end;
}

/* The leaf is written first, so a trace mostly ends in the very bytes of the one before. */
struct jfr_trace jfr_read_trace(const struct jfr_chunk *chunk, uint32_t constant,
                                const struct jfr_trace *before, jfr_key_list *keys)
{
    struct jfr_record record = jfr_peek_constant(chunk, constant);
    const struct jfr_field *frames = jfr_field(&record, FIELD_FRAMES);
    struct jfr_input input = jfr_bytes(&record, FIELD_FRAMES);
    struct jfr_trace trace = {
        .end = input.end, .first = keys->count, .truncated = jfr_number(&record, FIELD_TRUNCATED)};
    size_t depth = frames && frames->array ? jfr_count(&input) : 0;
    trace.damaged = depth && (frames->pooled || !frames->type->only_varints);
    if (!depth || trace.damaged)
        return trace;
    trace.frame_type = frames->type;
    /* With its thread, this much is enough to be refused as too deep. */
    trace.depth = depth < LIMIT_DEPTH ? depth : LIMIT_DEPTH;
    if (trace.depth == depth && frames == &ARRAY_LAST(record.type->fields))
        trace.start = input.at;
    const uint8_t *common = trace.start ? find_common_end(trace.start, trace.end, before) : trace.end;
    ARRAY_RESERVE(*keys, keys->count + trace.depth);
    struct jfr_frame_keys *next = keys->items + keys->count;
    const size_t fields = frames->type->fields.count, method_at = frames->type->positions[FIELD_METHOD],
                 kind_at = frames->type->positions[FIELD_TYPE];
    /* A common byte that ends a varint puts both traces at the start of one. */
    size_t left = trace.depth;
    for (; left && (input.at <= common || input.at[-1] >= 0x80 || left > before->depth); left--) {
        struct jfr_frame_keys frame = {input.at};
        for (size_t position = 1; position <= fields; position++) {
            if (position == method_at)
                frame.method = jfr_varint(&input);
            else if (position == kind_at)
                frame.kind = jfr_varint(&input) + 1;
            else
                jfr_varint(&input);
        }
        *next++ = frame;
    }
    trace.shared = left;
    keys->count += trace.depth - left;
    return trace;
}

/* A frame is not made into a record unless it is new, and slots are fetched ahead. */
static void spell_frames(struct jfr_speller *speller, const struct jfr_trace *trace, const jfr_key_list *keys)
{
    enum { AHEAD = 16 };
    for (size_t i = trace->first, place = trace->depth; place > trace->shared; i++, place--) {
        const struct jfr_frame_keys *frame = &keys->items[i];
        if (i + AHEAD < keys->count)
            memory_prefetch(&speller->known_frames[home_of_frame(frame[AHEAD].method, frame[AHEAD].kind)]);
        struct jfr_known_frame *known = slot_of_frame(speller, frame->method, frame->kind);
        if (known->method != frame->method || known->type != frame->kind || !known->type)
            *known = (struct jfr_known_frame){
                frame->method, (uint32_t)frame->kind,
                spell_frame(speller, (struct jfr_input){frame->start, trace->end}, trace->frame_type)};
        speller->path.items[place] = known->id;
    }
}

void jfr_spell_stack(struct jfr_speller *speller, struct jfr_stack stack, const struct jfr_trace *trace,
                     const jfr_key_list *keys)
{
    ARRAY_RESERVE(speller->path, trace->depth + 2);
    speller->path.count = trace->depth + 1;
    struct jfr_known_frame *thread = slot_of_frame(speller, stack.thread, UINT32_MAX);
    if (thread->method != stack.thread || thread->type != UINT32_MAX)
        *thread = (struct jfr_known_frame){stack.thread, UINT32_MAX, spell_thread(speller, stack.thread)};
    speller->path.items[0] = thread->id;
    spell_frames(speller, trace, keys);
    if (stack.has_class)
        ARRAY_PUSH(speller->path, spell_class(speller, stack));
}
