/* The distinct frames of a recording, or of all that were read, numbered in order of arrival. */
#pragma once

#include "base/intern.h"
#include "base/text.h"
#include "jvm/threads.h"

/* A frame as its file states it. A thread is a frame too: the first of its stacks. */
struct recorded_frame {
    const char *name; /* holds no NUL; one follows it in a frame from a table */
    size_t length;
    enum frame_type type; /* FRAME_C2 for any compiled code, and FRAME_NATIVE where the file does not say */
    enum lead lead;
    long thread_id; /* of LEAD_THREAD; -1 if none was recorded */
};

enum { FRAME_TAIL = 2 /* the NUL and the byte */ };

struct frame_table {
    struct intern keys; /* a name, a NUL, a byte for the type and the lead, and a thread's id */
};

static inline struct recorded_frame code_frame(const char *name, size_t length, enum frame_type type)
{
    return (struct recorded_frame){name, length, type, LEAD_NONE, -1};
}

static inline struct recorded_frame thread_frame(const char *name, size_t length, long id)
{
    return (struct recorded_frame){name, length, FRAME_NATIVE, LEAD_THREAD, id};
}

static inline char frame_kind_byte(struct recorded_frame frame)
{
    return (char)(frame.lead * FRAME_TYPE_COUNT + frame.type);
}

static inline uint64_t frame_hash(struct recorded_frame frame)
{
    return hash_pair(hash_bytes(frame.name, frame.length),
                     (uint64_t)frame.thread_id << 8 | (uint8_t)frame_kind_byte(frame));
}

/* INTERN_NONE if the table lacks it. */
static inline uint32_t frame_table_find(const struct frame_table *table, struct recorded_frame frame,
                                        uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&table->keys.index, hash);
    for (uint32_t id; hash_index_next(&table->keys.index, &probe, &id);) {
        const struct interned *key = &table->keys.strings.items[id];
        const char *tail = key->text + frame.length;
        if (key->length > frame.length && memcmp(key->text, frame.name, frame.length) == 0 && !tail[0] &&
            tail[1] == frame_kind_byte(frame) &&
            (frame.lead != LEAD_THREAD ||
             memcmp(tail + FRAME_TAIL, &frame.thread_id, sizeof frame.thread_id) == 0))
            return id;
    }
    return INTERN_NONE;
}

static inline size_t frame_table_count(const struct frame_table *table)
{
    return table->keys.strings.count;
}

/* Of a frame that the table lacks. */
static inline uint32_t frame_table_add_new(struct frame_table *table, struct recorded_frame frame,
                                           uint64_t hash)
{
    size_t id_size = frame.lead == LEAD_THREAD ? sizeof frame.thread_id : 0;
    char *key = intern_add_new(&table->keys, frame.length + FRAME_TAIL + id_size, hash);
    char *tail = (char *)memcpy(key, frame.name, frame.length) + frame.length;
    tail[0] = '\0';
    tail[1] = frame_kind_byte(frame);
    if (id_size)
        memcpy(tail + FRAME_TAIL, &(long){frame.thread_id}, sizeof frame.thread_id);
    return (uint32_t)frame_table_count(table) - 1;
}

/* `hash` is its frame_hash(), which a reader may have worked out on another core. */
static inline uint32_t frame_table_add_hashed(struct frame_table *table, struct recorded_frame frame,
                                              uint64_t hash)
{
    uint32_t id = frame_table_find(table, frame, hash);
    return id != INTERN_NONE ? id : frame_table_add_new(table, frame, hash);
}

static inline uint32_t frame_table_add(struct frame_table *table, struct recorded_frame frame)
{
    return frame_table_add_hashed(table, frame, frame_hash(frame));
}

struct recorded_frame frame_table_get(const struct frame_table *table, uint32_t id);

/* Start to load what finding a frame reads. Each step needs the one before, so they are taken well apart. */
static inline void frame_table_prefetch(const struct frame_table *table, uint64_t hash)
{
    hash_index_prefetch(&table->keys.index, hash);
}

static inline void frame_table_prefetch_hit(const struct frame_table *table, uint64_t hash, bool of_text)
{
    struct hash_probe probe = hash_index_probe(&table->keys.index, hash);
    uint32_t id;
    if (!hash_index_next(&table->keys.index, &probe, &id))
        return;
    const struct interned *key = &table->keys.strings.items[id];
    memory_prefetch(of_text ? key->text : (const void *)key);
    if (of_text)
        memory_prefetch(key->text + key->length);
}

/* Put a frame's name in place of the text, printable; a lead as people know it, such as [main tid=7]. */
struct text *frame_display(struct text *text, struct recorded_frame frame);
