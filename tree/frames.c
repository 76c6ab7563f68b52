#include "tree/frames.h"

uint32_t frame_table_add_hashed(struct frame_table *table, struct recorded_frame frame, uint64_t hash)
{
    uint32_t id = frame_table_find(table, frame, hash);
    if (id != INTERN_NONE)
        return id;
    size_t id_size = frame.lead == LEAD_THREAD ? sizeof frame.thread_id : 0;
    char *key = intern_add_new(&table->keys, frame.length + FRAME_TAIL + id_size, hash);
    char *tail = mempcpy(key, frame.name, frame.length);
    tail[0] = '\0';
    tail[1] = frame_kind_byte(frame);
    memcpy(tail + FRAME_TAIL, &frame.thread_id, id_size);
    return (uint32_t)frame_table_count(table) - 1;
}

struct recorded_frame frame_table_get(const struct frame_table *table, uint32_t id)
{
    const char *name = intern_text(&table->keys, id);
    size_t length = strlen(name);
    const char *tail = name + length;
    struct recorded_frame frame = {name, length, tail[1] % FRAME_TYPE_COUNT, tail[1] / FRAME_TYPE_COUNT, -1};
    if (frame.lead == LEAD_THREAD)
        memcpy(&frame.thread_id, tail + FRAME_TAIL, sizeof frame.thread_id);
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
