#include "tree/frames.h"

enum { SEPARATOR_AND_KIND = 2, LONGEST_TAIL = SEPARATOR_AND_KIND + sizeof(long) };

/* What follows the name in a key. Returns its length. */
static size_t make_tail(char *tail, const struct recorded_frame *frame)
{
    tail[0] = '\0';
    tail[1] = (char)(frame->lead * FRAME_TYPE_COUNT + frame->type);
    memcpy(tail + SEPARATOR_AND_KIND, &frame->thread_id, sizeof frame->thread_id);
    return SEPARATOR_AND_KIND + (frame->lead == LEAD_THREAD ? sizeof frame->thread_id : 0);
}

uint32_t frame_table_find(const struct frame_table *table, struct recorded_frame frame, uint64_t hash)
{
    char tail[LONGEST_TAIL];
    size_t tail_length = make_tail(tail, &frame);
    struct hash_probe probe = hash_index_probe(&table->keys.index, hash);
    for (uint32_t id; hash_index_next(&table->keys.index, &probe, &id);) {
        const struct interned *key = &table->keys.strings.items[id];
        if (key->length == frame.length + tail_length && memcmp(key->text, frame.name, frame.length) == 0 &&
            memcmp(key->text + frame.length, tail, tail_length) == 0)
            return id;
    }
    return INTERN_NONE;
}

uint32_t frame_table_add_hashed(struct frame_table *table, struct recorded_frame frame, uint64_t hash)
{
    uint32_t id = frame_table_find(table, frame, hash);
    if (id != INTERN_NONE)
        return id;
    char tail[LONGEST_TAIL];
    size_t tail_length = make_tail(tail, &frame);
    char *key = intern_add_new(&table->keys, frame.length + tail_length, hash);
    memcpy(mempcpy(key, frame.name, frame.length), tail, tail_length);
    return (uint32_t)frame_table_count(table) - 1;
}

struct recorded_frame frame_table_get(const struct frame_table *table, uint32_t id)
{
    const char *name = intern_text(&table->keys, id);
    size_t length = strlen(name);
    const char *tail = name + length;
    struct recorded_frame frame = {name, length, tail[1] % FRAME_TYPE_COUNT, tail[1] / FRAME_TYPE_COUNT, -1};
    if (frame.lead == LEAD_THREAD)
        memcpy(&frame.thread_id, tail + SEPARATOR_AND_KIND, sizeof frame.thread_id);
    return frame;
}

struct text *frame_display(struct text *text, struct recorded_frame frame)
{
    if (!frame.lead)
        return text_set_printable(text, frame.name, frame.length);
    text_set_printable(text, "[", 1);
    text_add_printable(text, frame.name, frame.length);
    if (frame.thread_id >= 0)
        text_printf(text, "%stid=%ld", frame.length ? " " : "", frame.thread_id);
    text_put(text, "]");
    return text;
}
